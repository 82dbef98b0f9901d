#include "compiler/inputs/ModuleInfo.h"

#include "compiler/support/Failure.h"
#include "runtime/classfile/ByteReader.h"

namespace jaot {
namespace {

constexpr uint16_t requiresStatic = 0x40;

/// The VM never loads a module descriptor, so its parser leaves these attributes unchecked.
class ModuleReader {
public:
  ModuleReader(const ClassFile &file, std::string_view attribute)
      : pool(file.pool), reader(file.attributes.find(pool, attribute)) {}

  std::string name(ConstantTag tag) {
    uint16_t index = reader.u2();
    if (pool.tag(index) != tag)
      throw ClassFormatFailure{concat("Invalid constant pool index ", index)};
    return std::string(pool.text(index));
  }

  std::vector<std::string> classes() {
    std::vector<std::string> names(reader.u2());
    for (std::string &entry : names)
      entry = name(ConstantTag::Class);
    return names;
  }

  void skipExportsOrOpens() {
    for (unsigned count = reader.u2(); count > 0; --count) {
      reader.take(4);
      reader.u2List();
    }
  }

  ModuleInfo module() {
    ModuleInfo info{.name = name(ConstantTag::Module)};
    reader.take(4); // Flags and version.
    for (unsigned count = reader.u2(); count > 0; --count) {
      std::string required = name(ConstantTag::Module);
      if (!(reader.u2() & requiresStatic))
        info.required.push_back(required);
      reader.u2();
    }
    skipExportsOrOpens();
    skipExportsOrOpens();
    info.uses = classes();
    for (unsigned count = reader.u2(); count > 0; --count)
      info.provides.push_back({name(ConstantTag::Class), classes()});
    return info;
  }

  bool isAbsent() const { return reader.atEnd(); }

private:
  const ConstantPool &pool;
  ByteReader reader;
};

} // namespace

ModuleInfo parseModuleInfo(std::vector<uint8_t> bytes, std::string_view origin) {
  try {
    std::unique_ptr<ClassFile> file = parseClassFile(std::move(bytes), /*trusted=*/true);
    ModuleInfo info = ModuleReader(*file, "Module").module();
    if (ModuleReader main(*file, "ModuleMainClass"); !main.isAbsent())
      info.mainClass = main.name(ConstantTag::Class);
    return info;
  } catch (const ClassFormatFailure &failure) {
    fail(origin, ": bad module descriptor: ", failure.message);
  }
}

} // namespace jaot
