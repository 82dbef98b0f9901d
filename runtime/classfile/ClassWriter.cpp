#include "runtime/classfile/ClassWriter.h"

#include "runtime/classfile/AccessFlags.h"
#include "runtime/classfile/Descriptors.h"

namespace jaot {
namespace {

constexpr unsigned stackHeadroom = 8;
constexpr uint32_t magic = 0xCAFEBABE;
constexpr uint32_t version = 69;

std::string u2(size_t value) { return {static_cast<char>(value >> 8), static_cast<char>(value)}; }
std::string u4(size_t value) { return u2(value >> 16) + u2(value); }

unsigned argumentSlotsOf(std::string_view descriptor, bool hasReceiver) {
  unsigned slots = hasReceiver ? 1 : 0;
  for (std::string_view parameter : parametersOf(descriptor))
    slots += slotCountOf(typeOfDescriptor(parameter.front()));
  return slots;
}

/// The typed instructions come in families, in the order int, long, float, double, reference.
Opcode typedOpcode(Opcode intOpcode, Type type) {
  size_t position = std::string_view("IJFDL").find(static_cast<char>(type));
  return static_cast<Opcode>(static_cast<size_t>(intOpcode) +
                             (position == std::string_view::npos ? 0 : position));
}

} // namespace

uint16_t PoolWriter::add(ConstantTag tag, std::string_view contents) {
  std::string entry = static_cast<char>(tag) + std::string(contents);
  auto [found, isNew] = indices.try_emplace(entry, static_cast<uint16_t>(indices.size() + 1));
  if (isNew)
    bytes += entry;
  overflowed |= indices.size() >= UINT16_MAX;
  return found->second;
}

uint16_t PoolWriter::utf8(std::string_view text) {
  overflowed |= text.size() > UINT16_MAX;
  return add(ConstantTag::Utf8, u2(text.size()).append(text));
}

uint16_t PoolWriter::text(ConstantTag tag, std::string_view text) { return add(tag, u2(utf8(text))); }

uint16_t PoolWriter::integer(jint value) {
  return add(ConstantTag::Integer, u4(static_cast<uint32_t>(value)));
}

uint16_t PoolWriter::member(ConstantTag tag, std::string_view owner, std::string_view name,
                            std::string_view descriptor) {
  uint16_t ownerIndex = text(ConstantTag::Class, owner);
  uint16_t nameIndex = utf8(name);
  return add(tag, u2(ownerIndex) + u2(add(ConstantTag::NameAndType, u2(nameIndex) + u2(utf8(descriptor)))));
}

void CodeWriter::emit(Opcode opcode) { bytes += static_cast<char>(opcode); }

void CodeWriter::emitWithIndex(Opcode opcode, unsigned index) {
  emit(opcode);
  bytes += u2(index);
}

void CodeWriter::pushInt(jint value) {
  if (value == static_cast<jshort>(value))
    emitWithIndex(Opcode::SIPush, static_cast<uint16_t>(value));
  else
    emitWithIndex(Opcode::LdcW, pool.integer(value));
}

void CodeWriter::pushString(std::string_view text) {
  emitWithIndex(Opcode::LdcW, pool.text(ConstantTag::String, text));
}

void CodeWriter::pushClass(std::string_view name) { withClass(Opcode::LdcW, name); }

void CodeWriter::withClass(Opcode opcode, std::string_view name) {
  emitWithIndex(opcode, pool.text(ConstantTag::Class, name));
}

void CodeWriter::accessField(Opcode opcode, std::string_view owner, std::string_view name,
                             std::string_view descriptor) {
  emitWithIndex(opcode, pool.member(ConstantTag::FieldRef, owner, name, descriptor));
}

void CodeWriter::call(Opcode opcode, std::string_view owner, std::string_view name,
                      std::string_view descriptor, bool ownerIsInterface) {
  ConstantTag tag = ownerIsInterface ? ConstantTag::InterfaceMethodRef : ConstantTag::MethodRef;
  emitWithIndex(opcode, pool.member(tag, owner, name, descriptor));
  unsigned slots = argumentSlotsOf(descriptor, opcode != Opcode::InvokeStatic);
  widestCall = std::max(widestCall, slots);
  if (opcode == Opcode::InvokeInterface)
    bytes += {static_cast<char>(slots), 0};
}

unsigned CodeWriter::newLocal(Type type) { return std::exchange(localCount, localCount + slotCountOf(type)); }

void CodeWriter::accessLocal(Opcode intOpcode, Type type, unsigned local) {
  if (local > UINT8_MAX) {
    emit(Opcode::Wide);
    emitWithIndex(typedOpcode(intOpcode, type), local);
  } else {
    emit(typedOpcode(intOpcode, type));
    bytes += static_cast<char>(local);
  }
}

void CodeWriter::load(Type type, unsigned local) { accessLocal(Opcode::ILoad, type, local); }
void CodeWriter::store(Type type, unsigned local) { accessLocal(Opcode::IStore, type, local); }

void CodeWriter::returnValue(Type type) {
  emit(type == Type::Void ? Opcode::Return : typedOpcode(Opcode::IReturn, type));
}

void CodeWriter::branch(Opcode opcode, Label &target) {
  target.branches.push_back(bytes.size());
  emitWithIndex(opcode, 0);
}

void CodeWriter::bind(const Label &label) {
  for (size_t branch : label.branches)
    bytes.replace(branch + 1, 2, u2(bytes.size() - branch));
}

void ClassWriter::addInterface(std::string_view name) {
  ++interfaces.count;
  interfaces.bytes += u2(pool.text(ConstantTag::Class, name));
}

void ClassWriter::addMember(Table &table, uint16_t access, std::string_view name,
                            std::string_view descriptor) {
  ++table.count;
  table.bytes += u2(access) + u2(pool.utf8(name));
  table.bytes += u2(pool.utf8(descriptor));
}

void ClassWriter::addField(uint16_t access, std::string_view name, std::string_view descriptor) {
  addMember(fields, access, name, descriptor);
  fields.bytes += u2(0); // Attributes.
}

void ClassWriter::addMethod(uint16_t access, std::string_view name, std::string_view descriptor,
                            FunctionRef<void(CodeWriter &)> writeBody) {
  CodeWriter code(pool, argumentSlotsOf(descriptor, !(access & Access::Static)));
  writeBody(code);
  pool.overflowed |= code.bytes.size() > INT16_MAX; // The reach of a branch.
  std::string attribute = u2(code.widestCall + stackHeadroom) + u2(code.localCount) + u4(code.bytes.size()) +
                          code.bytes + u2(0) + u2(0); // No handlers, and no attributes.
  addMember(methods, access, name, descriptor);
  methods.bytes += u2(1) + u2(pool.utf8("Code")) + u4(attribute.size()) + attribute;
}

std::optional<std::vector<uint8_t>> ClassWriter::finish() {
  uint16_t thisClass = pool.text(ConstantTag::Class, className);
  uint16_t superClass = pool.text(ConstantTag::Class, "java/lang/Object");
  if (pool.overflowed)
    return std::nullopt;
  std::string file = u4(magic) + u4(version) + u2(pool.indices.size() + 1) + pool.bytes +
                     u2(Access::Final | Access::Super | Access::Synthetic) + u2(thisClass) + u2(superClass);
  for (const Table *table : {&interfaces, &fields, &methods})
    file += u2(table->count) + table->bytes;
  file += u2(0); // Attributes.
  return std::vector<uint8_t>(file.begin(), file.end());
}

} // namespace jaot
