"""Edits a program of many classes at random. Each rebuild must give a cold build's bytes, from few new units.

usage: random_edits.py SEED JAVAC JAOT
"""
import os
import random
import shlex
import subprocess
import sys
from pathlib import Path

CLASS_COUNT = 60
EDITS = [
    "int extra{n};",
    "static int helper{n}(int x) {{ return x + {n}; }}",
    "int virtual{n}() {{ return {n}; }}",
    "static Runnable task{n}() {{ return () -> System.out.println({n}); }}",
    'static String label{n}(int x) {{ return "label {n} of " + x; }}',
    "static final int[] TABLE{n} = {{{n}, 2, 3}};",
    "static class Inner{n} extends C{own} {{ int step(int x) {{ return {n}; }} }}",
]


def source(additions: list[list[str]]) -> str:
    classes = []
    for own, members in enumerate(additions):
        rest = f"C{own + 1}.INSTANCE.step(x)" if own + 1 < CLASS_COUNT and own % 5 != 4 else "x"
        classes.append(f"""class C{own} {{
  {" ".join(members)}
  static final C{own} INSTANCE = new C{own}();
  static final String NAME = "class {own}".intern();
  int weight = {own};
  int step(int x) {{ {"x = x * 31 + (x >>> 7) ^ weight;" * 12} return NAME.length() + {rest}; }}
}}""")
    calls = " + ".join(f"C{own}.INSTANCE.step(args.length)" for own in range(0, CLASS_COUNT, 5))
    main = f"class Main {{ public static void main(String[] args) {{ System.out.println({calls}); }} }}"
    return "\n".join([*classes, main])


def build(jaot: list[str], cache: str, output: str) -> bytes:
    environment = {**os.environ, "XDG_CACHE_HOME": os.path.abspath(cache)}
    subprocess.run([*jaot, "-cp", "classes", "Main", "-o", output], env=environment, check=True)
    return Path(output).read_bytes()


def written_entries() -> set[tuple[str, int]]:
    return {(entry.name, entry.stat().st_mtime_ns) for entry in Path("cache/jaot").glob("llvmcache-*")}


def main() -> None:
    generator = random.Random(int(sys.argv[1]))
    javac, jaot = map(shlex.split, sys.argv[2:4])
    additions: list[list[str]] = [[] for _ in range(CLASS_COUNT)]
    counts = []
    for number, edit in enumerate(["", *generator.sample(EDITS, 4)]):
        own = generator.randrange(CLASS_COUNT)
        additions[own].append(edit.format(n=number, own=own))
        Path("Main.java").write_text(source(additions))
        subprocess.run([*javac, "-d", "classes", "Main.java"], check=True)
        before = written_entries()
        warm = build(jaot, "cache", "warm")
        counts.append(len(written_entries() - before))
        assert number == 0 or warm == build(jaot, os.devnull, "cold"), f"stale after adding {edit} to C{own}"
    first, *later = counts
    assert sum(later) < first * len(later) / 2, f"entries written by each build: {counts}"


if __name__ == "__main__":
    main()
