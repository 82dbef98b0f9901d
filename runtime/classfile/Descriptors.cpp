#include "runtime/classfile/Descriptors.h"

#include "runtime/support/Concat.h"

#include <algorithm>

namespace jaot {
namespace {

size_t lengthOfFirstType(std::string_view text) {
  size_t dimensions = text.find_first_not_of('[');
  return (text[dimensions] == 'L' ? text.find(';', dimensions) : dimensions) + 1;
}

} // namespace

std::vector<std::string_view> parametersOf(std::string_view methodDescriptor) {
  std::vector<std::string_view> parameters;
  forEachParameter(methodDescriptor, [&](std::string_view parameter) { parameters.push_back(parameter); });
  return parameters;
}

std::string_view forEachParameter(std::string_view methodDescriptor,
                                  FunctionRef<void(std::string_view)> visit) {
  std::string_view rest = methodDescriptor.substr(1);
  while (rest.front() != ')') {
    size_t length = lengthOfFirstType(rest);
    visit(rest.substr(0, length));
    rest.remove_prefix(length);
  }
  return rest.substr(1);
}

// A class name may contain ')', so the parameters have to be walked.
std::string_view resultOf(std::string_view methodDescriptor) {
  return forEachParameter(methodDescriptor, [](std::string_view) {});
}

unsigned parameterSlotsOf(std::string_view methodDescriptor) {
  unsigned slots = 0;
  forEachParameter(methodDescriptor,
                   [&](std::string_view parameter) { slots += slotCountOf(typeOfDescriptor(parameter[0])); });
  return slots;
}

std::string_view classNameOf(std::string_view referenceDescriptor) {
  if (referenceDescriptor.starts_with('['))
    return referenceDescriptor;
  return referenceDescriptor.substr(1, referenceDescriptor.size() - 2);
}

std::string descriptorOfClassName(std::string_view name) {
  return name.starts_with('[') ? std::string(name) : concat('L', name, ';');
}

std::string_view keywordOf(Type type) {
  switch (type) {
  case Type::Boolean: return "boolean";
  case Type::Byte: return "byte";
  case Type::Char: return "char";
  case Type::Short: return "short";
  case Type::Int: return "int";
  case Type::Long: return "long";
  case Type::Float: return "float";
  case Type::Double: return "double";
  case Type::Void: return "void";
  case Type::Reference: break;
  }
  return {};
}

std::string sourceNameOf(std::string_view fieldDescriptor) {
  size_t dimensions = fieldDescriptor.find_first_not_of('[');
  std::string_view element = fieldDescriptor.substr(dimensions);
  std::string name(element[0] == 'L' ? classNameOf(element) : keywordOf(typeOfDescriptor(element[0])));
  std::ranges::replace(name, '/', '.');
  for (size_t dimension = 0; dimension < dimensions; ++dimension)
    name += "[]";
  return name;
}

} // namespace jaot
