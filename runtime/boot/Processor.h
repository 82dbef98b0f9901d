// Compiled code may use any instruction of the processor that it was built for.
#pragma once

namespace jaot {

/// 1 to 4, for x86-64 to x86-64-v4.
unsigned processorLevel();

} // namespace jaot
