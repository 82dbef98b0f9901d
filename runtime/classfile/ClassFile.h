// A parsed class file (JVMS 4): views into its bytes, checked for format. It knows nothing of the rest of the
// VM.
#pragma once

#include "runtime/support/FunctionRef.h"

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace jaot {

using Bytes = std::span<const uint8_t>;

constexpr uint16_t oldestMajorVersion = 45;
constexpr uint16_t newestMajorVersion = 69;

enum class ConstantTag : uint8_t {
  Unusable = 0,
  Utf8 = 1,
  Integer = 3,
  Float = 4,
  Long = 5,
  Double = 6,
  Class = 7,
  String = 8,
  FieldRef = 9,
  MethodRef = 10,
  InterfaceMethodRef = 11,
  NameAndType = 12,
  MethodHandle = 15,
  MethodType = 16,
  Dynamic = 17,
  InvokeDynamic = 18,
  Module = 19,
  Package = 20,
};

/// A field or method reference, or a dynamic constant or call site.
struct MemberRef {
  uint16_t owner; // The index of the class, or of the bootstrap method.
  std::string_view name;
  std::string_view descriptor;
};

struct MethodHandleRef {
  uint8_t kind; // JVMS table 5.4.3.5-A.
  uint16_t member;
};

/// The accessors trust the index and its tag.
class ConstantPool {
public:
  uint16_t size() const { return static_cast<uint16_t>(entries.size()); }
  ConstantTag tag(uint16_t index) const {
    return index < entries.size() && entries[index] ? static_cast<ConstantTag>(*entries[index])
                                                    : ConstantTag::Unusable;
  }

  std::string_view utf8(uint16_t index) const;
  /// The text that a Class, String, MethodType, Module or Package entry names.
  std::string_view text(uint16_t index) const;
  uint32_t bits32(uint16_t index) const; // Integer, Float
  uint64_t bits64(uint16_t index) const; // Long, Double
  MemberRef member(uint16_t index) const;
  MethodHandleRef methodHandle(uint16_t index) const;

  std::vector<const uint8_t *> entries; // Each at its tag; null where unusable.
};

/// A checked table of attributes, searched when asked.
struct Attributes {
  Bytes table; // From its count on.

  /// The first one's contents. Its data() is null if there is none.
  Bytes find(const ConstantPool &pool, std::string_view name) const;
  void forEach(const ConstantPool &pool,
               FunctionRef<void(std::string_view name, Bytes contents)> visit) const;
};

/// In an older class file an attribute of this name means nothing, and may hold anything (JVMS table 4.7-B).
uint16_t firstVersionWithAttribute(std::string_view name);

struct ExceptionHandler {
  uint16_t start;
  uint16_t end;
  uint16_t handler;
  uint16_t catchType; // Zero catches all.
};

struct Code {
  uint16_t maxStack = 0;
  uint16_t maxLocals = 0;
  Bytes bytes;
  std::vector<ExceptionHandler> handlers;
  Attributes attributes;

  /// -1 if unknown.
  int lineAt(const ConstantPool &pool, uint32_t bytecodeIndex) const;
};

struct MemberInfo {
  uint16_t access = 0;
  std::string_view name;
  std::string_view descriptor;
  Attributes attributes;
};

struct MethodInfo : MemberInfo {
  Code code; // Its bytes are empty if the method is abstract or native.
};

struct BootstrapMethod {
  uint16_t handle;
  std::vector<uint16_t> arguments;
};

/// An entry of the InnerClasses attribute. Each index may be zero but the first.
struct InnerClass {
  uint16_t inner;
  uint16_t outer;
  uint16_t simpleName;
  uint16_t access;
};

struct ClassFile {
  std::vector<uint8_t> bytes;
  uint16_t minorVersion = 0;
  uint16_t majorVersion = 0;
  ConstantPool pool;
  uint16_t access = 0;
  uint16_t thisClass = 0;
  uint16_t superClass = 0;
  std::vector<uint16_t> interfaces;
  std::vector<MemberInfo> fields;
  std::vector<MethodInfo> methods;
  std::vector<BootstrapMethod> bootstrapMethods;
  Attributes attributes;

  std::string_view name() const { return pool.text(thisClass); }
  /// Empty if unknown.
  std::string_view sourceFile() const;
  /// An attribute of the class. Its data() is null if there is none, or if this version is too old to have
  /// it.
  Bytes attribute(std::string_view attributeName) const;
  /// The indexes in NestMembers or PermittedSubclasses.
  std::vector<uint16_t> classList(std::string_view attributeName) const;
  std::vector<InnerClass> innerClasses() const;
};

/// Thrown by parseClassFile.
struct ClassFormatFailure {
  std::string message;
  std::string_view errorClass = "java/lang/ClassFormatError";
};

/// Trusted bytes, which passed once before, skip the checks that only reject. Messages use the expected
/// name until the class has given its own.
std::unique_ptr<ClassFile> parseClassFile(std::vector<uint8_t> bytes, bool trusted = false,
                                          std::string_view expectedName = {});

} // namespace jaot
