// Field and method descriptors (JVMS 4.3) that are known to be well formed.
#pragma once

#include "runtime/support/FunctionRef.h"
#include "runtime/support/Types.h"

#include <string>
#include <string_view>
#include <vector>

namespace jaot {

/// Each parameter's field descriptor.
std::vector<std::string_view> parametersOf(std::string_view methodDescriptor);
/// The same without a vector. Returns the result's descriptor.
std::string_view forEachParameter(std::string_view methodDescriptor,
                                  FunctionRef<void(std::string_view)> visit);
std::string_view resultOf(std::string_view methodDescriptor);
/// Not counting a receiver.
unsigned parameterSlotsOf(std::string_view methodDescriptor);
/// "int" or "void"; empty for a reference.
std::string_view keywordOf(Type type);
/// "Ljava/lang/String;" gives "java/lang/String"; an array's descriptor is its name.
std::string_view classNameOf(std::string_view referenceDescriptor);
/// The reverse of classNameOf.
std::string descriptorOfClassName(std::string_view name);
/// "[Ljava/lang/String;" gives "java.lang.String[]".
std::string sourceNameOf(std::string_view fieldDescriptor);

} // namespace jaot
