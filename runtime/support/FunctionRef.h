// A borrowed callable, for callbacks that do not outlive the call that takes them.
#pragma once

#include <type_traits>
#include <utility>

namespace jaot {

template <class Signature>
class FunctionRef;

template <class Result, class... Parameters>
class FunctionRef<Result(Parameters...)> {
public:
  template <class Callable>
    requires(!std::is_same_v<std::remove_cvref_t<Callable>, FunctionRef> &&
             std::is_invocable_r_v<Result, Callable, Parameters...>)
  FunctionRef(Callable &&target)
      : callable(const_cast<void *>(static_cast<const void *>(&target))),
        trampoline([](void *erased, Parameters... arguments) -> Result {
          return (*static_cast<std::remove_reference_t<Callable> *>(erased))(
              std::forward<Parameters>(arguments)...);
        }) {}

  Result operator()(Parameters... arguments) const {
    return trampoline(callable, std::forward<Parameters>(arguments)...);
  }

private:
  void *callable;
  Result (*trampoline)(void *, Parameters...);
};

} // namespace jaot
