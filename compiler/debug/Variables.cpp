#include "compiler/debug/Variables.h"

#include "compiler/debug/TypeNames.h"
#include "runtime/classfile/LocalVariables.h"
#include "runtime/support/Concat.h"

#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/InstIterator.h>

#include <map>

namespace jaot::ir {
namespace {

constexpr const char *inFrameAttribute = "jaot.variables-in-frame";

bool hasDwarf(const DICompileUnit *unit) { return unit->getEmissionKind() == DICompileUnit::FullDebug; }

class VariableDescriber {
public:
  VariableDescriber(Unit &unit, Method &method, Function &function,
                    function_ref<AllocaInst *(unsigned, llvm::Type *)> find)
      : unit(unit), method(method), function(function), find(find), subprogram(*function.getSubprogram()),
        builder(unit.module) {}

  /// Returns the allocas that now have a name.
  SmallPtrSet<AllocaInst *, 8> run() && {
    locals = localVariablesOf(*method.bytecode(), method.holder->file().pool);
    describeParameters();
    // Those that live longer enclose the others.
    std::ranges::sort(locals, {}, [](const LocalVariable &local) {
      return std::tuple(local.start, ~local.end, local.slot, local.name);
    });
    moveIntoScopes();
    builder.finalizeSubprogram(&subprogram);
    return std::move(named);
  }

private:
  DIType *typeOf(std::string_view descriptor) {
    Type type = typeOfDescriptor(descriptor.front());
    if (type == Type::Void)
      return nullptr;
    if (type != Type::Reference)
      return builder.createBasicType(debug::typeNameOf(type), 8U << sizeShiftOf(type),
                                     debug::encodingOf(type));
    std::string name = debug::typeNameOf(debug::declaredClassOf(*method.holder, descriptor));
    return builder.createPointerType(
        builder.createForwardDecl(dwarf::DW_TAG_structure_type, name, nullptr, nullptr, 0),
        8 * sizeof(Object *));
  }

  void declare(const LocalVariable &variable, DILocalVariable *described) {
    AllocaInst *slot = find(variable.slot, unit.valueType(typeOfDescriptor(variable.descriptor.front())));
    if (!slot)
      return;
    named.insert(slot);
    builder.insertDeclare(slot, described, builder.createExpression(),
                          locationIn(described->getScope(), variable.start),
                          function.getEntryBlock().getTerminator()->getIterator());
  }

  DILocation *locationIn(DILocalScope *scope, uint32_t offset) {
    return DILocation::get(unit.context, unit.location(&subprogram, offset)->getLine(), offset, scope);
  }

  /// Takes the parameter's entry out of the locals, or makes one up for a class compiled without -g.
  LocalVariable takeParameter(unsigned slot, std::string_view name, std::string_view descriptor) {
    auto entry =
        find_if(locals, [&](const LocalVariable &local) { return local.slot == slot && local.start == 0; });
    if (entry != locals.end()) {
      name = entry->name;
      locals.erase(entry);
    }
    return {0, UINT32_MAX, slot, name, descriptor};
  }

  void describeParameters() {
    std::string receiver = descriptorOfClassName(method.holder->name);
    std::vector<std::string_view> descriptors = parametersOf(method.descriptor);
    if (!method.isStatic())
      descriptors.insert(descriptors.begin(), receiver);

    SmallVector<Metadata *> signature{typeOf(resultOf(method.descriptor))};
    unsigned slot = 0;
    for (auto [index, descriptor] : enumerate(descriptors)) {
      bool isReceiver = index == 0 && !method.isStatic();
      std::string plainName = isReceiver ? "this" : concat("arg", index - !method.isStatic());
      LocalVariable parameter = takeParameter(slot, plainName, descriptor);
      DIType *type = typeOf(descriptor);
      declare(parameter,
              builder.createParameterVariable(&subprogram, parameter.name, index + 1, subprogram.getFile(), 0,
                                              type, /*AlwaysPreserve=*/true));
      signature.push_back(type);
      slot += slotCountOf(typeOfDescriptor(descriptor.front()));
    }
    subprogram.replaceType(builder.createSubroutineType(builder.getOrCreateTypeArray(signature)));
  }

  /// Each variable opens a scope. The table's ranges need not nest, so one may do that under several parents.
  DILocalScope *scopeAt(uint32_t offset) {
    DILocalScope *scope = &subprogram;
    for (const LocalVariable &local : locals) {
      if (offset < local.start || offset >= local.end)
        continue;
      DILocalScope *&inner = scopes[{scope, &local}];
      if (!inner) {
        inner = builder.createLexicalBlock(scope, subprogram.getFile(), 0, 0);
        declare(local, builder.createAutoVariable(inner, local.name, subprogram.getFile(), 0,
                                                  typeOf(local.descriptor),
                                                  /*AlwaysPreserve=*/true));
      }
      scope = inner;
    }
    return scope;
  }

  void moveIntoScopes() {
    DenseMap<const DILocation *, DILocation *> moved;
    for (Instruction &instruction : instructions(function)) {
      const DILocation *old = instruction.getDebugLoc();
      if (!old)
        continue;
      DILocation *&location = moved[old];
      if (!location)
        location = locationIn(scopeAt(old->getColumn()), old->getColumn());
      instruction.setDebugLoc(location);
    }
  }

  Unit &unit;
  Method &method;
  Function &function;
  function_ref<AllocaInst *(unsigned, llvm::Type *)> find;
  DISubprogram &subprogram;
  DIBuilder builder;
  std::vector<LocalVariable> locals;
  std::map<std::pair<DILocalScope *, const LocalVariable *>, DILocalScope *> scopes;
  SmallPtrSet<AllocaInst *, 8> named;
};

/// Each access is volatile, or LLVM would go on using a value that a debugger has since changed.
void keepInFrame(AllocaInst &slot) {
  for (User *user : slot.users()) {
    if (auto *load = dyn_cast<LoadInst>(user))
      load->setVolatile(true);
    else
      cast<StoreInst>(user)->setVolatile(true);
  }
}

/// A breakpoint on a method, or on its first line, stops at the first instruction that has a line. The
/// arguments must be in the frame by then.
void storeArgumentsFirst(Function &function) {
  for (Argument &argument : function.args()) {
    for (User *user : argument.users()) {
      auto *store = dyn_cast<StoreInst>(user);
      if (store && store->isVolatile() && isa<AllocaInst>(store->getPointerOperand())) {
        store->moveAfter(cast<Instruction>(store->getPointerOperand()));
        store->setDebugLoc({});
      }
    }
  }
}

} // namespace

void keepVariablesInFrame(Function &function) { function.addFnAttr(inFrameAttribute); }

void describeVariables(Unit &unit, Method &method, Function &function,
                       function_ref<AllocaInst *(unsigned, llvm::Type *)> find,
                       std::vector<AllocaInst *> &promoted) {
  if (!hasDwarf(function.getSubprogram()->getUnit()) || method.isNative())
    return;
  SmallPtrSet<AllocaInst *, 8> named = VariableDescriber(unit, method, function, find).run();
  if (!function.hasFnAttribute(inFrameAttribute))
    return;
  std::erase_if(promoted, [&](AllocaInst *slot) { return named.contains(slot); });
  for (AllocaInst *slot : named)
    keepInFrame(*slot);
}

bool finishVariables(llvm::Module &module) {
  for (Function &function : module)
    if (function.hasFnAttribute(inFrameAttribute))
      storeArgumentsFirst(function);
  return any_of(module.debug_compile_units(), hasDwarf);
}

} // namespace jaot::ir
