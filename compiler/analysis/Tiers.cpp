#include "compiler/analysis/Tiers.h"

#include "compiler/analysis/MethodTraits.h"
#include "runtime/classfile/ClassFile.h"

#include <algorithm>

namespace jaot {
namespace {

struct PackRule {
  std::string_view prefix;
  Tier tier;
};

constexpr PackRule packRules[] = {
#define JAOT_PACK_TIER(prefix, tier) {prefix, Tier::tier},
#include "compiler/analysis/PackTiers.def"
};

/// Straight code of this length fills a table, once.
constexpr size_t tableFillerSize = 4000;

/// As a charset's tables do, its strings would take room in every snapshot.
bool hasLongLiterals(const Method &method) {
  const ConstantPool &pool = method.holder->file().pool;
  size_t length = 0;
  forEachInstruction(method, [&](const Instruction &instruction) {
    if (instruction.opcode == Opcode::Ldc && pool.tag(instruction.index) == ConstantTag::String)
      length += pool.text(instruction.index).size();
  });
  return length > tableFillerSize;
}

Tier packTierOf(std::string_view className) {
  const PackRule *best = nullptr;
  for (const PackRule &rule : packRules)
    if (className.starts_with(rule.prefix) && (!best || rule.prefix.size() > best->prefix.size()))
      best = &rule;
  return best ? best->tier : Tier::Quick;
}

} // namespace

std::optional<Tier> chooseTier(const Method &method, ProgramKind kind) {
  if (method.isAbstract() || method.isSignaturePolymorphic)
    return std::nullopt;
  bool inPack = kind == ProgramKind::JdkPack;
  if (method.isNative())
    return Tier::Optimized;

  MethodTraits traits = traitsOf(method);
  bool hasLoop = traits.hasLoop;
  bool isInitializer = method.name == "<clinit>";
  if (isInitializer && method.holder->isInitialized())
    return std::nullopt;
  if (isInitializer || (!hasLoop && traits.size > tableFillerSize && method.argumentSlots <= 1)) {
    if (!inPack)
      return hasLoop ? Tier::Optimized : Tier::Quick;
    // To interpret even a short initializer, an executable has to unpack its whole class.
    bool isWorthCode = (hasLoop || traits.size <= tableFillerSize) && !hasLongLiterals(method);
    return isWorthCode ? std::optional(Tier::Quick) : std::nullopt;
  }
  return inPack ? packTierOf(method.holder->name) : Tier::Optimized;
}

} // namespace jaot
