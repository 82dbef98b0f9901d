// Verification by type inference (JVMS 4.10.2): frames flow along the code and are joined where paths meet,
// until none changes.
//
// A subroutine is analysed once for all its callers. Each frame inside it knows which locals it has written,
// and at `ret` the others get back the types that they had at each `jsr`.
#include "runtime/support/Concat.h"
#include "runtime/verifier/MethodVerifier.h"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

namespace jaot {
namespace {

struct ActiveSubroutine {
  uint32_t entry;
  std::set<uint16_t> writtenLocals;
};

/// Those that every path to an instruction has entered and not left, outermost first.
using ActiveSubroutines = std::vector<ActiveSubroutine>;

struct State {
  TypeFrame frame;
  ActiveSubroutines subroutines;
};

struct Subroutine {
  std::map<uint32_t, State> callers; // Before each jsr, by the offset that it returns to.
  std::optional<uint32_t> returnOffset;
  State atReturn;
};

auto findEntry(auto &subroutines, uint32_t entry) {
  return std::ranges::find(subroutines, entry, &ActiveSubroutine::entry);
}

void noteWrites(ActiveSubroutines &subroutines, const auto &locals) {
  for (ActiveSubroutine &subroutine : subroutines)
    subroutine.writtenLocals.insert(locals.begin(), locals.end());
}

/// Returns whether the target changed.
bool joinSubroutines(ActiveSubroutines &target, const ActiveSubroutines &incoming) {
  bool changed = std::erase_if(target, [&](const ActiveSubroutine &active) {
    return findEntry(incoming, active.entry) == incoming.end();
  });
  for (ActiveSubroutine &active : target)
    for (uint16_t local : findEntry(incoming, active.entry)->writtenLocals)
      changed |= active.writtenLocals.insert(local).second;
  return changed;
}

class TypeInferrer {
public:
  explicit TypeInferrer(MethodVerifier &verifier)
      : verifier(verifier), code(verifier.code), frame(verifier.frame), isJoinPoint(code.bytes.size()) {
    for (uint32_t offset = 0; offset < code.bytes.size();) {
      offset = verifier.moveTo(offset).next;
      verifier.forEachTarget([&](uint32_t target) { isJoinPoint[target] = true; });
    }
    for (const ExceptionHandler &handler : code.handlers)
      isJoinPoint[handler.handler] = true;
  }

  void run() {
    flowTo(0, verifier.entryFrame(), {});
    while (!pending.empty())
      runBlock(pending.extract(pending.begin()).value());
  }

private:
  void runBlock(uint32_t offset) {
    frame = states[offset].frame;
    active = states[offset].subroutines;
    for (bool localsChanged = true;; localsChanged = !verifier.writtenLocals.empty()) {
      const Instruction &instruction = verifier.moveTo(offset);
      flowToHandlers(offset, localsChanged);
      if (instruction.opcode == Opcode::Jsr)
        return callSubroutine(instruction);
      if (instruction.opcode == Opcode::Ret)
        return leaveSubroutine(instruction);
      verifier.execute();
      noteWrites(active, verifier.writtenLocals);
      if (instruction.opcode == Opcode::InvokeSpecial && !verifier.writtenLocals.empty())
        flowToHandlers(offset, true);
      verifier.forEachTarget([&](uint32_t target) { flowTo(target, frame, active); });
      if (!verifier.fallsThrough())
        return;
      offset = instruction.next;
      if (offset == code.bytes.size() || isJoinPoint[offset])
        return flowTo(offset, frame, active);
    }
  }

  void flowTo(uint32_t offset, const TypeFrame &incoming, const ActiveSubroutines &subroutines) {
    if (offset == code.bytes.size())
      verifier.fail("Falling off the end of the code");
    auto [entry, isNew] = states.try_emplace(offset);
    State &state = entry->second;
    if (isNew)
      state = {incoming, subroutines};
    bool frameChanged = isNew || joinFrames(state.frame, incoming);
    if (joinSubroutines(state.subroutines, subroutines) || frameChanged)
      pending.insert(offset);
  }

