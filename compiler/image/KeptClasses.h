// Classes that were generated at build time are in no store, so the snapshot has their class files.
#pragma once

namespace jaot {

/// Compresses each that is new into Class::keptBytes, against the current store's dictionary. This comes
/// after the last class is defined, and before the snapshot is detached.
void keepGeneratedClasses();

} // namespace jaot
