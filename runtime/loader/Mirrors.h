// The java.lang.Class object of each class.
#pragma once

#include "runtime/loader/Class.h"

namespace jaot {

Class &classOf(Mirror &mirror);

} // namespace jaot
