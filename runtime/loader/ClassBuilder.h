// Makes the metadata of classes. Nothing here runs Java or rejects a class.
#pragma once

#include "runtime/loader/Dispatch.h"
#include "runtime/loader/LoadedFile.h"
#include "runtime/loader/Loading.h"

namespace jaot {

struct Supertypes {
  Class *super = nullptr;
  std::vector<Class *> interfaces;
};

/// Gives a class that has no mirror yet, and that no table knows.
Class &buildClass(Loader &loader, std::string_view name, std::unique_ptr<LoadedFile> file,
                  const Supertypes &supertypes, const VtablePlan &plan, const ClassDefinition &definition);
/// The interfaces are those of all arrays. `model` is any earlier array class.
Class &buildArrayClass(Class &component, const Supertypes &supertypes, const Class *model);
Class &buildPrimitiveClass(Type type);

} // namespace jaot
