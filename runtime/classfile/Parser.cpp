// Finds the parts of a class file. What else can be wrong with them is for the FormatChecker to say.
#include "runtime/classfile/AccessFlags.h"
#include "runtime/classfile/FormatChecker.h"

#include <optional>

namespace jaot {
namespace {

constexpr uint32_t magic = 0xCAFEBABE;

// Flags that the JVMS does not assign are ignored.
constexpr uint16_t commonFlags = Access::Public | Access::Final | Access::Synthetic;
constexpr uint16_t memberFlags = commonFlags | Access::Private | Access::Protected | Access::Static;
constexpr uint16_t classFlags =
    commonFlags | Access::Super | Access::Interface | Access::Abstract | Access::Annotation | Access::Enum;
constexpr uint16_t fieldFlags = memberFlags | Access::Volatile | Access::Transient | Access::Enum;
constexpr uint16_t methodFlags = memberFlags | Access::Synchronized | Access::Bridge | Access::Varargs |
                                 Access::Native | Access::Abstract | Access::Strict;

class Parser {
public:
  Parser(ClassFile &file, bool trusted, std::string_view expectedName)
      : file(file), pool(file.pool), input(file.bytes) {
    if (!trusted)
      checker.emplace(file, expectedName);
  }

  void parse() {
    parseVersion();
    parsePool();
    parseHeader();
    file.fields.resize(input.u2());
    for (MemberInfo &field : file.fields)
      parseField(field);
    file.methods.resize(input.u2());
    for (MethodInfo &method : file.methods)
      parseMethod(method);
    file.attributes = parseAttributes(input);
    parseBootstrapMethods();
    if (!checker)
      return;
    checker->checkMembersAreDistinct();
    checker->checkClassAttributes();
    checker->checkBootstrapMethods();
    if (!input.atEnd())
      throw ClassFormatFailure{concat("Extra bytes at the end of class file ", checker->name())};
  }

private:
  void parseVersion() {
    ByteReader header(input.take(8));
    if (uint32_t found = header.u4(); checker && found != magic)
      checker->reject("Incompatible magic value ", found);
    file.minorVersion = header.u2();
    file.majorVersion = header.u2();
    if (checker)
      checker->checkVersion();
  }

  void parsePool() {
    pool.entries.resize(input.u2());
    for (size_t index = 1; index < pool.entries.size(); ++index) {
      pool.entries[index] = input.remaining().data();
      auto tag = static_cast<ConstantTag>(input.u1());
      if (checker)
        checker->checkTag(tag);
      switch (tag) {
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
    if (checker)
      checker->checkPool();
  }

  void parseHeader() {
    file.access = input.u2() & (classFlags | (file.majorVersion >= 53 ? Access::Module : 0));
    if ((file.access & Access::Interface) && file.majorVersion < 50)
      file.access |= Access::Abstract;
    file.thisClass = input.u2();
    file.superClass = input.u2();
    file.interfaces = input.u2List();
    if (checker)
      checker->checkHeader();
  }

  std::string_view parseText(std::string_view purpose) {
    uint16_t index = input.u2();
    if (checker && pool.tag(index) != ConstantTag::Utf8)
      checker->reject("Invalid constant pool index ", index, " for ", purpose);
    return pool.utf8(index);
  }

  void parseField(MemberInfo &field) {
    field.access = input.u2() & fieldFlags;
    field.name = parseText("field name");
    field.descriptor = parseText("field signature");
    field.attributes = parseAttributes(input);
    if (checker)
      checker->checkField(field);
  }

  void parseMethod(MethodInfo &method) {
    method.access = input.u2() & methodFlags;
    method.name = parseText("method name");
    method.descriptor = parseText("method signature");
    method.attributes = parseAttributes(input);
    if (method.name == "<clinit>") // JVMS 2.9.2.
      method.access = file.majorVersion < 51 ? Access::Static : method.access & Access::Static;
    if (checker)
      checker->checkMethod(method);
    if (Bytes contents = method.attributes.find(pool, "Code"); contents.data())
      parseCode(method, ByteReader(contents));
  }

  void parseCode(MethodInfo &method, ByteReader reader) {
    Code &code = method.code;
    code.maxStack = reader.u2();
    code.maxLocals = reader.u2();
    code.bytes = reader.take(reader.u4());
    code.handlers.resize(reader.u2());
    for (ExceptionHandler &handler : code.handlers)
      handler = {reader.u2(), reader.u2(), reader.u2(), reader.u2()};
    code.attributes = parseAttributes(reader);
    if (!checker)
      return;
    checker->checkCode(method);
    if (!reader.atEnd())
      checker->reject("Code segment has wrong length");
  }

  Attributes parseAttributes(ByteReader &reader) {
    Attributes attributes = reader.attributes();
    if (checker)
      checker->checkAttributeNames(attributes);
    return attributes;
  }

  void parseBootstrapMethods() {
    Bytes contents = file.attribute("BootstrapMethods");
    if (!contents.data())
      return;
    ByteReader reader(contents);
    file.bootstrapMethods.resize(reader.u2());
    for (BootstrapMethod &method : file.bootstrapMethods)
      method = {reader.u2(), reader.u2List()};
    if (checker && !reader.atEnd())
      checker->reject("Bad length on BootstrapMethods");
  }

  ClassFile &file;
  ConstantPool &pool;
  ByteReader input;
  std::optional<FormatChecker> checker; // Empty if the bytes are trusted.
};

} // namespace

std::unique_ptr<ClassFile> parseClassFile(std::vector<uint8_t> bytes, bool trusted,
                                          std::string_view expectedName) {
  auto file = std::make_unique<ClassFile>();
  file->bytes = std::move(bytes);
  Parser(*file, trusted, expectedName).parse();
  return file;
}

} // namespace jaot
