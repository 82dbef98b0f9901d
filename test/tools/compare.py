"""Checks that a program prints what it prints on `java`, and exits as it does, on both of jaot's engines.

    // RUN: %compare %s
    // RUN: %compare %s --options='-Xmx32m -ea' --stderr -- first-argument

Each executable runs twice, the second time with the collector under stress.
Each run starts in an empty folder. The executables stay in the work folder as `compiled` and `interpreted`,
beside `classes` and `expected`. What javac and java gave is kept for as long as their inputs stay the same.
"""

import argparse
import difflib
import hashlib
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

ENGINES = {"compiled": [], "interpreted": ["--interpret-all"]}
STRESS = "-Xgc-stress -Xverify-heap"
JDK = Path(os.environ["JAOT_JDK"])


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", nargs="+", type=Path, help="sources, and jars or folders for the class path")
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--main", default="Main")
    parser.add_argument("--options", type=shlex.split, default=[], help="VM options for java and for jaot")
    parser.add_argument("--run-options", default="", help="JAOT_OPTIONS, such as -Xgc-stress=100")
    parser.add_argument("--no-stress", action="store_true", help="for a program that counts collections")
    parser.add_argument("--jaot-flags", type=shlex.split, default=[])
    parser.add_argument("--javac-flags", type=shlex.split, default=[])
    parser.add_argument("--engine", choices=ENGINES, help="only this one")
    parser.add_argument("--train", type=shlex.split, help="use a profile from a run with these arguments")
    parser.add_argument("--stderr", action="store_true", help="compare standard error too")
    parser.add_argument("--timeout", type=float, default=120)
    words = sys.argv[1:]
    end = words.index("--") if "--" in words else len(words)
    options = parser.parse_intermixed_args(words[:end])
    options.arguments = words[end + 1:]
    options.sources = [path for path in options.inputs if path.suffix == ".java"]
    libraries = [path.resolve() for path in options.inputs if path.suffix != ".java"]
    options.class_path = ":".join(map(str, [options.work / "classes", *libraries]))
    return options


def remake(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def run_tool(*words: object) -> None:
    if subprocess.run(list(map(str, words))).returncode != 0:
        sys.exit(f"failed: {shlex.join(map(str, words))}")


def observe(options: argparse.Namespace, *command: object, stress: str = "") -> tuple[str, str]:
    """Returns what is compared, and standard error."""
    done = subprocess.run([*map(str, command), *options.arguments], cwd=remake(options.work / "cwd"),
                          env=os.environ | {"JAOT_OPTIONS": f"{stress} {options.run_options}".strip()},
                          stdin=subprocess.DEVNULL, capture_output=True, timeout=options.timeout)
    output, errors = (stream.decode(errors="backslashreplace") for stream in (done.stdout, done.stderr))
    compared_errors = f"[standard error]\n{errors}" if options.stderr else ""
    return f"{output}{compared_errors}[exit status {done.returncode}]\n", errors


def fingerprint(options: argparse.Namespace) -> str:
    digest = hashlib.sha256(repr(sys.argv).encode())
    for path in [Path(__file__), JDK / "release", *options.inputs]:
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if file.is_file():
                digest.update(bytes(file) + file.read_bytes())
    return digest.hexdigest()


def expected_of_java(options: argparse.Namespace) -> str:
    expected, stamp, key = options.work / "expected", options.work / "fingerprint", fingerprint(options)
    if not stamp.exists() or stamp.read_text() != key:
        classes = remake(remake(options.work) / "classes")
        if options.sources:
            run_tool(JDK / "bin/javac", "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-proc:none",
                     *options.javac_flags, "-cp", options.class_path, "-d", classes, *options.sources)
        result, errors = observe(options, JDK / "bin/java", *options.options, "-cp", options.class_path,
                                 options.main)
        if errors.startswith("Error: "):
            sys.exit(f"java could not start the program:\n{errors}")
        expected.write_bytes(result.encode())
        stamp.write_text(key)
    return str(expected.read_bytes().decode())


def agrees(options: argparse.Namespace, engine: str, expected: str) -> bool:
    executable = options.work / engine
    flags: list[str] = ENGINES[engine] + options.options + options.jaot_flags
    build = [os.environ["JAOT"], "-cp", options.class_path, options.main, "-o", executable, *flags]
    if options.train is not None:
        profile = options.work / "profile"
        run_tool(*build, "--profile-generate")
        subprocess.run([executable, *options.train], env=os.environ | {"JAOT_PROFILE": str(profile)},
                       stdout=subprocess.DEVNULL, timeout=options.timeout)
        build.append(f"--profile-use={profile}")
    run_tool(*build)
    for stress in [""] if options.no_stress else ["", STRESS]:
        actual, errors = observe(options, executable, stress=stress)
        if actual != expected:
            sys.stderr.writelines(difflib.unified_diff(expected.splitlines(True), actual.splitlines(True),
                                                       "java", f"{engine} {stress}"))
            sys.stderr.write(errors)
            return False
    return True


def main() -> int:
    options = parse_options()
    expected = expected_of_java(options)
    results = [agrees(options, engine, expected) for engine in ENGINES if options.engine in (None, engine)]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
