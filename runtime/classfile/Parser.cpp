// Finds the parts of a class file. What else can be wrong with it is left to the format checks.
#include "runtime/classfile/AccessFlags.h"
#include "runtime/classfile/ByteReader.h"
#include "runtime/classfile/ClassFile.h"
#include "runtime/support/Concat.h"

namespace jaot {
namespace {

constexpr uint32_t magic = 0xCAFEBABE;

class Parser {
public:
  Parser(ClassFile &file) : file(file), pool(file.pool), input(file.bytes) {}

  void parse() {
    if (uint32_t found = input.u4(); found != magic)
      throw ClassFormatFailure{concat("Incompatible magic value ", found)};
    file.minorVersion = input.u2();
    file.majorVersion = input.u2();
    parsePool();
    file.access = input.u2();
    file.thisClass = input.u2();
    file.superClass = input.u2();
    file.interfaces = input.u2List();
    file.fields.resize(input.u2());
    for (MemberInfo &field : file.fields)
      parseMember(field);
    file.methods.resize(input.u2());
    for (MethodInfo &method : file.methods) {
      parseMember(method);
      if (Bytes code = method.attributes.find(pool, "Code"); code.data())
        parseCode(method.code, code);
    }
    file.attributes = parseAttributes(input);
    if (Bytes table = file.attribute("BootstrapMethods"); table.data()) {
      ByteReader reader(table);
      file.bootstrapMethods.resize(reader.u2());
      for (BootstrapMethod &method : file.bootstrapMethods)
        method = {reader.u2(), reader.u2List()};
    }
  }

private:
  void parsePool() {
    pool.entries.resize(input.u2());
    for (size_t index = 1; index < pool.entries.size(); ++index) {
      pool.entries[index] = input.remaining().data();
      switch (static_cast<ConstantTag>(input.u1())) {
      case ConstantTag::Utf8: input.take(input.u2()); break;
      case ConstantTag::Long:
      case ConstantTag::Double:
        input.take(8);
        ++index;
        break;
      case ConstantTag::Class:
      case ConstantTag::String:
      case ConstantTag::MethodType:
      case ConstantTag::Module:
      case ConstantTag::Package: input.take(2); break;
      case ConstantTag::MethodHandle: input.take(3); break;
      default: input.take(4);
      }
    }
  }

  void parseMember(MemberInfo &member) {
    member.access = input.u2();
    member.name = pool.utf8(input.u2());
    member.descriptor = pool.utf8(input.u2());
    member.attributes = parseAttributes(input);
  }

  static void parseCode(Code &code, Bytes contents) {
    ByteReader reader(contents);
    code.maxStack = reader.u2();
    code.maxLocals = reader.u2();
    code.bytes = reader.take(reader.u4());
    code.handlers.resize(reader.u2());
    for (ExceptionHandler &handler : code.handlers)
      handler = {reader.u2(), reader.u2(), reader.u2(), reader.u2()};
    code.attributes = parseAttributes(reader);
  }

  static Attributes parseAttributes(ByteReader &reader) {
    Bytes start = reader.remaining();
    for (unsigned count = reader.u2(); count > 0; --count) {
      reader.u2();
      reader.take(reader.u4());
    }
    return {start.first(start.size() - reader.remaining().size())};
  }

  ClassFile &file;
  ConstantPool &pool;
  ByteReader input;
};

} // namespace

std::unique_ptr<ClassFile> parseClassFile(std::vector<uint8_t> bytes, bool, std::string_view) {
  auto file = std::make_unique<ClassFile>();
  file->bytes = std::move(bytes);
  Parser(*file).parse();
  return file;
}

} // namespace jaot
