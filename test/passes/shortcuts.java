// Copies, objects and checks that the optimizer leaves out, and the cases in which it must not.
// REQUIRES: compiled-jdk
// RUN: %compare %s
// RUN: %jaot -cp %t.compare/classes Main --dump-after=llvm -o %t.ll
// RUN: for name in ENUM OPTIONAL CLONE INIT HOIST ARRAY QUEUE BITS VOWEL; do FileCheck %s --check-prefix=$name < %t.ll || exit 1; done
import java.io.Serializable;
import java.util.*;
import java.util.function.IntUnaryOperator;

enum Suit { CLUBS, HEARTS, SPADES }

class Cell implements Cloneable {
  int weight;
  volatile long stamp = 7;
  final String name;

  Cell(String name) { this.name = name; }

  @Override
  public Cell clone() {
    try {
      return (Cell) super.clone();
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }
}

class LargerCell extends Cell {
  double extra = 2.5;

  LargerCell() { super("larger"); }
}

class Late {
  static int[] table = {1, 2, 3};

  static { System.out.println("Late is initialized"); }
}

class Failing {
  static int value = Integer.parseInt("no number");
}

class Main {
  static int bias = System.nanoTime() == 0 ? 0 : 3;

  // ENUM-LABEL: define {{.*}}@"Main.suitAt
  // ENUM-NOT: @jaot.newarray
  // ENUM: {{^}}}
  static Suit suitAt(int index) { return Suit.values()[index]; }

  static Suit[] reversedSuits() {
    Suit[] suits = Suit.values();
    suits[0] = Suit.SPADES;
    suits[2] = Suit.CLUBS;
    return suits;
  }

  // OPTIONAL-LABEL: define {{.*}}@"Main.lengthIfLong
  // OPTIONAL-NOT: @jaot.new(
  // OPTIONAL: {{^}}}
  static int lengthIfLong(String text) {
    return Optional.ofNullable(text).filter(each -> each.length() > 3).orElse("").length();
  }

  // CLONE-LABEL: define {{.*}}@"Main.weightOfCopy
  // CLONE-NOT: {{@jaot.new\(|Object.clone}}
  // CLONE: {{^}}}
  static int weightOfCopy(int weight) {
    Cell cell = new Cell("cell");
    cell.weight = weight;
    return cell.clone().weight;
  }

  // INIT-LABEL: define {{.*}}@"Main.throughLambda
  // INIT-NOT: @jaot.initialize
  // INIT: {{^}}}
  static int throughLambda(int value) {
    IntUnaryOperator add = each -> each + bias;
    return add.applyAsInt(value);
  }

  // HOIST-LABEL: define {{.*}}@"Main.sumFrom
  // HOIST: load atomic i8{{.*}} acquire
  // HOIST: @jaot.initialize
  static int sumFrom(int first, int count) {
    int sum = 0;
    for (int turn = 0; turn < count; turn++) {
      if (turn >= first)
        sum += Late.table[turn % 3];
    }
    return sum;
  }

  static int countFailures() {
    int failures = 0;
    for (int turn = 0; turn < 3; turn++) {
      try {
        failures += Failing.value;
      } catch (ExceptionInInitializerError e) {
        failures += 100;
      } catch (NoClassDefFoundError e) {
        failures++;
      }
    }
    return failures;
  }

  // ARRAY-LABEL: define {{.*}}@"Main.kindsOf
  // ARRAY-NOT: @jaotIsSecondarySubtype
  // ARRAY: {{^}}}
  static int kindsOf(Object value) {
    return (value instanceof Enum[] ? 1 : 0) | (value instanceof Comparable[] ? 2 : 0)
        | (value instanceof Serializable[] ? 4 : 0) | (value instanceof Number[][] ? 8 : 0)
        | (value instanceof Object[][] ? 16 : 0);
  }

  // QUEUE-LABEL: define {{.*}}@"Main.comparatorOf
  // QUEUE: ret {{.*}} %1
  static Comparator<? super String> comparatorOf(List<Object> keeper, Comparator<String> order) {
    TreeMap<String, String> map = new TreeMap<>(order);
    keeper.add(map);
    return map.comparator();
  }

  // BITS-LABEL: define {{.*}}@"Main.shuffleBits
  // BITS-DAG: @llvm.x86.bmi.pext.64
  // BITS-DAG: @llvm.x86.bmi.pdep.32
  static long shuffleBits(long value, long mask) {
    return Long.compress(value, mask) + Long.expand(value, mask) + Integer.compress((int) value, (int) mask)
        + Integer.expand((int) value, (int) mask);
  }

  // VOWEL-LABEL: define {{.*}}@"Main.placeOf
  // VOWEL-NOT: IndexOfChar
  // VOWEL: {{^}}}
  static int placeOf(int character) { return "aeiou\u00e9a".indexOf(character); }

  public static void main(String[] args) {
    System.out.println(Arrays.toString(reversedSuits()) + suitAt(0) + (Suit.values() == Suit.values()));
    System.out.println(lengthIfLong(null) + " " + lengthIfLong("abc") + " " + lengthIfLong("abcd"));
    for (Cell cell : List.of(new Cell("plain"), new LargerCell())) {
      Cell copy = cell.clone();
      System.out.println(copy.name + copy.stamp + (copy == cell) + (copy instanceof LargerCell large ? large.extra : 0));
    }
    System.out.println(weightOfCopy(4) + " " + throughLambda(1) + " " + sumFrom(9, 5));
    System.out.println(sumFrom(2, 8) + " " + sumFrom(0, 8) + " " + countFailures());
    for (Object value : List.of("text", new int[0], new int[0][], Suit.values(), new Comparable<?>[0], new Long[0][],
                                new Object[0], new Cell[0], new Number[0][][]))
      System.out.print(kindsOf(value) + " ");
    for (Class<?> type : List.of(Object.class, int.class, int[].class, Runnable.class, LargerCell.class, Suit.class))
      System.out.print(type.getSuperclass() + " ");
    System.out.println(comparatorOf(new ArrayList<>(), String.CASE_INSENSITIVE_ORDER).compare("a", "B"));
    "aub\u00e9\u0161\0".chars().forEach(each -> System.out.print(placeOf(each) + " " + placeOf(-each) + " "));
    System.out.println(shuffleBits(0xCAFEBABE12345678L, 0xFF00F0F0F00F00FFL + args.length));
  }
}
