// jdk.internal.misc.Unsafe's accessors, whose names say what they do: operation, type, memory order.
//
// An access has no alias tag, so it may touch any field. A null base makes the offset an absolute address.
#include "compiler/frontend/Expansion.h"
#include "compiler/passes/Intrinsics.h"

namespace jaot::ir {
namespace {

enum class Operation : uint8_t { Get, Put, CompareAndSet, CompareAndExchange, GetAndAdd, GetAndSet };

struct Accessor {
  Operation operation;
  Type type;
  AtomicOrdering order;
};

template <class T, size_t Count>
std::optional<T> consume(StringRef &name, const std::pair<const char *, T> (&words)[Count]) {
  for (auto [word, meaning] : words)
    if (name.consume_front(word))
      return meaning;
  return std::nullopt;
}

std::optional<Accessor> parseAccessor(const Method &method) {
  using enum Operation;
  constexpr std::pair<const char *, Operation> operations[] = {{"getAndAdd", GetAndAdd},
                                                               {"getAndSet", GetAndSet},
                                                               {"get", Get},
                                                               {"put", Put},
                                                               {"compareAndSet", CompareAndSet},
                                                               {"weakCompareAndSet", CompareAndSet},
                                                               {"compareAndExchange", CompareAndExchange}};
  constexpr std::pair<const char *, Type> types[] = {
      {"Boolean", Type::Boolean}, {"Byte", Type::Byte},     {"Char", Type::Char},
      {"Short", Type::Short},     {"Int", Type::Int},       {"Long", Type::Long},
      {"Float", Type::Float},     {"Double", Type::Double}, {"Reference", Type::Reference}};
  constexpr std::pair<const char *, AtomicOrdering> orders[] = {
      {"Volatile", AtomicOrdering::SequentiallyConsistent},
      {"Acquire", AtomicOrdering::Acquire},
      {"Release", AtomicOrdering::Release},
      {"Opaque", AtomicOrdering::Monotonic},
      {"Plain", AtomicOrdering::Monotonic}};

  StringRef name = method.name.view();
  std::optional<Operation> operation = consume(name, operations);
  std::optional<Type> type = consume(name, types);
  name.consume_front("Unaligned");
  AtomicOrdering order = consume(name, orders).value_or(AtomicOrdering::NotAtomic);
  if (!operation || !type || !name.empty() || !method.argumentTypes().starts_with("LLJ"))
    return std::nullopt;

  size_t values = operation == Get                                                ? 0
                  : operation == CompareAndSet || operation == CompareAndExchange ? 2
                                                                                  : 1;
  bool isUpdate = operation != Get && operation != Put;
  // The others are written in Java, on top of these.
  if (method.argumentTypes().size() != 3 + values ||
      (isUpdate && (type == Type::Float || type == Type::Double || type == Type::Boolean)))
    return std::nullopt;
  return Accessor{*operation, *type, order};
}

std::optional<AtomicOrdering> parseFence(const Method &method) {
  if (method.name == "fullFence")
    return AtomicOrdering::SequentiallyConsistent;
  if (method.name == "loadFence")
    return AtomicOrdering::Acquire;
  if (method.name == "storeFence" || method.name == "storeStoreFence")
    return AtomicOrdering::Release;
  return std::nullopt;
}

} // namespace

bool isUnsafeIntrinsic(const Method &method) {
  return method.holder->name == "jdk/internal/misc/Unsafe" && method.holder->isJdk() &&
         (parseAccessor(method) || parseFence(method));
}

Value *expandUnsafeIntrinsic(Expansion &builder, const Method &method) {
  std::optional<Accessor> accessor = parseAccessor(method);
  if (!accessor)
    return builder.CreateFence(parseFence(method).value_or(AtomicOrdering::SequentiallyConsistent));

  auto [operation, type, order] = *accessor;
  Value *address = builder.CreatePtrAdd(builder.argument(1), builder.argument(2));
  bool isPlainPrimitive = order == AtomicOrdering::NotAtomic && type != Type::Reference;
  constexpr auto strongest = AtomicOrdering::SequentiallyConsistent; // All locked instructions are.
  switch (operation) {
  case Operation::Get: {
    Value *value =
        isPlainPrimitive
            ? builder.widen(builder.CreateAlignedLoad(builder.unit.storageType(type), address, Align(1)),
                            type)
            : builder.load(address, type, nullptr, order);
    return type == Type::Boolean ? builder.CreateZExt(builder.CreateIsNotNull(value), builder.getInt32Ty())
                                 : value;
  }
  case Operation::Put:
    if (isPlainPrimitive)
      builder.CreateAlignedStore(builder.narrow(builder.argument(3), type), address, Align(1));
    else
      builder.store(builder.argument(3), address, type, nullptr, order);
    return nullptr;
  case Operation::CompareAndSet:
  case Operation::CompareAndExchange: {
    Value *expected = builder.narrow(builder.argument(3), type);
    Value *outcome = builder.CreateAtomicCmpXchg(address, expected, builder.narrow(builder.argument(4), type),
                                                 {}, strongest, strongest);
    if (operation == Operation::CompareAndSet)
      return builder.CreateZExt(builder.CreateExtractValue(outcome, 1), builder.getInt32Ty());
    return builder.widen(builder.CreateExtractValue(outcome, 0), type);
  }
  case Operation::GetAndAdd:
  case Operation::GetAndSet:
    return builder.widen(
        builder.CreateAtomicRMW(operation == Operation::GetAndAdd ? AtomicRMWInst::Add : AtomicRMWInst::Xchg,
                                address, builder.narrow(builder.argument(3), type), {}, strongest),
        type);
  }
  llvm_unreachable("every operation is handled");
}

} // namespace jaot::ir
