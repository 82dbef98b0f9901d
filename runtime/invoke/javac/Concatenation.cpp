// StringConcatFactory. The exact length and coder come first, and then one array is filled from its end.
#include "runtime/classfile/Descriptors.h"
#include "runtime/invoke/javac/Site.h"
#include "runtime/loader/Known.h"
#include "runtime/loader/Loader.h"
#include "runtime/loader/Loading.h"
#include "runtime/support/Concat.h"
#include "runtime/threads/Mutex.h"

#include <algorithm>
#include <mutex>

namespace jaot {
namespace {

constexpr const char *helper = "java/lang/StringConcatHelper";
constexpr std::string_view builder = "java/lang/StringBuilder";
constexpr std::string_view stringType = "Ljava/lang/String;";
constexpr std::string_view objectType = "Ljava/lang/Object;";
constexpr char argumentTag = '\1';
constexpr char constantTag = '\2';
/// Beyond this, the exact method's code outweighs what it saves.
constexpr size_t mostExactOperands = 20;

Type typeOf(const ConcatOperand &operand) { return typeOfDescriptor(operand.descriptor.front()); }

/// The parameter type of the helpers' overload for this type.
std::string_view overloadFor(std::string_view descriptor) {
  if (descriptor == "B" || descriptor == "S")
    return "I";
  return descriptor.size() == 1 || descriptor == stringType ? descriptor : objectType;
}

/// In UTF-16 units, each of which has one leading byte in modified UTF-8.
jint lengthOf(std::string_view text) {
  return static_cast<jint>(std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; }));
}

bool isLatin1(std::string_view text) {
  return std::ranges::all_of(text, [](char byte) { return static_cast<uint8_t>(byte) <= 0xC3; });
}

/// Replaces an operand whose length cannot be computed directly with a string that is not null.
void stringify(CodeWriter &code, ConcatOperand &operand) {
  Type type = typeOf(operand);
  if (operand.descriptor == stringType) {
    CodeWriter::Label present;
    code.load(type, operand.local);
    code.branch(Opcode::IfNonNull, present);
    code.pushString("null");
    code.store(type, operand.local);
    code.bind(present);
  } else if (type == Type::Reference || type == Type::Float || type == Type::Double) {
    code.load(type, operand.local);
    code.call(Opcode::InvokeStatic, helper, "stringOf", concat('(', operand.descriptor, ')', stringType));
    operand.descriptor = stringType;
    operand.local = code.newLocal(Type::Reference);
    code.store(Type::Reference, operand.local);
  }
}

/// The helpers keep a length in the low half of a long, and the coder in its high half.
void pushLengthAndCoder(CodeWriter &code, std::span<const ConcatOperand> operands, std::string_view suffix) {
  jint length = 0;
  bool latin1 = isLatin1(suffix);
  for (const ConcatOperand &operand : operands) {
    length += lengthOf(operand.prefix);
    latin1 &= isLatin1(operand.prefix);
  }
  code.pushInt(length);
  code.emit(Opcode::I2L);
  if (!latin1) {
    code.emit(Opcode::LConst1);
    code.pushInt(32);
    code.emit(Opcode::LShl);
    code.emit(Opcode::LOr);
  }
  for (const ConcatOperand &operand : operands) {
    code.load(typeOf(operand), operand.local);
    code.call(Opcode::InvokeStatic, helper, "mix", concat("(J", operand.descriptor, ")J"));
  }
}

void writeExactly(CodeWriter &code, std::span<ConcatOperand> operands, std::string_view suffix) {
  for (ConcatOperand &operand : operands)
    stringify(code, operand);
  unsigned end = code.newLocal(Type::Long);
  unsigned buffer = code.newLocal(Type::Reference);
  pushLengthAndCoder(code, operands, suffix);
  code.store(Type::Long, end);

  if (suffix.empty()) {
    code.load(Type::Long, end);
    code.call(Opcode::InvokeStatic, helper, "newArray", "(J)[B");
  } else {
    code.pushString(suffix);
    code.load(Type::Long, end);
    code.call(Opcode::InvokeStatic, helper, "newArrayWithSuffix", concat('(', stringType, "J)[B"));
  }
  code.emit(Opcode::Dup);
  code.store(Type::Reference, buffer);

  code.load(Type::Long, end);
  for (auto operand = operands.rbegin(); operand != operands.rend(); ++operand) {
    code.load(Type::Reference, buffer);
    code.load(typeOf(*operand), operand->local);
    code.pushString(operand->prefix);
    code.call(Opcode::InvokeStatic, helper, "prepend", concat("(J[B", operand->descriptor, stringType, ")J"));
  }
  code.call(Opcode::InvokeStatic, helper, "newString", concat("([BJ)", stringType));
}

