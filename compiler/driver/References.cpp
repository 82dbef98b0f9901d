#include "compiler/driver/References.h"

#include "runtime/loader/Messages.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

namespace jaot {
namespace {

constexpr std::string_view methodsThatFindClasses[] = {"forName",
                                                       "loadClass",
                                                       "findClass",
                                                       "findSystemClass",
                                                       "defineClass",
                                                       "defineHiddenClass",
                                                       "defineHiddenClassWithClassData",
                                                       "fromMethodDescriptorString",
                                                       "resolveConstantDesc"};

constexpr std::string_view classesThatFindClasses[] = {
    "java/io/ObjectInputStream", "java/lang/ModuleLayer",   "java/lang/module/ModuleFinder",
    "java/net/URLClassLoader",   "java/util/ServiceLoader", "java/beans/XMLDecoder"};

void forEachTypeIn(llvm::StringRef signature, FunctionRef<void(std::string_view)> visit) {
  for (size_t start = signature.find('L'); start != llvm::StringRef::npos;) {
    size_t end = signature.find_first_of(";<", start);
    if (end == llvm::StringRef::npos)
      return;
    visit(signature.slice(start + 1, end));
    start = signature.find('L', end);
  }
}

bool findsClasses(const ConstantPool &pool, uint16_t index) {
  if (pool.tag(index) == ConstantTag::Class)
    return llvm::is_contained(classesThatFindClasses, pool.text(index));
  if (pool.tag(index) == ConstantTag::String)
    return pool.text(index).starts_with("jrt:");
  if (pool.tag(index) != ConstantTag::MethodRef)
    return false;
  MemberRef method = pool.member(index);
  return llvm::is_contained(methodsThatFindClasses, method.name) &&
         pool.text(method.owner) != "java/nio/charset/Charset";
}

} // namespace

void forEachNamedClass(const ClassFile &file, FunctionRef<void(std::string_view, Mention)> visit) {
  const ConstantPool &pool = file.pool;
  for (uint16_t index = 1; index < pool.size(); ++index) {
    ConstantTag tag = pool.tag(index);
    if (tag == ConstantTag::Class && !pool.text(index).starts_with('['))
      visit(pool.text(index), Mention::AsType);
    else if (tag == ConstantTag::String && pool.text(index).contains('.'))
      visit(withSlashes(pool.text(index)), Mention::InString);
    else if (tag == ConstantTag::Utf8)
      forEachTypeIn(pool.utf8(index), [&](std::string_view type) { visit(type, Mention::AsType); });
  }
}

JdkReferences findJdkReferences(const ClassPath &classPath) {
  JdkReferences references;
  for (const auto &[name, location] : classPath.classes()) {
    std::unique_ptr<ClassFile> file = tryParseClass(classPath.read(location));
    if (!file)
      continue;
    forEachNamedClass(*file, [&](std::string_view named, Mention how) {
      if (references.linkedClasses.contains(named) || jdkModuleOfClass(named).empty())
        return;
      references.classes.emplace(named);
      if (how == Mention::AsType)
        references.linkedClasses.emplace(named);
    });
    for (uint16_t index = 1; index < file->pool.size() && references.classFinder.empty(); ++index)
      if (findsClasses(file->pool, index))
        references.classFinder = name;
  }
  return references;
}

} // namespace jaot
