#include "runtime/verifier/TypeSystem.h"

#include "runtime/classfile/Descriptors.h"
#include "runtime/support/Concat.h"

#include <algorithm>

namespace jaot {
namespace {

constexpr uint32_t mostUnions = 1U << 20;

bool isReferenceDescriptor(std::string_view descriptor) {
  return typeOfDescriptor(descriptor[0]) == Type::Reference;
}

} // namespace

SlotType TypeSystem::named(std::string_view classOrArrayName) {
  auto [entry, isNew] = nameIndexes.try_emplace(classOrArrayName, names.size());
  if (isNew)
    names.push_back(classOrArrayName);
  return {SlotType::Named, entry->second};
}

SlotType TypeSystem::ofPrimitive(Type type) {
  switch (type) {
  case Type::Long: return {SlotType::Long};
  case Type::Float: return {SlotType::Float};
  case Type::Double: return {SlotType::Double};
  default: return {SlotType::Int};
  }
}

SlotType TypeSystem::ofDescriptor(std::string_view fieldDescriptor) {
  return isReferenceDescriptor(fieldDescriptor) ? named(classNameOf(fieldDescriptor))
                                                : ofPrimitive(Type{fieldDescriptor[0]});
}

SlotType TypeSystem::arrayOf(std::string_view componentDescriptor) {
  std::string name = concat('[', componentDescriptor);
  return named(nameIndexes.contains(name) ? name : madeNames.emplace_back(name));
}

TypeSystem::Members TypeSystem::membersOf(SlotType type) const {
  if (type.kind == SlotType::Union)
    return *unions[type.detail];
  return type.kind == SlotType::Named ? Members{type.detail} : Members();
}

// Any class may stand for any interface: invokeinterface checks when it runs.
bool TypeSystem::isNameAssignable(std::string_view from, std::string_view to) {
  if (from == to || to == "java/lang/Object")
    return true;
  if (!from.starts_with('['))
    return !to.starts_with('[') && (hierarchy.isInterface(to) || hierarchy.isSubclass(from, to));
  if (!to.starts_with('['))
    return to == "java/lang/Cloneable" || to == "java/io/Serializable";
  from.remove_prefix(1);
  to.remove_prefix(1);
  return isReferenceDescriptor(from) && isReferenceDescriptor(to) &&
         isNameAssignable(classNameOf(from), classNameOf(to));
}

bool TypeSystem::isAssignable(SlotType from, SlotType to) {
  if (from == to || to.kind == SlotType::Top)
    return true;
  if (to.kind != SlotType::Named || !from.isInitializedReference())
    return false;
  if (from.kind == SlotType::Named)
    return isNameAssignable(nameOf(from), nameOf(to));
  return std::ranges::all_of(membersOf(from),
                             [&](uint32_t member) { return isNameAssignable(names[member], nameOf(to)); });
}

SlotType TypeSystem::join(SlotType first, SlotType second) {
  if (first == second)
    return first;
  if (!first.isInitializedReference() || !second.isInitializedReference() || unions.size() == mostUnions)
    return {};
  Members members;
  std::ranges::set_union(membersOf(first), membersOf(second), std::back_inserter(members));
  if (members.size() == 1)
    return {SlotType::Named, members[0]};
  auto [entry, isNew] = unionIndexes.try_emplace(std::move(members), unions.size());
  if (isNew)
    unions.push_back(&entry->first);
  return {SlotType::Union, entry->second};
}

bool TypeSystem::isArrayOf(SlotType type, std::string_view components) const {
  return type.isInitializedReference() && std::ranges::all_of(membersOf(type), [&](uint32_t member) {
           return names[member].starts_with('[') && components.contains(names[member][1]);
         });
}

SlotType TypeSystem::componentOf(SlotType array) {
  SlotType component{SlotType::Null};
  for (uint32_t member : membersOf(array))
    component = join(component, ofDescriptor(names[member].substr(1)));
  return component;
}

std::string TypeSystem::describe(SlotType type) const {
  switch (type.kind) {
  case SlotType::Top: return "top";
  case SlotType::Int: return "integer";
  case SlotType::Float: return "float";
  case SlotType::Long: return "long";
  case SlotType::Double: return "double";
  case SlotType::UpperHalf: return "half of a long or double";
  case SlotType::ReturnAddress: return "returnAddress";
  case SlotType::UninitializedThis: return "uninitializedThis";
  case SlotType::Uninitialized: return concat("uninitialized ", uint32_t{type.detail});
  case SlotType::Null: return "null";
  case SlotType::Named:
  case SlotType::Union: break;
  }
  std::string text;
  for (uint32_t member : membersOf(type))
    text += concat(text.empty() ? "'" : " or '", names[member], '\'');
  return text;
}

} // namespace jaot
