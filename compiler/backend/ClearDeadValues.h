// The collector scans frames conservatively, so a dead register or spill slot can keep an object alive. That
// is harmless except where a program counts on the object's death: when it asks for a collection, and when it
// has caught an OutOfMemoryError. At those places this pass zeroes whatever is dead.
#pragma once

namespace llvm {
class TargetPassConfig;
} // namespace llvm

namespace jaot::ir {

/// Comes before the machine passes are added.
void scheduleClearingOfDeadValues(llvm::TargetPassConfig &config);

} // namespace jaot::ir
