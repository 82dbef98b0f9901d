"""Prints a random Java program whose output depends on every statement in it.

Usage: random_program.py SEED [METHODS]

The programs lean on what jaot's optimizer changes: checks in loops, objects that escape on some paths only,
guarded calls, handlers, locks, boxes and streams. Each one ends, and none depends on identity hashes or timing.
With an argument, a program repeats a few of its inputs, which gives a lopsided profile. Those of odd seeds
could define classes, so their calls need guards.
"""

import random
import sys
from collections.abc import Callable

PRELUDE = """\
import java.util.*;
import java.util.function.*;
import java.util.stream.IntStream;

public class Main {
  static class Cell implements Cloneable {
    int count; long total; double ratio; Cell next;
    Cell(int count, long total) { this.count = count; this.total = total; }
    int step(int by) { return count += by; }
    synchronized long drain() { long was = total; total = count; return was; }
    Cell copy() { try { return (Cell) clone(); } catch (CloneNotSupportedException e) { return null; } }
  }
  static class Twice extends Cell {
    Twice(int count) { super(count, 2); }
    int step(int by) { return count += 2 * by; }
  }
  static final class Picky extends Cell {
    Picky(int count) { super(count, 3); }
    int step(int by) { if ((by & 7) == 0) throw new IllegalStateException(); return by / count; }
  }
  record Pair(int left, Cell right) {}
  static class Late { static int value = (int) (trace % 97); }
  static class Later { static int value = (int) (trace++ % 89); static { kept.count++; } }
  enum Side { LEFT, RIGHT, BOTH }

  static Cell kept = new Cell(1, 1);
  static long trace;
  static void note(long value) { trace = trace * 1000003 + value; }
  static void note(Throwable t) {
    note(t.getClass().getName().hashCode());
    for (StackTraceElement frame : t.getStackTrace()) note(frame.getLineNumber());
  }
  static void note(Cell c) { note(c == null ? -1 : c.count ^ c.total ^ Double.doubleToLongBits(c.ratio)); }
  static int apply(IntUnaryOperator f, int x) { return f.applyAsInt(x); }
"""

