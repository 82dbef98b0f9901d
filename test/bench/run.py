#!/usr/bin/env python3
"""Times each program of test/bench/warmed on HotSpot and through jaot, with and without a profile."""

import argparse
import os
import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

SOURCES = Path(__file__).parent / "warmed"
COLUMNS = {"no profile": "#7aa6d6", "profile": "#1f4e85"}
Ratios = dict[str, list[float]]


def steady_time(command: list[str], checksums: set[str]) -> int:
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    checksums.add(result.stdout)
    return int(re.findall(r"steady_us=(\d+)", result.stderr)[-1])


def measure(name: str, build: Path, jdk: Path, work: Path, runs: int) -> list[float]:
    """jaot's times over HotSpot's. The profile comes from another seed than the one that is timed."""
    def compile_as(output: str, *flags: str) -> list[str]:
        subprocess.run([build / "bin/jaot", *flags, "-cp", work / name, name, "-o", work / output], check=True)
        return [str(work / output)]

    sources = [SOURCES / f"{name}.java", SOURCES / "Timer.java"]
    subprocess.run([jdk / "bin/javac", "-d", work / name, *sources], check=True)
    profile = work / "profile"
    subprocess.run([*compile_as("counting", "--profile-generate"), "2"],
                   env=os.environ | {"JAOT_PROFILE": str(profile)}, capture_output=True, check=True)
    commands = [[str(jdk / "bin/java"), "-cp", str(work / name), name], compile_as("plain"),
                compile_as("profiled", f"--profile-use={profile}")]
    checksums: set[str] = set()
    rounds = [[steady_time(command, checksums) for command in commands] for _ in range(runs)]
    if len(checksums) > 1:
        sys.exit(f"{name}: the results differ: {sorted(checksums)}")
    hotspot, *ours = (statistics.median(times) for times in zip(*rounds))
    return [time / hotspot for time in ours]


def draw_chart(ratios: Ratios) -> str:
    left, top, row, unit = 130, 34, 26, 300
    bottom = top + row * len(ratios)
    width = left + 60 + round(unit * max(1.5, *(max(pair) for pair in ratios.values())))
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{bottom + 26}" '
             'font-family="sans-serif" font-size="12">', '<rect width="100%" height="100%" fill="white"/>']
    for column, (label, colour) in enumerate(COLUMNS.items()):
        parts.append(f'<rect x="{left + 110 * column}" y="10" width="12" height="12" fill="{colour}"/>'
                     f'<text x="{left + 110 * column + 17}" y="20">{label}</text>')
    for index, (name, pair) in enumerate(ratios.items()):
        y = top + row * index
        parts.append(f'<text x="{left - 8}" y="{y + 15}" text-anchor="end">{name}</text>')
        for column, (ratio, colour) in enumerate(zip(pair, COLUMNS.values())):
            parts.append(f'<rect x="{left}" y="{y + 11 * column}" width="{ratio * unit:.0f}" height="10" '
                         f'fill="{colour}"/><text x="{left + ratio * unit + 4:.0f}" y="{y + 11 * column + 9}" '
                         f'font-size="10">{ratio:.2f}</text>')
    parts.append(f'<path d="M{left + unit} {top - 4}V{bottom + 4}" stroke="#c33"/><text x="{left + unit}" '
                 f'y="{bottom + 18}" text-anchor="middle">warmed HotSpot; shorter is faster</text></svg>')
    return "\n".join(parts) + "\n"


def main() -> None:
    known = sorted(path.stem for path in SOURCES.glob("*.java") if path.stem != "Timer")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=known, metavar="NAME", help=", ".join(known))
    parser.add_argument("--build", type=Path, default=Path(__file__).parents[2] / "build")
    parser.add_argument("--runs", type=int, default=3, help="runs of each side, in turn; the median counts")
    parser.add_argument("--chart", type=Path, help="also draw the ratios, as SVG")
    options = parser.parse_args()
    if unknown := set(options.names) - set(known):
        parser.error(f"there is no benchmark {min(unknown)}")
    settings = (options.build / "CMakeCache.txt").read_text()
    jdk = Path(re.findall(r"^JAOT_JDK:\w+=(.*)", settings, re.MULTILINE)[0])

    def report(name: str, pair: list[float]) -> None:
        ratios[name] = pair
        print(f"{name:<18}" + "".join(f"{ratio:>12.2f}" for ratio in pair), flush=True)

    print(f"{'Time over HotSpot':<18}" + "".join(f"{label:>12}" for label in COLUMNS))
    ratios: Ratios = {}
    with tempfile.TemporaryDirectory() as work:
        for name in options.names:
            report(name, measure(name, options.build, jdk, Path(work), options.runs))
    report("Geometric mean", [statistics.geometric_mean(column) for column in zip(*ratios.values())])
    if options.chart:
        options.chart.write_text(draw_chart(ratios))


if __name__ == "__main__":
    main()
