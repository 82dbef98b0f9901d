// What the interpreter adds to a profile: its counts, and the hot classes that were defined at run time.
#pragma once

#include "runtime/profile/ProfileFormat.h"

namespace jaot {

/// One of its methods has got hot. The class stays loaded from now on, so that it is there at exit.
void keepForProfile(Class &klass);

/// At exit, with the world stopped.
void addInterpretedCounts(RecordedProfile &profile, const ProfileNames &names);

} // namespace jaot
