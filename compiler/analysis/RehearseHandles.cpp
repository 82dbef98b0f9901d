// Follows the bytecode that makes and calls method handles, and has Rehearsal.java do likewise with what is
// known of the operands. It is a guess, not an analysis: each instruction is taken once, in the order of the
// code.
#include "compiler/analysis/DynamicCalls.h"
#include "compiler/analysis/MethodTraits.h"
#include "runtime/classfile/Descriptors.h"
#include "runtime/classfile/StackEffects.h"
#include "runtime/heap/Strings.h"
#include "runtime/interpreter/Calls.h"
#include "runtime/invoke/Sites.h"
#include "runtime/reflection/Members.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

namespace jaot {
namespace {

/// Rehearsal's number for a set of guesses.
using Operand = jint;
using Operands = std::vector<Operand>;
constexpr Operand unknown = 0;

constexpr std::string_view handlePackage = "java/lang/invoke/";
constexpr unsigned maxCallDepth = 3;
/// Of one class, callees included.
constexpr unsigned maxInstructions = 50'000;

constinit KnownMethod newRehearsal("java/lang/invoke/Rehearsal", "<init>");

bool usesHandles(std::string_view owner, const MemberRef &method) {
  return owner == "java/lang/invoke/MethodHandles" || owner == "java/lang/invoke/MethodHandles$Lookup" ||
         owner == "java/lang/invoke/MethodHandle" || owner == "java/lang/invoke/VarHandle" ||
         method.name == "dynamicInvoker";
}

/// Methods that only make a handle or find one of its ingredients. None runs the program's code.
bool isRehearsable(const Method &method) {
  constexpr std::string_view products[] = {
      "java/lang/invoke/MethodHandle", "java/lang/invoke/MethodHandles$Lookup",
      "java/lang/invoke/MethodType",   "java/lang/invoke/VarHandle",
      "java/lang/reflect/Constructor", "java/lang/reflect/Field",
      "java/lang/reflect/Method",      "java/lang/Class"};
  std::string_view holder = method.holder->name;
  std::string_view result = resultOf(method.descriptor);
  result.remove_prefix(result.starts_with('['));
  return method.holder->isJdk() && (method.access & Access::Public) && result.starts_with('L') &&
         (holder.starts_with(handlePackage) || (holder == "java/lang/Class" && !method.isStatic()) ||
          holder == "java/lang/reflect/Method" || holder == "java/lang/reflect/Field") &&
         llvm::is_contained(products, result.substr(1, result.size() - 2));
}

class Rehearsal {
public:
  Rehearsal() : object(Handle::make(construct(newRehearsal))) {}

  void rehearse(Class &klass, std::span<Class *const> program) {
    instructionCount = 0;
    ask<void>("setSubjects", subjectsOf(klass, program));
    for (const Field &field : klass.fields)
      if (Object *value = constantValueOf(field))
        ask<void>("noteConstant", value);
    // Fields are set before they are used.
    for (bool wantsInitializers : {true, false})
      for (Method &method : llvm::reverse(klass.methods))
        if (method.name.view().starts_with('<') == wantsInitializers && mentionsHandles(method))
          follow(method, {}, 0);
  }

  void finish() { Handle::make(ask<Object *>("finish")); }
  ~Rehearsal() { object.release(); }

private:
  struct Frame {
    Method &method;
    unsigned depth;
    Operands locals;
    Operands stack;
    Operand result = unknown;
  };

  template <class Result = Operand, class... Arguments>
  Result ask(std::string_view name, Arguments... arguments) {
    return callExactly<Result>(*object.get()->klass->findMethod(name), object.get(), arguments...);
  }

  Operand constant(Object *value) { return value ? ask("constant", value) : unknown; }
  Operand either(Operand first, Operand second) {
    return first == unknown ? second : second == unknown ? first : ask("either", first, second);
  }

