// A Spring Boot jar keeps the program in nested jars, which its launcher loads at run time, where they could
// only be interpreted. Spring Boot also supports running them from the class path, and that way they are
// compiled.
#pragma once

#include "compiler/inputs/Container.h"

namespace jaot {

/// The class path that the jar's launcher would make, for its Start-Class. Empty for any other jar.
std::vector<Container> unnestSpringBootJar(const Container &jar);

} // namespace jaot
