// Every way of storing a reference tells the collector: young objects go into old, large and
// snapshot holders by a seeded random choice of path, and must match a model after collections.
// RUN: %compare %s --options=-Xmx48m
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicReferenceArray;

class Main {
  static final class Cell implements Cloneable {
    final int number;
    Object value;

    Cell(int number) {
      this.number = number;
    }

    Cell copy() throws CloneNotSupportedException {
      return (Cell) clone();
    }
  }

  // These are made when the program is built, and lie in its snapshot.
  static final Object[] early = new Object[700];
  static Object lone;

  static Object garbage;

  static int numberOf(Object value) {
    return value == null ? 0 : ((Cell) value).number;
  }

  static void expect(int number, Object value, String where) {
    if (numberOf(value) != number)
      throw new AssertionError(where + " has " + numberOf(value) + ", not " + number);
  }

  public static void main(String[] args) throws Throwable {
    Driver.run();
  }

  static final class Driver {
    static final Field FIELD;
    static final MethodHandle SETTER;
    static final VarHandle VALUE, LONE;
    static final VarHandle ELEMENT = MethodHandles.arrayElementVarHandle(Object[].class);

    static {
      try {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        FIELD = Cell.class.getDeclaredField("value");
        SETTER = lookup.findSetter(Cell.class, "value", Object.class);
        VALUE = lookup.findVarHandle(Cell.class, "value", Object.class);
        LONE = lookup.findStaticVarHandle(Main.class, "lone", Object.class);
      } catch (ReflectiveOperationException e) {
        throw new AssertionError(e);
      }
    }

    static void storeInCell(Cell[] cells, int index, Cell value, int path) throws Throwable {
      Cell cell = cells[index];
      switch (path % 6) {
        case 0 -> cell.value = value;
        case 1 -> FIELD.set(cell, value);
        case 2 -> SETTER.invokeExact(cell, (Object) value);
        case 3 -> VALUE.setRelease(cell, (Object) value);
        case 4 -> VALUE.compareAndSet(cell, cell.value, (Object) value);
        default -> {
          cell.value = value;
          cells[index] = cell.copy();
        }
      }
    }

    static void storeInArray(Object[] array, int index, Cell value, int path) {
      switch (path % 6) {
        case 0 -> array[index] = value;
        case 1 -> Array.set(array, index, value);
        case 2 -> ELEMENT.getAndSet(array, index, (Object) value);
        case 3 -> Arrays.fill(array, index, index + 1, value);
        case 4 -> System.arraycopy(new Cell[] {value}, 0, array, index, 1);
        default -> System.arraycopy(new Object[] {value}, 0, array, index, 1);
      }
    }

    static void run() throws Throwable {
      Cell[] cells = new Cell[3000];
      Arrays.setAll(cells, Cell::new);
      Object[][] arrays = {early, new Object[500], new Cell[500], new Object[40_000]};
      AtomicReferenceArray<Object> atomics = new AtomicReferenceArray<>(500);
      int[] cellModel = new int[cells.length];
      int[] atomicModel = new int[atomics.length()];
      int[][] arrayModels = new int[arrays.length][];
      Arrays.setAll(arrayModels, i -> new int[arrays[i].length]);
      int loneModel = 0;
      System.gc();

      SplittableRandom random = new SplittableRandom(7);
      for (int number = 1; number <= 60_000; number++) {
        Cell value = new Cell(number);
        int path = random.nextInt(6);
        int which = random.nextInt(arrays.length);
        Object[] array = arrays[which];
        int[] model = arrayModels[which];
        int index = random.nextInt(array.length);
        switch (random.nextInt(5)) {
          case 0 -> {
            storeInCell(cells, index % cells.length, value, path);
            cellModel[index % cells.length] = number;
          }
          case 1 -> {
            storeInArray(array, index, value, path);
            model[index] = number;
          }
          case 2 -> {
            int target = random.nextInt(array.length);
            int count = Math.min(array.length - Math.max(index, target), 200);
            System.arraycopy(array, index, array, target, count);
            System.arraycopy(model, index, model, target, count);
          }
          case 3 -> {
            atomics.getAndUpdate(index % atomics.length(), old -> value);
            atomicModel[index % atomics.length()] = number;
          }
          default -> {
            if (path < 3) lone = value;
            else LONE.setVolatile((Object) value);
            loneModel = number;
          }
        }
        garbage = new byte[random.nextInt(2000)];

        if (number % 10_000 == 0) {
          for (int i = 0; i < cells.length; i++) expect(cellModel[i], cells[i].value, "a cell");
          for (int i = 0; i < atomicModel.length; i++)
            expect(atomicModel[i], atomics.get(i), "an atomic");
          for (int a = 0; a < arrays.length; a++)
            for (int i = 0; i < arrays[a].length; i++)
              expect(arrayModels[a][i], arrays[a][i], "an array");
          expect(loneModel, lone, "the static field");
          System.out.println(number + " " + Arrays.deepHashCode(arrayModels));
          if (number % 20_000 == 0) System.gc();
        }
      }
    }
  }
}
