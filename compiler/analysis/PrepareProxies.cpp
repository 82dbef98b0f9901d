// Guesses which lists of interfaces a program will ask java.lang.reflect.Proxy for, and defines those
// classes. They stay hidden until it does; see PreparedProxies.java.
#include "compiler/analysis/DynamicCalls.h"
#include "compiler/analysis/MethodTraits.h"
#include "runtime/boot/Boot.h"
#include "runtime/classfile/StackEffects.h"
#include "runtime/interpreter/Calls.h"

#include <llvm/ADT/STLExtras.h>

namespace jaot {
namespace {

using Interfaces = std::vector<Class *>;

/// Past this many methods, further guesses are not worth their space.
constexpr size_t methodBudget = 400;
/// In a program of more classes, a class literal far from any use of Proxy says nothing.
constexpr size_t smallProgram = 200;

constinit KnownClass classClass("java/lang/Class");
constinit KnownMethod generate("java/lang/reflect/PreparedProxies", "generate");
constinit KnownMethod add("java/lang/reflect/PreparedProxies", "add");

bool makesProxies(const Class &klass) {
  return mentionsMethod(klass, [](std::string_view owner, const MemberRef &method) {
    return owner == "java/lang/reflect/Proxy" &&
           (method.name == "newProxyInstance" || method.name == "getProxyClass");
  });
}

bool asksForInterfaces(const Class &klass) {
  return mentionsMethod(klass, [](std::string_view owner, const MemberRef &method) {
    return owner == "java/lang/Class" && method.name == "getInterfaces";
  });
}

size_t methodCountOf(const Interfaces &interfaces) {
  size_t count = 0;
  for (const Class *interface : interfaces)
    count += interface->methods.size() +
             methodCountOf({interface->interfaces.begin(), interface->interfaces.end()});
  return count;
}

class Guesses {
public:
  /// Interface literals with nothing but the filling of an array between them make one list.
  void addLiterals(Class &klass) {
    for (const Method &method : klass.methods) {
      Interfaces run;
      forEachInstruction(method, [&](const Instruction &instruction) {
        using enum Opcode;
        Opcode opcode = instruction.opcode;
        if (Class *literal = classLiteralOf(klass, instruction))
          run.push_back(literal);
        else if (opcode != Dup && opcode != AAStore && !isBetween(opcode, IConst0, IConst5))
          addList(std::exchange(run, {}));
      });
    }
  }

  void addList(const Interfaces &interfaces) {
    // The JDK proxies annotations for its own handler, whose work outweighs the call.
    auto isFit = [](const Class *type) {
      return type->isInterface() && !type->isSealed && !(type->access & Access::Annotation);
    };
    if (interfaces.empty() || !llvm::all_of(interfaces, isFit) || llvm::is_contained(lists, interfaces))
      return;
    constexpr size_t methodsOfEveryProxy = 5;
    size_t cost = methodsOfEveryProxy + methodCountOf(interfaces);
    if (spent + cost > methodBudget)
      return;
    spent += cost;
    lists.push_back(interfaces);
  }

  std::vector<Interfaces> lists;

private:
  size_t spent = 0;
};

Class &defineProxy(const Interfaces &interfaces) {
  ObjectArray *mirrors = allocateObjectArray(classClass.get(), static_cast<jint>(interfaces.size()));
  for (auto [index, interface] : llvm::enumerate(interfaces))
    mirrors->set(static_cast<jint>(index), interface->mirror());
  auto *generated = callStatic<BooleanArray *>(generate, mirrors);
  std::vector<uint8_t> bytes(generated->data(), generated->data() + generated->length);
  Class &proxy = defineClass(applicationLoader(), {.bytes = bytes, .isHidden = true, .isTrusted = true});
  for (Method &method : proxy.methods)
    method.isHidden = false;
  initializeClass(proxy);
  callStatic(add, proxy.mirror());
  return proxy;
}

} // namespace

std::vector<Class *> prepareProxies(std::span<Class *const> classes) {
  std::vector<Class *> makers;
  llvm::copy_if(classes, std::back_inserter(makers), [](const Class *klass) { return makesProxies(*klass); });
  Guesses guesses;
  for (Class *maker : makers)
    guesses.addLiterals(*maker);
  if (!makers.empty() && classes.size() <= smallProgram) {
    for (Class *klass : classes)
      guesses.addLiterals(*klass);
    if (llvm::any_of(makers, [](const Class *maker) { return asksForInterfaces(*maker); }))
      for (const Class *klass : classes)
        if (!klass->isAbstract())
          guesses.addList({klass->interfaces.begin(), klass->interfaces.end()});
  }

  std::vector<Class *> proxies;
  runUnnoticed(guesses.lists.size(),
               [&](size_t index) { proxies.push_back(&defineProxy(guesses.lists[index])); });
  return proxies;
}

} // namespace jaot
