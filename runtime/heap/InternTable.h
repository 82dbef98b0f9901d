// Interned strings. Those of the snapshot are in tables that never change; the others are held weakly.
#pragma once

namespace jaot::gc {

/// Once the interned strings are in the snapshot's heap: gives them a table there.
void freezeInternTable();

} // namespace jaot::gc
