// Boot classes and members that C++ names. Declare one as a constinit global; it is looked up at its first
// use, and a name that the JDK does not have is fatal.
#pragma once

#include "runtime/loader/Class.h"

namespace jaot {

class KnownClass {
public:
  constexpr explicit KnownClass(const char *name) : name(name) {}

  /// Loaded, but perhaps not initialized.
  Class &get() const {
    Class *known = cached.load(std::memory_order_acquire);
    return known ? *known : lookUp();
  }

private:
  Class &lookUp() const;

  const char *name;
  mutable std::atomic<Class *> cached = nullptr;
};

class KnownFieldBase {
public:
  constexpr KnownFieldBase(const char *className, const char *name) : className(className), name(name) {}

  Field &field() const {
    Field *known = cached.load(std::memory_order_acquire);
    return known ? *known : lookUp();
  }

private:
  Field &lookUp() const;

  const char *className;
  const char *name;
  mutable std::atomic<Field *> cached = nullptr;
};

template <class T>
class KnownField : public KnownFieldBase {
public:
  using KnownFieldBase::KnownFieldBase;

  T get(Object &object) const { return object.load<T>(field().offset); }
  void set(Object &object, T value) const { object.store<T>(field().offset, value); }
  // These do not initialize the class.
  T getStatic() const { return get(*field().staticBase()); }
  void setStatic(T value) const { set(*field().staticBase(), value); }
};

class KnownMethod {
public:
  /// The descriptor may be left out if the name is not overloaded.
  constexpr KnownMethod(const char *className, const char *name, const char *descriptor = "")
      : className(className), name(name), descriptor(descriptor) {}

  Method &get() const {
    Method *known = cached.load(std::memory_order_acquire);
    return known ? *known : lookUp();
  }

private:
  Method &lookUp() const;

  const char *className;
  const char *name;
  const char *descriptor;
  mutable std::atomic<Method *> cached = nullptr;
};

} // namespace jaot
