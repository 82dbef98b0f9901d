// Decides which of the JDK's modules an executable carries. One that is left out cannot be loaded at all, so
// any doubt puts a module in.
#pragma once

#include "compiler/driver/Application.h"
#include "compiler/driver/References.h"

namespace jaot {

Names chooseJdkModules(const Invocation &invocation, const Application &application, const JdkModules &jdk,
                       const JdkReferences &references);

/// The classes outside the pack that the program leads to, through constant pools and service providers. They
/// are compiled with it. The current store has only the chosen modules.
std::vector<std::string> findJdkClassesToCompile(const Application &application, const JdkModules &jdk,
                                                 const JdkReferences &references);

} // namespace jaot
