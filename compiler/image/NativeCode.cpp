#include "compiler/image/NativeCode.h"

#include "compiler/image/ObjectFiles.h"
#include "compiler/support/Diagnostics.h"
#include "compiler/support/Files.h"

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>
#include <llvm/Object/ELFObjectFile.h>
#include <llvm/Support/Path.h>

#include <map>

namespace jaot {
namespace {

using llvm::Constant;
using llvm::StringRef;

/// "libsum.so.1", "libsum.a", "sum.o" and "sum.c.o" all give "sum".
std::string libraryNameOf(const std::string &path, bool isShared) {
  StringRef name = llvm::sys::path::filename(path);
  name.consume_front("lib");
  if (isShared)
    return name.rsplit(".so").first.str();
  return (name.ends_with(".o") ? name.split('.') : name.rsplit('.')).first.str();
}

class Tables {
public:
  /// Returns whether the linker needs the file.
  bool addFile(const std::string &path, bool isStatic);
  std::string write() const;

private:
  struct Library {
    std::string name;
    StringRef image;
  };

  void addSymbols(const llvm::object::SymbolicFile &object, const std::string &path);
  void addSymbol(StringRef name, const std::string &path);

  std::map<std::string, std::string> symbols; // The linker's name for each that the executable looks up.
  std::vector<Library> libraries;
  std::map<std::string, std::string>
      plainHooks; // The file that has JNI_OnLoad, and the one with JNI_OnUnload.
};

void Tables::addSymbol(StringRef name, const std::string &path) {
  if (name == "JNI_OnLoad" || name == "JNI_OnUnload") {
    // Code that was written for a shared library has no suffix on its hooks.
    std::string suffixed = concat(name, '_', libraryNameOf(path, false));
    if (auto [first, isNew] = plainHooks.emplace(name, path); !isNew)
      fail(first->second, " and ", path, " both define ", name, note, "rename the second to ", suffixed);
    symbols.emplace(suffixed, name);
  } else if (name.starts_with("Java_") || name.starts_with("JNI_OnLoad_") ||
             name.starts_with("JNI_OnUnload_")) {
    symbols[name.str()] = name;
    if (name.consume_front("JNI_OnLoad_"))
      libraries.push_back({name.str()});
  }
}

void Tables::addSymbols(const llvm::object::SymbolicFile &object, const std::string &path) {
  using llvm::object::BasicSymbolRef;
  for (const BasicSymbolRef &symbol : object.symbols()) {
    uint32_t flags = orFail(symbol.getFlags(), path);
    if ((flags & BasicSymbolRef::SF_Global) && !(flags & BasicSymbolRef::SF_Undefined))
      addSymbol(orFail(llvm::object::SymbolRef(symbol).getName(), path), path);
  }
}

bool Tables::addFile(const std::string &path, bool isStatic) {
  llvm::MemoryBufferRef contents(asText(mapFile(path)), path);
  llvm::file_magic kind = llvm::identify_magic(contents.getBuffer());
  bool isShared = kind == llvm::file_magic::elf_shared_object;
  auto readObject = [&](llvm::MemoryBufferRef buffer) {
    auto object = orFail(llvm::object::ObjectFile::createObjectFile(buffer), path);
    if (!object->isELF() || object->getArch() != llvm::Triple::x86_64)
      fail(path, " is not code for x86-64 Linux");
    return object;
  };

  if (kind == llvm::file_magic::archive) {
    forEachMember(contents, [&](llvm::MemoryBufferRef member) { addSymbols(*readObject(member), path); });
  } else if (kind == llvm::file_magic::elf_relocatable) {
    addSymbols(*readObject(contents), path);
  } else if (!isShared) {
    fail(path, " is not an object file, an archive or a shared library");
  } else if (isStatic) {
    fail("an executable built with --static cannot load ", path, note,
         "link its object files or archive instead");
  } else {
    readObject(contents);
  }
  libraries.push_back({libraryNameOf(path, isShared), isShared ? contents.getBuffer() : StringRef()});
  return !isShared;
}

std::string Tables::write() const {
  llvm::LLVMContext context;
  llvm::Module module("native code", context);
  llvm::Triple triple("x86_64-unknown-linux-gnu");
  module.setTargetTriple(triple);
  module.setDataLayout(triple.computeDataLayout());

  auto define = [&](Constant *value,
                    llvm::GlobalValue::LinkageTypes linkage = llvm::GlobalValue::PrivateLinkage,
                    StringRef name = "") -> Constant * {
    return new llvm::GlobalVariable(module, value->getType(), /*isConstant=*/true, linkage, value, name);
  };
  auto text = [&](StringRef bytes) { return define(llvm::ConstantDataArray::getString(context, bytes)); };
  auto size = [&](size_t value) { return llvm::ConstantInt::get(llvm::Type::getInt64Ty(context), value); };
  // A struct of equal structs has the layout of an array.
  auto group = [&](llvm::ArrayRef<Constant *> items) {
    return llvm::ConstantStruct::getAnon(context, items);
  };

  auto *function = llvm::FunctionType::get(llvm::Type::getVoidTy(context), /*isVarArg=*/false);
  std::vector<Constant *> symbolRows;
  for (const auto &[name, linkerName] : symbols)
    symbolRows.push_back(group(
        {text(name), llvm::cast<Constant>(module.getOrInsertFunction(linkerName, function).getCallee())}));
  Constant *null = llvm::ConstantPointerNull::get(llvm::PointerType::getUnqual(context));
  std::vector<Constant *> libraryRows;
  for (const auto &[name, image] : libraries)
    libraryRows.push_back(group({text(name), image.empty() ? null : text(image), size(image.size())}));
  define(group({define(group(symbolRows)), size(symbols.size()), define(group(libraryRows)),
                size(libraries.size())}),
         llvm::GlobalValue::ExternalLinkage, "jaotLinkedCode");

  std::string bitcode;
  llvm::raw_string_ostream stream(bitcode);
  llvm::WriteBitcodeToFile(module, stream);
  return bitcode;
}

} // namespace

NativeCode readNativeCode(const std::vector<std::string> &paths, bool isStatic) {
  NativeCode code;
  Tables tables;
  for (const std::string &path : paths)
    if (tables.addFile(path, isStatic))
      code.files.push_back(path);
  if (!paths.empty())
    code.tables = tables.write();
  return code;
}

} // namespace jaot
