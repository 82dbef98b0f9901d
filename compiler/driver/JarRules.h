// Sealed packages and signed jars.
//
// `java` refuses a class that is not what was signed, or whose package already has classes from another
// sealed jar or other signers. Which of two such classes it refuses depends on the order of loading, which a
// build cannot know. So every class that could be refused is left to the JDK's own loader, which applies its
// rules at run time.
#pragma once

#include "compiler/driver/Application.h"
#include "compiler/driver/Pack.h"

namespace jaot {

/// Comes before the classes are stored. Fails if the main class would be refused.
void applyJarRules(Application &application, const Pack &pack);

} // namespace jaot