  /// The classes that it names in literals, or else those that are declared with it.
  Operand subjectsOf(Class &klass, std::span<Class *const> program) {
    std::vector<Class *> subjects;
    for (const Method &method : klass.methods)
      forEachInstruction(method, [&](const Instruction &instruction) {
        Class *named = classLiteralOf(klass, instruction);
        if (named && !named->isJdk() && !named->isArray() && !llvm::is_contained(subjects, named))
          subjects.push_back(named);
      });
    std::string_view outermost = klass.name.view().substr(0, klass.name.view().find('$'));
    if (subjects.empty())
      llvm::copy_if(program, std::back_inserter(subjects), [&](const Class *other) {
        return other->name.view().substr(0, other->name.view().find('$')) == outermost;
      });
    Operand all = unknown;
    for (Class *subject : subjects)
      all = either(all, constant(subject->mirror()));
    return all;
  }

  static bool mentionsHandles(const Method &method) {
    const ConstantPool &pool = method.holder->file().pool;
    bool mentions = false;
    forEachInstruction(method, [&](const Instruction &instruction) {
      if (isBetween(instruction.opcode, Opcode::InvokeVirtual, Opcode::InvokeStatic)) {
        MemberRef callee = pool.member(instruction.index);
        mentions |= pool.text(callee.owner).starts_with(handlePackage) || passesHandles(callee.descriptor);
      }
    });
    return mentions;
  }

  static bool passesHandles(std::string_view descriptor) { return descriptor.contains(handlePackage); }

  Operand follow(Method &method, Operands arguments, unsigned depth) {
    const Code *code = method.bytecode();
    if (!code || instructionCount > maxInstructions)
      return unknown;
    Frame frame{method, depth, std::move(arguments)};
    frame.locals.resize(code->maxLocals);
    llvm::DenseMap<uint32_t, Operands> stacksAtTargets;
    for (const ExceptionHandler &handler : code->handlers)
      stacksAtTargets[handler.handler] = {unknown};

    bool fallsThrough = true;
    forEachInstruction(method, [&](const Instruction &instruction) {
      ++instructionCount;
      if (auto target = stacksAtTargets.find(instruction.offset); !fallsThrough)
        frame.stack = target == stacksAtTargets.end() ? Operands() : target->second;
      else if (target != stacksAtTargets.end())
        for (auto [here, there] : llvm::zip(frame.stack, target->second))
          here = here == there ? here : either(here, there);
      step(frame, instruction);
      const OpcodeInfo &info = infoOf(instruction.opcode);
      if (info.flow == Flow::Branches || info.flow == Flow::Jumps)
        stacksAtTargets.try_emplace(instruction.target, frame.stack);
      fallsThrough = info.flow != Flow::Jumps && info.flow != Flow::Ends;
    });
    return frame.result;
  }

  /// The stack is only as right as the guess about where control came from, so it may be too short.
  static Operands pop(Frame &frame, size_t slots) {
    Operands popped(slots, unknown);
    for (; slots > 0 && !frame.stack.empty(); frame.stack.pop_back())
      popped[--slots] = frame.stack.back();
    return popped;
  }

  void step(Frame &frame, const Instruction &instruction) {
    using enum Opcode;
    Opcode opcode = instruction.opcode;
    if (opcode == Pop || opcode == Pop2) {
      pop(frame, opcode == Pop ? 1 : 2);
    } else if (opcode == Swap) {
      llvm::append_range(frame.stack, llvm::reverse(pop(frame, 2)));
    } else if (isBetween(opcode, Dup, Dup2X2)) {
      auto [count, skipped] = duplicationOf(opcode);
      Operands top = pop(frame, count + skipped);
      llvm::append_range(frame.stack, llvm::drop_begin(top, skipped));
      llvm::append_range(frame.stack, top);
    } else {
      const ConstantPool &pool = frame.method.holder->file().pool;
      Operand result = evaluate(frame, instruction, pop(frame, poppedSlots(instruction, pool)));
      frame.stack.insert(frame.stack.end(), slotCountOf(pushedType(instruction, pool)), result);
    }
  }

