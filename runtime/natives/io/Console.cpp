#include "runtime/natives/io/SystemCalls.h"

#include <termios.h>
#include <unistd.h>

namespace jaot {
namespace {

/// One bit for each standard stream that is a terminal.
jint terminalStatus() {
  return isatty(STDIN_FILENO) | isatty(STDOUT_FILENO) << 1 | isatty(STDERR_FILENO) << 2;
}

bool setEcho(bool on) {
  termios settings;
  orRaise(tcgetattr(STDIN_FILENO, &settings));
  bool wasOn = settings.c_lflag & ECHO;
  settings.c_lflag = on ? settings.c_lflag | ECHO : settings.c_lflag & ~ECHO;
  orRaise(restarting([&] { return tcsetattr(STDIN_FILENO, TCSANOW, &settings); }));
  return wasOn;
}

} // namespace

JAOT_NATIVES("java/io/Console", native<terminalStatus>("ttyStatus"));
JAOT_NATIVES("jdk/internal/io/JdkConsoleImpl", native<setEcho>("echo"));

} // namespace jaot
