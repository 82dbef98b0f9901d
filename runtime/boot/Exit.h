#pragma once

namespace jaot {

/// Stops every other thread, prints what -Xstats asks for, and ends the process. Runs no shutdown hook.
[[noreturn]] void exitVm(int status);

} // namespace jaot
