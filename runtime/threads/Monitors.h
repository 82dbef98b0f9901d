// Java monitors (JLS 17.1). These handle every case, the inline fast paths of threads/Thread.h included.
#pragma once

#include "runtime/heap/Object.h"

namespace jaot {

void enterMonitor(Object &object);
/// Throws IllegalMonitorStateException.
void exitMonitor(Object &object);
bool holdsMonitor(Object &object);
/// Zero waits for ever. Throws as Object.wait does.
void waitOnMonitor(Object &object, jlong milliseconds);
void notifyMonitor(Object &object, bool all);
/// As a thread ends, for monitors that JNI code entered and never left.
void exitAllMonitors();

} // namespace jaot