INTS = ["a", "b", "c"]
LONGS = ["p", "q"]
CELLS = ["u", "v"]
EDGES = ["0", "1", "-1", "2", "3", "7", "31", "32", "255", "Integer.MIN_VALUE", "Integer.MAX_VALUE"]
SOURCES = ["list.stream().mapToInt(z -> z)", "Arrays.stream(ints)", "IntStream.range(0, c & 7)"]
STAGES = [".map(z -> z * 3 + 1)", ".filter(z -> z % 3 != 0)", ".limit(5)", ".skip(1)", ".sorted()",
          ".distinct()", ".boxed().mapToInt(z -> z ^ 5)"]


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.names = 0
        self.counters: list[str] = []
        self.method = 0

    def pick(self, *makers: Callable[[], str]) -> str:
        return self.random.choice(makers)()

    def one_of(self, *words: str) -> str:
        return self.random.choice(words)

    def fresh(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def index(self, array: str) -> str:
        if self.counters and self.random.random() < 0.7:
            return self.random.choice(self.counters) + self.one_of("", "", "", " + 1", " - 1", " * 2")
        return self.pick(lambda: f"({self.int_(1)} & 15)", lambda: f"({self.int_(1)} >>> 1) % {array}.length")

    def int_(self, depth: int) -> str:
        if depth == 0:
            return self.one_of(*INTS, *INTS, *self.counters, self.one_of(*EDGES))
        inner = depth - 1
        return self.pick(
            lambda: self.int_(0),
            lambda: f"({self.int_(inner)} {self.one_of('+', '-', '*', '&', '|', '^')} {self.int_(inner)})",
            lambda: f"({self.int_(inner)} {self.one_of('<<', '>>', '>>>', '+', '/', '%')} {self.int_(inner)})",
            lambda: f"({self.one_of('byte', 'short', 'char', 'int')}) {self.long(inner)}",
            lambda: f"(int) {self.double(inner)}",
            lambda: f"({self.test(inner)} ? {self.int_(inner)} : {self.int_(inner)})",
            lambda: f"ints[{self.index('ints')}]",
            lambda: f"bytes[{self.index('bytes')}]",
            lambda: f"{self.cell(inner)}.count",
            lambda: f"{self.cell(inner)}.step({self.int_(inner)})",
            lambda: f"Math.{self.one_of('min', 'max', 'addExact')}({self.int_(inner)}, {self.int_(inner)})",
            lambda: f"Integer.{self.one_of('bitCount', 'numberOfLeadingZeros', 'reverse')}({self.int_(inner)})",
            lambda: f"(int) (Integer) (Object) (int) {self.int_(inner)}",
            lambda: f"new Pair({self.int_(inner)}, {self.cell(inner)}).left()",
            lambda: f"apply(z -> z * {self.one_of(*EDGES)} + Late.value, {self.int_(inner)})",
            lambda: f"({self.test(0)} ? Later.value++ : Side.values()[{self.int_(0)} & 3].ordinal())",
        )

    def long(self, depth: int) -> str:
        if depth == 0:
            return self.one_of(*LONGS, *LONGS, "Long.MIN_VALUE", "-1L")
        inner = depth - 1
        return self.pick(
            lambda: f"({self.long(inner)} {self.one_of('+', '-', '*', '^', '/', '%')} {self.long(inner)})",
            lambda: f"({self.long(inner)} {self.one_of('<<', '>>', '>>>', '+')} {self.int_(inner)})",
            lambda: f"(long) {self.double(inner)}",
            lambda: f"{self.cell(inner)}.{self.one_of('total', 'drain()')}",
        )

    def double(self, depth: int) -> str:
        if depth == 0:
            return self.one_of("x", "x", "x", "(double) a", "0.0", "-0.0", "Double.NaN", "1e30")
        inner = depth - 1
        return self.pick(
            lambda: f"({self.double(inner)} {self.one_of('+', '-', '*', '/', '%')} {self.double(inner)})",
            lambda: f"Math.{self.one_of('min', 'max')}({self.double(inner)}, {self.double(inner)})",
            lambda: f"(double) (float) {self.long(inner)}",
            lambda: f"{self.cell(inner)}.ratio",
        )

    def cell(self, depth: int) -> str:
        if depth == 0:
            return self.one_of(*CELLS, *CELLS, "kept")
        inner = depth - 1
        return self.pick(
            lambda: self.cell(0),
            lambda: self.cell(0),
            lambda: f"new Cell({self.int_(inner)}, {self.long(inner)})",
            lambda: f"((Cell) new {self.one_of('Twice', 'Picky')}({self.int_(inner)}))",
            lambda: f"({self.test(inner)} ? {self.cell(inner)} : {self.cell(inner)})",
            lambda: f"new Pair(a, {self.cell(inner)}).right()",
            lambda: f"cells[{self.int_(0)} & 3]",
            lambda: f"{self.cell(inner)}.copy()",
            lambda: f"Optional.ofNullable({self.cell(inner)}).filter(z -> z.count % 3 != 0)"
                    f"{self.one_of('', '.map(z -> z.next)')}.orElse({self.cell(0)})",
        )

    def test(self, depth: int) -> str:
        order = self.one_of("<", "<=", "==", "!=", ">", ">=")
        return self.pick(
            lambda: f"{self.int_(depth)} {order} {self.int_(depth)}",
            lambda: f"({self.int_(depth)} & 3) == 0",
            lambda: f"{self.long(depth)} {order} {self.long(depth)}",
            lambda: f"!({self.double(depth)} {order} {self.double(depth)})",
            lambda: f"{self.cell(depth)} == {self.one_of('null', 'u', 'v', 'kept')}",
            lambda: f"{self.cell(depth)} instanceof Twice",
        )

    def simple(self) -> str:
        return self.pick(
            lambda: f"{self.one_of(*INTS)} {self.one_of('=', '+=', '^=')} {self.int_(2)};",
            lambda: f"{self.one_of(*INTS)} += {self.int_(1)};",
            lambda: f"{self.one_of(*LONGS)} {self.one_of('=', '+=')} {self.long(2)};",
            lambda: f"x = {self.double(2)};",
            lambda: f"ints[{self.index('ints')}] {self.one_of('=', '+=')} {self.int_(1)};",
            lambda: f"bytes[{self.index('bytes')}] = (byte) {self.int_(1)};",
            lambda: f"{self.one_of(*CELLS)} = {self.cell(2)};",
            lambda: f"{self.one_of(*CELLS)} = new Cell({self.int_(0)}, {self.long(0)});",
            lambda: f"{self.cell(0)}.{self.one_of('count', 'total', 'ratio')} += {self.int_(1)};",
            lambda: f"{self.cell(0)}.next = {self.cell(1)};",
            lambda: f"if ({self.test(0)}) {self.one_of('kept', 'cells[a & 3]')} = {self.cell(0)};",
            lambda: f"if ({self.test(0)} && {self.test(0)}) throw new IllegalArgumentException();",
            lambda: f"note({self.cell(0)}{self.one_of('', '.next')});",
            lambda: f"System.arraycopy(ints, {self.int_(0)} & 15, ints, {self.int_(0)} "
                    f"& 7, {self.int_(0)} & 15);",
            self.call,
            self.linked,
            self.stream,
        )

    def linked(self) -> str:
        """New objects that hold each other, and a walk along them."""
        first, walker, steps = self.fresh("n"), self.fresh("w"), self.fresh("s")
        return self.pick(
            lambda: f"{{ Cell {first} = new Cell(a, 1); {first}.next = {self.cell(0)}; "
                    f"{self.one_of(*CELLS)}.next = {first}; }}",
            lambda: f"if (v.next != null && v.next.next != null) v.next.next.count += {self.int_(0)};",
            lambda: f"{{ Cell {first} = new Cell(b, 2); {first}.next = new Twice(c); "
                    f"{first}.next.next = {self.one_of(first, 'null', 'v')}; int {steps} = 0; "
                    f"for (Cell {walker} = {first}; {walker} != null && {steps}++ < 5; "
                    f"{walker} = {walker}.next) a += {walker}.step(b); }}",
        )

    def stream(self) -> str:
        if self.random.random() < 0.7:
            return "b--;"
        source = self.one_of(*SOURCES)
        stages = self.random.choices(STAGES, k=2)
        ending = self.one_of("sum()", "max().orElse(7)", "findFirst().orElse(2)", "boxed().toList().hashCode()")
        return f"a += {source}{''.join(stages)}.{ending};"

    def call(self) -> str:
        if self.method == 0 or self.counters:
            return "c++;"
        return f"p += m{self.random.randrange(self.method)}({self.int_(1)}, {self.cell(1)}, list);"

    def counted_loop(self, depth: int) -> str:
        name = self.fresh("i")
        head = self.one_of(
            f"{name} = 0; {name} < ints.length; {name}++",
            f"{name} = 0; {name} < (seed & 31); {name}++",
            f"{name} = seed & 3; {name} <= 20; {name} += 3",
            f"{name} = bytes.length - 1; {name} >= 0; {name}--",
        )
        self.counters.append(name)
        body = self.block(depth)
        self.counters.pop()
        return f"for (int {head}) {body}"

    def iteration(self, depth: int) -> str:
        name = self.fresh("e")
        self.counters.append(name)
        body = self.block(depth)
        self.counters.pop()
        return f"for (int {name} : list) {body}"

    def handler(self, depth: int) -> str:
        name = self.fresh("t")
        caught = self.one_of("RuntimeException", "RuntimeException", "ArithmeticException",
                             "IndexOutOfBoundsException")
        ending = self.pick(lambda: "", lambda: f" finally {self.block(0)}")
        return f"try {self.block(depth)} catch ({caught} {name}) {{ note({name}); {self.simple()} }}{ending}"

    def statement(self, depth: int) -> str:
        if depth == 0 or self.random.random() < 0.45:
            return self.simple()
        inner = depth - 1
        return self.pick(
            lambda: f"if ({self.test(1)}) {self.block(inner)} else {self.block(inner)}",
            lambda: f"if ({self.test(1)}) {self.block(inner)}",
            lambda: self.counted_loop(inner),
            lambda: self.counted_loop(inner),
            lambda: self.iteration(inner),
            lambda: self.handler(inner) if self.method % 2 else self.block(inner),
            lambda: f"synchronized ({self.cell(0)}) {self.block(inner)}" if self.method % 2 else self.simple(),
            lambda: f"switch ({self.int_(1)} & 3) {{ case 0: {self.block(inner)} "
                    f"case 2: {self.block(inner)} }}",
        )

    def block(self, depth: int) -> str:
        return "{\n" + "\n".join(self.statement(depth) for _ in range(self.random.randint(1, 3))) + "\n}"

    def method_source(self, number: int) -> str:
        self.method = number
        body = "\n".join(self.statement(3) for _ in range(3))
        return f"""
  static long m{number}(int seed, Cell u, List<Integer> list) {{
    int a = seed, b = seed * 31 + 7, c = 5; long p = seed * 0x9E3779B97F4A7C15L, q = 11; double x = seed / 3.0;
    int[] ints = new int[24 + (seed & 15)]; byte[] bytes = new byte[22];
    Cell v = new Cell(a, p); Cell[] cells = {{u, kept, kept, new Twice(b)}};
{body}
    note(u); note(v); note(Arrays.hashCode(ints)); note(Arrays.hashCode(bytes));
    return a + b * 3L + c * 5L + p + q * 7 + Double.doubleToLongBits(x);
  }}"""


def main() -> None:
    generator = Generator(int(sys.argv[1]))
    count = int(sys.argv[2]) if len(sys.argv) > 2 else 30
    print(PRELUDE)
    for number in range(count):
        print(generator.method_source(number))
    cases = "\n".join(f"      case {n} -> m{n}(seed, cell, list);" for n in range(count))
    opening = "note(Main.class.getClassLoader().getName().length());" if int(sys.argv[1]) % 2 else ""
    print(f"""
  static long call(int method, int seed, Cell cell, List<Integer> list) {{
    return switch (method) {{
{cases}
      default -> 0;
    }};
  }}

  public static void main(String[] args) {{
    {opening}
    List<List<Integer>> lists =
        List.of(new ArrayList<>(List.of(1, 4, 9)), new LinkedList<>(List.of(2, 3)), List.of());
    for (int method = 0; method < {count}; method++) {{
      for (int turn = -6; turn < (args.length > 0 ? 3000 : 30); turn++) {{
        int seed = args.length > 0 ? 3 + 3 * (turn & 3) : turn;
        Cell cell = seed % 5 == 0 ? new Twice(seed) : seed == 13 ? new Picky(seed) : new Cell(seed, seed);
        try {{
          note(call(method, seed * (seed > 20 ? 104729 : 1), cell, lists.get(Math.abs(seed) % 3)));
        }} catch (RuntimeException e) {{
          note(e);
        }}
        note(cell); note(kept); note(Thread.holdsLock(cell) || Thread.holdsLock(kept) ? 1 : 0);
      }}
      System.out.println("m" + method + " " + trace);
    }}
  }}
}}""")


if __name__ == "__main__":
    main()
