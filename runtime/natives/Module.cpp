// Natives of java.lang.Module, by which Java tells the VM of the module graph.
#include "runtime/loader/Module.h"

#include "runtime/heap/Strings.h"
#include "runtime/loader/Loader.h"
#include "runtime/loader/Messages.h"
#include "runtime/natives/Native.h"

namespace jaot {
namespace {

constexpr std::string_view illegalArgument = "java/lang/IllegalArgumentException";

constinit KnownField<String *> moduleName("java/lang/Module", "name");
constinit KnownField<Object *> moduleLoader("java/lang/Module", "loader");

std::string packageNameFrom(Object *string) {
  return withSlashes(toModifiedUtf8(*static_cast<String *>(&nonNull(string))));
}

Module &definedModule(Object *object) {
  Module *module = moduleOf(nonNull(object));
  if (!module)
    raise(illegalArgument, "module is not defined");
  return *module;
}

void define(Object *module, jboolean isOpen, String *version, String *location, ObjectArray *packageNames) {
  std::string name = toModifiedUtf8(nonNull(moduleName.get(nonNull(module))));
  Loader &loader = loaderOf(moduleLoader.get(*module));
  std::vector<std::string> packages;
  for (jint index = 0; packageNames && index < packageNames->length; ++index) {
    const std::string &package = packages.emplace_back(packageNameFrom(packageNames->get(index)));
    if (loader.kind > LoaderKind::Platform && (package == "java" || package.starts_with("java/")))
      raise(illegalArgument, "Class loader (instance of): ", classLoaderOf(loader)->klass->externalName(),
            " tried to define prohibited package name: ", withDots(package));
  }
  defineModule({.module = module,
                .loader = &loader,
                .name = name,
                .version = version ? toModifiedUtf8(*version) : "",
                .location = location ? toModifiedUtf8(*location) : "",
                .isOpen = isOpen != 0,
                .packages = std::vector<std::string_view>(packages.begin(), packages.end())});
}

/// Null for `to` stands for all unnamed modules.
void addReadsTo(Object *from, Object *to) {
  Module &reader = definedModule(from);
  if (to)
    addReads(reader, definedModule(to));
  else
    reader.readsAllUnnamed = true;
}

/// An unnamed or open module exports everything already, and then this does nothing.
void withPackage(Object *from, String *packageName, FunctionRef<void(Package &)> action) {
  Module &module = definedModule(from);
  if (!module.isNamed() || module.isOpen)
    return;
  std::string name = packageNameFrom(packageName);
  Package *package = findPackage(*module.loader, name);
  if (!package || package->module != &module)
    raise(illegalArgument, "Package ", name, " not found in from_module ", module.name);
  action(*package);
}

void exportTo(Object *from, String *name, Object *to) {
  withPackage(from, name, [&](Package &package) { addExport(package, definedModule(to)); });
}

void exportToAll(Object *from, String *name) {
  withPackage(from, name, [](Package &package) { package.isExportedToAll = true; });
}

void exportToAllUnnamed(Object *from, String *name) {
  withPackage(from, name, [](Package &package) { package.isExportedToAllUnnamed = true; });
}

} // namespace

JAOT_NATIVES("java/lang/Module", native<define>("defineModule0"), native<addReadsTo>("addReads0"),
             native<exportTo>("addExports0"), native<exportToAll>("addExportsToAll0"),
             native<exportToAllUnnamed>("addExportsToAllUnnamed0"));

} // namespace jaot
