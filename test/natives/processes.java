// Subprocesses start, fail and end as on `java`, and inherit no descriptor or signal mask of ours.
// RUN: %compare %s %S/Inputs/Probe.java
import java.io.*;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.*;
import java.util.*;

class Main {
  static String outputOf(Process process) throws Exception {
    process.getOutputStream().close();
    return new String(process.getInputStream().readAllBytes()) + "|"
        + new String(process.getErrorStream().readAllBytes()) + "|" + process.waitFor();
  }

  static ProcessBuilder shell(String script) {
    return new ProcessBuilder("sh", "-c", script, "sh", "", "two words");
  }

  static void start(String label, ProcessBuilder builder) {
    Probe.show(label, () -> outputOf(builder.start()));
  }

  public static void main(String[] args) throws Exception {
    start("streams", shell("echo \"$#:$1:$2\"; echo error >&2; exit 3"));
    start("merged", shell("echo out; echo error >&2").redirectErrorStream(true));
    start("inherited", shell("echo inherited").redirectOutput(Redirect.INHERIT));
    start("signalled", shell("kill -9 $$"));
    start("blocked signals", new ProcessBuilder("grep", "SigBlk", "/proc/self/status"));
    try (var open = new FileOutputStream("log")) {
      start("descriptors", new ProcessBuilder("ls", "/proc/self/fd"));
    }
    start("to a file", shell("echo one").redirectOutput(Redirect.appendTo(new File("log"))));
    start("from a file", new ProcessBuilder("cat").redirectInput(new File("log")));
    Probe.show("pipeline", () -> outputOf(ProcessBuilder.startPipeline(
        List.of(shell("echo abc"), new ProcessBuilder("tr", "a-z", "A-Z"))).getLast()));

    var clean = new ProcessBuilder("env");
    clean.environment().clear();
    clean.environment().put("PATH", "/nowhere");
    start("our PATH, its environment", clean);

    Path script = Files.writeString(Files.createDirectory(Path.of("folder")).resolve("script"), "echo $0 $1");
    start("not executable", new ProcessBuilder("folder/script"));
    script.toFile().setExecutable(true);
    start("no #! line", new ProcessBuilder("./script", "x").directory(new File("folder")));
    start("no program", new ProcessBuilder("no-such-program"));
    start("no folder", shell("true").directory(new File("missing")));

    Process sleeper = new ProcessBuilder("sleep", "60").start();
    ProcessHandle self = ProcessHandle.current();
    ProcessHandle.Info info = sleeper.info();
    Probe.show("info", () -> List.of(info.commandLine(), info.user(), info.startInstant().isPresent()));
    Probe.show("arguments", () -> info.arguments().get());
    Probe.show("family", () -> List.of(self.children().anyMatch(sleeper.toHandle()::equals),
                                       sleeper.toHandle().parent().get().equals(self), sleeper.isAlive()));
    sleeper.destroy();
    Probe.show("destroyed", () -> List.of(sleeper.onExit().get().exitValue(), sleeper.toHandle().isAlive()));
    Probe.show("no process", () -> List.of(ProcessHandle.of(-1), ProcessHandle.of(0), ProcessHandle.of(1 << 30)));
  }
}
