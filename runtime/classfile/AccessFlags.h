// JVMS tables 4.1-B, 4.5-A and 4.6-A.
#pragma once

#include <cstdint>

namespace jaot {

struct Access {
  enum Flag : uint16_t {
    Public = 0x0001,
    Private = 0x0002,
    Protected = 0x0004,
    Static = 0x0008,
    Final = 0x0010,
    Super = 0x0020,
    Synchronized = 0x0020,
    Volatile = 0x0040,
    Bridge = 0x0040,
    Transient = 0x0080,
    Varargs = 0x0080,
    Native = 0x0100,
    Interface = 0x0200,
    Abstract = 0x0400,
    Strict = 0x0800,
    Synthetic = 0x1000,
    Annotation = 0x2000,
    Enum = 0x4000,
    Module = 0x8000,
  };
};

} // namespace jaot