  Operand evaluate(Frame &frame, const Instruction &instruction, const Operands &popped) {
    using enum Opcode;
    Class &holder = *frame.method.holder;
    Opcode opcode = instruction.opcode;
    if (isBetween(opcode, IConstM1, IConst5))
      return ask("integer", jint{distanceFrom(IConst0, opcode)});
    if (isBetween(opcode, GetStatic, PutField))
      return access(frame, instruction, popped);
    if (isBetween(opcode, InvokeVirtual, InvokeStatic))
      return call(frame, instruction, popped);
    switch (opcode) {
    case BIPush:
    case SIPush: return ask("integer", instruction.value);
    case Ldc:
      if (const ConstantPool &pool = holder.file().pool; pool.tag(instruction.index) == ConstantTag::String)
        return constant(intern(pool.text(instruction.index)));
      if (Class *named = classLiteralOf(holder, instruction))
        return constant(named->mirror());
      return unknown;
    case ILoad:
    case ALoad: return frame.locals[instruction.index];
    case IStore:
    case AStore: frame.locals[instruction.index] = popped[0]; return unknown;
    case CheckCast: return popped[0];
    case AReturn: frame.result = either(frame.result, popped[0]); return unknown;
    case NewArray:
      return ask("newArray", primitiveClass(elementTypeOfNewArray(instruction.value)).mirror(), popped[0]);
    case ANewArray:
      if (Class *component = peekResolvedClass(holder, instruction.index))
        return ask("newArray", component->mirror(), popped[0]);
      return unknown;
    case IAStore:
    case AAStore: ask<void>("store", popped[0], popped[1], popped[2]); return unknown;
    case AALoad: return popped[0] == unknown ? unknown : ask("elementOf", popped[0]);
    default: return unknown;
    }
  }

  Operand access(Frame &frame, const Instruction &instruction, const Operands &popped) {
    Field *field = peekResolvedField(frame.method, instruction.index, instruction.opcode);
    if (!field || field->type != Type::Reference)
      return unknown;
    if (instruction.opcode == Opcode::PutStatic || instruction.opcode == Opcode::PutField) {
      Operand stored = either(fields.lookup(field), popped.back());
      return fields[field] = stored;
    }
    Object *value = constantValueOf(*field);
    return value ? constant(value) : fields.lookup(field);
  }

  Operand call(Frame &frame, const Instruction &instruction, const Operands &popped) {
    Method *callee = peekResolvedMethod(*frame.method.holder, instruction.index, instruction.opcode);
    if (!callee)
      return unknown;
    if (callee->isSignaturePolymorphic) {
      std::optional<LinkedCall> linked = peekLinkedCall(frame.method, instruction.offset);
      if (linked && linked->appendix && callee->name != "invokeExact")
        ask<void>("noteSite", popped[0], linked->appendix,
                  linked->target->holder->name == "java/lang/invoke/VarHandleGuards");
    } else if (callee->name == "invokeWithArguments" && callee->holder->isJdk()) {
      ask<void>("noteSite", popped[0], static_cast<Object *>(nullptr), false);
    } else if (isRehearsable(*callee) && popped.size() == callee->argumentTypes().size()) {
      IntArray *arguments = allocatePrimitiveArray<jint>(static_cast<jint>(popped.size()));
      llvm::copy(popped, arguments->data());
      return ask("call", reflectMethod(*callee), arguments);
    } else if (!callee->holder->isJdk() && passesHandles(callee->descriptor) && frame.depth < maxCallDepth) {
      return follow(*callee, popped, frame.depth + 1);
    }
    return unknown;
  }

  Handle object;
  llvm::DenseMap<const Field *, Operand> fields;
  unsigned instructionCount = 0;
};

} // namespace

void rehearseHandles(std::span<Class *const> classes) {
  std::vector<Class *> users;
  llvm::copy_if(classes, std::back_inserter(users),
                [](const Class *klass) { return mentionsMethod(*klass, &usesHandles); });
  if (users.empty())
    return;
  Rehearsal rehearsal;
  runUnnoticed(users.size() + 1, [&](size_t index) {
    index < users.size() ? rehearsal.rehearse(*users[index], classes) : rehearsal.finish();
  });
}

} // namespace jaot
