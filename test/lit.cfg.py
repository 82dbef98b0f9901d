"""The lit suite. Run it, or any part of it, with build/bin/jaot-lit."""

import os
import shutil
import subprocess
import sys
from typing import Any

import lit.formats  # type: ignore[import]

config: Any = globals()["config"]
lit_config: Any = globals()["lit_config"]
if "site_config" not in lit_config.params:
    lit_config.fatal("run the tests with build/bin/jaot-lit")
lit_config.load_config(config, lit_config.params["site_config"])

config.name = "jaot"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".java", ".test"]
config.excludes = ["Inputs", "bench", "tools", "unit"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = f"{config.build_folder}/test/run"

jaot = f"{config.build_folder}/bin/jaot"
config.environment.update(
    PATH=f"{config.llvm_tools}:{config.environment['PATH']}",
    LC_ALL="C.UTF-8",
    XDG_CACHE_HOME=f"{config.build_folder}/test/cache",
    JAOT=jaot,
    JAOT_JDK=config.jdk,
)

quick_start = "-J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1"
# A name that begins another comes after it.
config.substitutions += [
    ("%jaot", jaot),
    ("%javac", f"{config.jdk}/bin/javac {quick_start} -proc:none"),
    ("%java", f"{config.jdk}/bin/java -XX:+UseSerialGC"),
    ("%jar", f"{config.jdk}/bin/jar {quick_start}"),
    ("%jdk", config.jdk),
    ("%compare", f"{sys.executable} {config.test_source_root}/tools/compare.py --work %t.compare"),
    ("%cc", f"{config.c_compiler} -I{config.jdk}/include -I{config.jdk}/include/linux"),
    ("%cmake", config.cmake),
    ("%cpack", os.path.join(os.path.dirname(config.cmake), "cpack")),
    ("%build", config.build_folder),
    ("%python", sys.executable),
]

if config.pack != "none":
    config.available_features.add("compiled-jdk")
if os.geteuid() == 0:
    config.available_features.add("root")
if shutil.which("gdb"):
    config.available_features.add("gdb")
if shutil.which("mvn") and os.path.isdir("/usr/share/maven-repo/org/codehaus/mojo/exec-maven-plugin"):
    config.available_features.add("maven")
if shutil.which("gradle"):
    config.available_features.add("gradle")
if subprocess.run("unshare --mount true", shell=True, capture_output=True).returncode == 0:
    config.available_features.add("mounts")
