// `values()` copies an enum's array so that its caller cannot change it. One that only reads needs no copy.
#include "compiler/frontend/Expansion.h"
#include "compiler/passes/Intrinsics.h"
#include "compiler/passes/Passes.h"

#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace jaot::ir {
namespace {

/// The array that javac's `values()` clones, if this is the address of its first element.
Object *valuesAt(const Unit &unit, const Value *address, const Class *arrayClass) {
  const Class *type = arrayClass ? arrayClass->component.get() : nullptr;
  Field *field = type && (type->access & Access::Enum) ? type->findField("$VALUES") : nullptr;
  if (!field || !field->isStatic() || !field->isFinal() || field->type != Type::Reference ||
      !(field->access & Access::Synthetic))
    return nullptr;
  auto *values = field->staticBase()->load<ObjectArray *>(field->offset);
  bool isWhole = values && values->klass == arrayClass &&
                 unit.heapAddressOf(address) == reinterpret_cast<char *>(values->data());
  return isWhole ? values : nullptr;
}

bool isOnlyRead(const Unit &unit, const Value &pointer, const CallBase &copy) {
  return all_of(pointer.users(), [&](const User *user) {
    std::optional<Marker> marker = unit.markerOf(user);
    return user == &copy || isa<LoadInst>(user) || marker == Marker::Publish ||
           (isa<GetElementPtrInst>(user) && isOnlyRead(unit, *user, copy));
  });
}

} // namespace

void shareEnumValues(Unit &unit, Function &function) {
  SmallVector<std::pair<CallBase *, Object *>> unneeded;
  for (CallBase *copy : callsLastFirst(function)) {
    const Function *callee = copy->getCalledFunction();
    if (!callee || callee->getName() != copyReferencesLeaf)
      continue;
    CallBase *array = unit.asMarker(baseOf(copy->getArgOperand(0)), Marker::NewArray);
    if (!array || !copy->getDebugLoc() ||
        array->getDebugLoc() != copy->getDebugLoc()) // Both come of one clone.
      continue;
    Object *values = valuesAt(unit, copy->getArgOperand(1), metadataOf<Class>(array->getArgOperand(0)));
    if (!values || !isOnlyRead(unit, *array, *copy))
      continue;
    copy->eraseFromParent();
    unneeded.emplace_back(array, values);
  }
  for (auto [array, values] : unneeded)
    replaceCall(*array, unit.object(values));
  if (!unneeded.empty())
    EliminateUnreachableBlocks(function);
}

} // namespace jaot::ir
