// Starts subprocesses. posix_spawn can do all that the JDK keeps its jspawnhelper program for.
#include "runtime/natives/io/SystemCalls.h"

#include <array>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>
#include <vector>

namespace jaot {
namespace {

constexpr int streamCount = 3;

/// One of the child's standard streams. Closes what is left of its pipe when it goes.
struct ChildStream {
  ChildStream() = default;
  ChildStream(const ChildStream &) = delete;
  ChildStream &operator=(const ChildStream &) = delete;
  ~ChildStream() {
    if (isPipe)
      close(childEnd);
    if (parentEnd != -1)
      close(parentEnd);
  }

  /// `given` is a descriptor to hand on, or -1 for a new pipe.
  bool connect(int given, bool isInput) {
    childEnd = given;
    int ends[2];
    if (given != -1 || pipe(ends) == -1)
      return given != -1;
    isPipe = true;
    childEnd = ends[isInput ? 0 : 1];
    parentEnd = ends[isInput ? 1 : 0];
    return true;
  }

  int childEnd = -1;
  int parentEnd = -1;
  bool isPipe = false;
};

class Spawner {
public:
  Spawner(const std::array<ChildStream, streamCount> &streams, bool errorsToOutput, const char *folder)
      : folder(folder ? folder : ".") {
    posix_spawn_file_actions_init(&actions);
    for (int number = 0; number < streamCount; ++number) {
      int source = number == STDERR_FILENO && errorsToOutput ? STDOUT_FILENO : streams[number].childEnd;
      if (source != number)
        posix_spawn_file_actions_adddup2(&actions, source, number);
    }
    posix_spawn_file_actions_addclosefrom_np(&actions, streamCount);
    if (folder)
      posix_spawn_file_actions_addchdir_np(&actions, folder);

    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigaddset(&signals, SIGPIPE);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
  }
  Spawner(const Spawner &) = delete;
  Spawner &operator=(const Spawner &) = delete;
  ~Spawner() {
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
  }

  /// Returns an error number, or zero.
  int spawn(pid_t &child, std::vector<char *> arguments, char **environment) const {
    int error = posix_spawnp(&child, arguments[0], &actions, &attributes, arguments.data(), environment);
    if (error != ENOEXEC)
      return error;
    // By tradition, an executable file with no "#!" line is a shell script.
    std::string shell = "/bin/sh";
    std::string script = findOnPath(arguments[0]);
    arguments[0] = script.data();
    arguments.insert(arguments.begin(), shell.data());
    return posix_spawn(&child, shell.c_str(), &actions, &attributes, arguments.data(), environment);
  }

private:
  /// The file that posix_spawnp chose, relative to the child's folder.
  std::string findOnPath(const std::string &program) const {
    const char *variable = getenv("PATH");
    std::string path = concat(variable ? variable : "/bin:/usr/bin", ':');
    for (size_t end; !program.contains('/') && (end = path.find(':')) != std::string::npos;
         path.erase(0, end + 1)) {
      std::string file = concat(end == 0 ? "." : path.substr(0, end), '/', program);
      if (access((file[0] == '/' ? file : concat(folder, '/', file)).c_str(), X_OK) == 0)
        return file;
    }
    return program;
  }

  std::string folder;
  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
};

/// Appends the strings of a block, each of which ends in a zero, and then the null that ends a vector.
void appendBlock(std::vector<char *> &vector, std::string &block, jint count) {
  for (char *next = block.data(); count > 0; --count, next += strlen(next) + 1)
    vector.push_back(next);
  vector.push_back(nullptr);
}

std::string copyOf(ByteArray *bytes) { return bytes ? std::string(bytesOf(*bytes)) : std::string(); }

[[noreturn]] void raiseSpawnError(std::string_view what, int error) {
  raise(ioException, what, ", error: ", error, " (", strerror(error), ") ");
}

/// On return, `fds` has this process's end of each pipe, and -1 for the other streams.
jint startProcess(Object *, jint /*mechanism*/, ByteArray * /*helper*/, ByteArray *program,
                  ByteArray *argumentBlock, jint argumentCount, ByteArray *environmentBlock,
                  jint variableCount, ByteArray *folder, IntArray *fds, bool errorsToOutput) {
  std::string argumentText = copyOf(program) + copyOf(argumentBlock);
  std::string environmentText = copyOf(environmentBlock);
  std::vector<char *> arguments;
  std::vector<char *> environment;
  appendBlock(arguments, argumentText, 1 + argumentCount);
  appendBlock(environment, environmentText, variableCount);

  std::array<ChildStream, streamCount> streams;
  for (int number = 0; number < streamCount; ++number)
    if (!streams[number].connect(fds->data()[number], number == STDIN_FILENO))
      raiseSpawnError("Bad file descriptor", errno);

  Spawner spawner(streams, errorsToOutput, folder ? bytesOf(*folder).data() : nullptr);
  pid_t child = 0;
  char **variables = environmentBlock ? environment.data() : environ;
  if (int error = blocking([&] { return spawner.spawn(child, arguments, variables); }))
    raiseSpawnError("Exec failed", error);
  for (int number = 0; number < streamCount; ++number)
    fds->data()[number] = std::exchange(streams[number].parentEnd, -1);
  return child;
}

/// If our parent left SIGCHLD ignored, children would vanish together with their exit status.
void keepExitStatuses() {
  struct sigaction action{};
  action.sa_handler = SIG_DFL;
  action.sa_flags = SA_NOCLDSTOP | SA_RESTART;
  sigaction(SIGCHLD, &action, nullptr);
}

} // namespace

JAOT_NATIVES("java/lang/ProcessImpl", native<keepExitStatuses>("init"), native<startProcess>("forkAndExec"));

} // namespace jaot