void writeWithBuilder(CodeWriter &code, std::span<const ConcatOperand> operands, std::string_view suffix) {
  auto append = [&](std::string_view type) {
    code.call(Opcode::InvokeVirtual, builder, "append", concat('(', type, ")L", builder, ';'));
  };
  auto appendText = [&](std::string_view text) {
    if (text.empty())
      return;
    code.pushString(text);
    append(stringType);
  };
  code.withClass(Opcode::New, builder);
  code.emit(Opcode::Dup);
  code.call(Opcode::InvokeSpecial, builder, "<init>", "()V");
  for (const ConcatOperand &operand : operands) {
    appendText(operand.prefix);
    code.load(typeOf(operand), operand.local);
    append(operand.descriptor);
  }
  appendText(suffix);
  code.call(Opcode::InvokeVirtual, builder, "toString", concat("()", stringType));
}

/// Sites of a lasting module that would generate the same code share one class.
struct SharedSite {
  Symbol name; // The module, the erased descriptor and the constant texts.
  Compact<Method> target;
};

struct SharedSites {
  Mutex mutex;
  NameTable<SharedSite> table;
};

Method *findOrGenerate(std::string_view key, FunctionRef<Method *()> generate) {
  auto &shared = persistentState<SharedSites>(Subsystem::Reflection);
  {
    std::lock_guard lock(shared.mutex);
    if (SharedSite *site = shared.table.find(key))
      return site->target;
  }
  Method *target = generate();
  std::lock_guard lock(shared.mutex);
  if (target && !shared.table.find(key))
    shared.table.insert(*new (allocateMetadata(sizeof(SharedSite)))
                            SharedSite{MetadataArena().makeSymbol(key), target});
  return target;
}

/// `texts` has what comes before each operand, and then what follows the last.
Method *generate(const JavacSite &site, const std::vector<std::string> &texts) {
  std::vector<std::string_view> parameters = parametersOf(site.descriptor);
  if (resultOf(site.descriptor) != stringType || texts.size() != parameters.size() + 1)
    return nullptr;
  std::vector<ConcatOperand> operands;
  std::string erased = "(";
  unsigned local = 0;
  for (std::string_view parameter : parameters) {
    operands.push_back({texts[operands.size()], parameter, local});
    erased += parameter.size() == 1 ? parameter : overloadFor(parameter);
    local += slotCountOf(typeOf(operands.back()));
  }
  erased += concat(')', stringType);

  auto defineClass = [&] {
    ClassWriter writer = site.newClass("StringConcat");
    JavacSite::addTarget(writer, erased, [&](CodeWriter &code) {
      writeConcatenation(code, operands, texts.back());
      code.returnValue(Type::Reference);
    });
    return site.define(writer);
  };
  std::string key = concat(site.host.module->serial, erased);
  for (const std::string &text : texts)
    key += concat(text, '\0'); // Modified UTF-8 has no zero byte.
  bool canShare = site.host.loader->isBuiltIn() && !site.host.canUnload && key.size() <= UINT16_MAX;
  return canShare ? findOrGenerate(key, defineClass) : defineClass();
}

} // namespace

void writeConcatenation(CodeWriter &code, std::vector<ConcatOperand> operands, std::string_view suffix) {
  static constinit KnownClass helperClass(helper);
  initializeClass(helperClass.get());
  for (ConcatOperand &operand : operands)
    operand.descriptor = overloadFor(operand.descriptor);
  if (operands.size() <= mostExactOperands)
    writeExactly(code, operands, suffix);
  else
    writeWithBuilder(code, operands, suffix);
}

Method *linkConcatenation(const JavacSite &site) {
  if (!site.arguments.empty())
    return nullptr;
  return generate(site, std::vector<std::string>(parametersOf(site.descriptor).size() + 1));
}

Method *linkConcatenationWithConstants(const JavacSite &site) {
  uint16_t recipe = site.argument(0, ConstantTag::String);
  if (!recipe)
    return nullptr;
  std::vector<std::string> texts(1);
  size_t nextArgument = 1;
  for (char byte : site.pool.text(recipe)) {
    if (byte == argumentTag)
      texts.emplace_back();
    else if (byte != constantTag)
      texts.back() += byte;
    else if (uint16_t constant = site.argument(nextArgument++, ConstantTag::String))
      texts.back() += site.pool.text(constant);
    else
      return nullptr;
  }
  return nextArgument == site.arguments.size() ? generate(site, texts) : nullptr;
}

} // namespace jaot
