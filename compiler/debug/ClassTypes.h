// The DWARF definition of every loaded class, written once for the whole program.
//
//   struct 'a.B'       its fields, inherited ones too, after `class`, which names the object's real class
//   struct 'int[]'     `length` and `data`
//   'a.B'              a variable that gathers the static fields
//   struct 'narrow a.B'  what a field's 32-bit reference points to: the same, at the shifted address
#pragma once

#include "compiler/debug/DwarfWriter.h"

namespace jaot::debug {

/// The heap is frozen by now, so static fields have their final addresses.
void describeClasses(DwarfWriter &writer);

} // namespace jaot::debug
