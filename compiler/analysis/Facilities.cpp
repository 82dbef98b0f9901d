#include "compiler/analysis/DynamicCalls.h"
#include "compiler/support/Failure.h"
#include "runtime/boot/BootState.h"
#include "runtime/boot/NamePatterns.h"
#include "runtime/interpreter/Calls.h"
#include "runtime/support/Concat.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSet.h>

namespace jaot {

void prepareFacilities(std::span<Class *const> classes) {
  llvm::StringSet<> called;
  for (const Class *klass : classes)
    forEachMentionedMethod(*klass, [&](std::string_view owner, const MemberRef &method) {
      if (owner.starts_with("java"))
        called.insert(concat(owner, '.', method.name));
    });

  auto prepare = [&](std::string_view className, std::string_view methodName,
                     std::initializer_list<std::string_view> uses) {
    if (llvm::none_of(called.keys(), [&](llvm::StringRef name) { return matchesPatterns(uses, name); }))
      return;
    failOn(tryJava([&] {
      Class &klass = loadClass(bootLoader(), className);
      initializeClass(klass);
      if (methodName != "<clinit>")
        callExactly(*klass.findMethod(methodName));
    }));
  };
#define JAOT_FACILITY(className, methodName, ...) prepare(className, methodName, {__VA_ARGS__});
#include "compiler/analysis/Facilities.def"
}

} // namespace jaot