  /// Returns whether the target changed.
  bool joinFrames(TypeFrame &target, const TypeFrame &incoming) const {
    if (target.stack.size() != incoming.stack.size())
      verifier.fail(concat("Inconsistent stack height ", incoming.stack.size(), " != ", target.stack.size()));
    bool changed = incoming.isThisUninitialized && !std::exchange(target.isThisUninitialized, true);
    auto join = [&](SlotType &slot, SlotType other) {
      SlotType joined = verifier.types.join(slot, other);
      changed |= std::exchange(slot, joined) != joined;
    };
    for (size_t index = 0; index < target.stack.size(); ++index) {
      join(target.stack[index], incoming.stack[index]);
      if (target.stack[index].kind == SlotType::Top)
        verifier.fail("Mismatched stack types");
    }
    for (size_t index = 0; index < target.locals.size(); ++index)
      join(target.locals[index], incoming.local(index));
    return changed;
  }

  void flowToHandlers(uint32_t offset, bool localsChanged) {
    for (const ExceptionHandler &handler : code.handlers)
      if (offset >= handler.start && offset < handler.end && (localsChanged || offset == handler.start))
        flowTo(handler.handler, {frame.locals, {verifier.caughtType(handler)}, frame.isThisUninitialized},
               active);
  }

  void callSubroutine(const Instruction &jsr) {
    if (findEntry(active, jsr.target) != active.end())
      verifier.fail("Recursive call to jsr entry");
    Subroutine &subroutine = subroutines[jsr.target];
    subroutine.callers[jsr.next] = {frame, active};
    verifier.execute();
    active.push_back({jsr.target, {}});
    flowTo(jsr.target, frame, active);
    if (subroutine.returnOffset)
      returnTo(jsr.next, jsr.target);
  }

  void leaveSubroutine(const Instruction &ret) {
    SlotType address = frame.local(ret.index);
    if (address.kind != SlotType::ReturnAddress)
      verifier.fail(concat("Register ", ret.index, " does not contain return address"));
    if (findEntry(active, address.detail) == active.end())
      verifier.fail("Illegal return from subroutine");
    Subroutine &subroutine = subroutines[address.detail];
    if (std::exchange(subroutine.returnOffset, ret.offset).value_or(ret.offset) != ret.offset)
      verifier.fail("Multiple returns to single jsr");
    subroutine.atReturn = {frame, active};
    for (const auto &[offset, caller] : subroutine.callers)
      returnTo(offset, address.detail);
  }

  void returnTo(uint32_t offset, uint32_t entry) {
    const Subroutine &subroutine = subroutines[entry];
    const TypeFrame &atReturn = subroutine.atReturn.frame;
    const std::set<uint16_t> &written = findEntry(subroutine.atReturn.subroutines, entry)->writtenLocals;
    State after = subroutine.callers.at(offset);
    std::vector<SlotType> &locals = after.frame.locals;
    // The subroutine may have run the constructor of an object, or the `new` again, without seeing this
    // local.
    for (size_t index = 0; index < locals.size(); ++index)
      if (locals[index].kind == SlotType::Uninitialized && locals[index] != atReturn.local(index))
        locals[index] = {};
    for (uint16_t index : written) {
      locals.resize(std::max<size_t>(locals.size(), index + 1));
      locals[index] = atReturn.local(index);
    }
    after.frame.stack = atReturn.stack;
    after.frame.isThisUninitialized &= atReturn.isThisUninitialized;
    noteWrites(after.subroutines, written);
    flowTo(offset, after.frame, after.subroutines);
  }

  MethodVerifier &verifier;
  const Code &code;
  TypeFrame &frame;
  ActiveSubroutines active;

  std::vector<bool> isJoinPoint;
  std::map<uint32_t, State> states;
  std::set<uint32_t> pending;
  std::map<uint32_t, Subroutine> subroutines; // By entry.
};

} // namespace

void inferTypes(MethodVerifier &verifier) { TypeInferrer(verifier).run(); }

} // namespace jaot
