#pragma once

namespace jaot {

/// False while loadCoreClasses is still loading what a mirror is made of. It makes the missing mirrors
/// itself.
bool canCreateMirrors();

} // namespace jaot
