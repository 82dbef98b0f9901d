package java.lang.invoke;

import static java.lang.invoke.MethodHandles.Lookup.IMPL_LOOKUP;

import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.VarHandle.AccessDescriptor;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import sun.invoke.util.Wrapper;

/**
 * Makes, at build time, handles like those that a program will make, so that their lambda forms are in the JDK's
 * caches and get compiled. The compiler follows the bytecode (analysis/RehearseHandles.cpp) and calls this.
 *
 * <p>An operand is a number that stands for a few objects, any of which it might be; 0 stands for none, as nothing
 * is known. A wrong guess costs a little space, since no program ever sees these handles.
 */
final class Rehearsal {
  private static final int MOST_GUESSES = 48;
  private static final int MOST_CALLS = 4000;
  private static final int MOST_FORMS = 250;
  private static final int LONGEST_ARRAY = 255;

  private record Site(int receiver, Object appendix, boolean isGuarded) {}

  private final List<List<Object>> operands = new ArrayList<>(List.of(List.of()));
  private final Set<Object> ownArrays = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<Site> sites = new ArrayList<>();
  private final List<Object> constants = new ArrayList<>();
  /** One handle of each form and type. The JDK's caches hold forms only as long as something has their types. */
  private final List<Object> samples = new ArrayList<>();
  private final Set<Object> sampleKeys = new HashSet<>();
  private final Set<LambdaForm> forms = new HashSet<>();
  /** The classes whose members stand in for one that is not known. */
  private List<Object> subjects = List.of();
  private int calls;
  private int adapterIndices;

  private int operandOf(List<Object> guesses) {
    var seen = new HashSet<Object>();
    var distinct = new ArrayList<Object>();
    for (Object guess : guesses) {
      if (guess != null && distinct.size() < MOST_GUESSES && seen.add(keyOf(guess)))
        distinct.add(guess);
    }
    if (distinct.isEmpty())
      return 0;
    operands.add(distinct);
    return operands.size() - 1;
  }

  /** Runs no method of the program's. */
  private static Object keyOf(Object guess) {
    if (guess instanceof MethodHandle handle)
      return List.of(handle.form, handle.type().erase());
    return guess instanceof Class || guess instanceof String ? guess : System.identityHashCode(guess);
  }

  int constant(Object value) {
    return operandOf(Collections.singletonList(value));
  }

  int integer(int value) {
    return constant(value);
  }

  int either(int first, int second) {
    var both = new ArrayList<>(operands.get(first));
    both.addAll(operands.get(second));
    return operandOf(both);
  }

  void setSubjects(int classes) {
    subjects = operands.get(classes);
  }

  /** Takes the value of a static final field. */
  void noteConstant(Object value) {
    if (value instanceof MethodHandle || value instanceof VarHandle)
      constants.add(value);
  }

  int newArray(Class<?> component, int length) {
    if (!(first(length) instanceof Integer count) || count < 0 || count > LONGEST_ARRAY)
      return 0;
    Object array = Array.newInstance(component, count);
    ownArrays.add(array);
    return constant(array);
  }

  void store(int array, int index, int value) {
    Object target = first(array);
    Object stored = first(value);
    if (ownArrays.contains(target) && first(index) instanceof Integer at && at >= 0 && at < Array.getLength(target)) {
      Class<?> component = target.getClass().getComponentType();
      if (component == int.class ? stored instanceof Integer : component.isInstance(stored))
        Array.set(target, at, stored);
    }
  }

  /** A loop is followed only once, so any element counts. */
  int elementOf(int array) {
    var elements = new ArrayList<Object>();
    for (Object guess : operands.get(array)) {
      if (guess instanceof Object[] objects)
        elements.addAll(Arrays.asList(objects));
    }
    return operandOf(elements);
  }

  private Object first(int operand) {
    return operand == 0 ? null : operands.get(operand).getFirst();
  }

  /** Takes a method of the JDK that only makes or finds something, and its operands, the receiver first. */
  int call(Method method, int[] arguments) {
    if (method.getReturnType() == Lookup.class)
      return constant(IMPL_LOOKUP);
    var types = new ArrayList<Class<?>>(List.of(method.getParameterTypes()));
    if (!Modifier.isStatic(method.getModifiers()))
      types.addFirst(method.getDeclaringClass());
    var choices = new ArrayList<List<Object>>();
    int combinations = 1;
    for (int index = 0; index < arguments.length; index++) {
      choices.add(guessesFor(arguments[index], types.get(index)));
      combinations = Math.min(combinations * choices.getLast().size(), MOST_GUESSES * MOST_GUESSES);
    }

    var results = new ArrayList<Object>();
    if (combinations == 0 && method.getDeclaringClass() == Lookup.class && method.getName().startsWith("find"))
      findEveryMember(method.getName(), choices.get(1), results);
    for (int combination = 0; combination < combinations && canGoOn(); combination++) {
      var chosen = new Object[arguments.length];
      for (int index = 0, rest = combination; index < chosen.length; rest /= choices.get(index++).size())
        chosen[index] = choices.get(index).get(rest % choices.get(index).size());
      results.add(attempt(method, chosen));
    }
    results.forEach(this::noteSample);
    return operandOf(results);
  }

  private boolean canGoOn() {
    return calls++ < MOST_CALLS && forms.size() < MOST_FORMS;
  }

  private List<Object> guessesFor(int operand, Class<?> type) {
    if (type == boolean.class)
      return List.of(!Integer.valueOf(0).equals(first(operand)));
    var guesses = new ArrayList<Object>(operand != 0 ? operands.get(operand) : standIns(type));
    guesses.removeIf(guess -> guess != null && !(type == int.class ? Integer.class : type).isInstance(guess));
    return guesses;
  }

  private List<Object> standIns(Class<?> type) {
    var standIns = new ArrayList<Object>();
    if (type == Lookup.class) {
      standIns.add(IMPL_LOOKUP);
    } else if (type == Object.class) {
      standIns.add(null);
    } else if (type == Class.class) {
      standIns.addAll(subjects);
    } else if (type == Method.class || type == Field.class || type == Constructor.class) {
      standIns.addAll(membersOf(subjects));
    } else if (type == MethodHandle.class || type == VarHandle.class) {
      standIns.addAll(samples.reversed());
    } else if (CallSite.class.isAssignableFrom(type)) {
      for (Object sample : samples) {
        if (sample instanceof MethodHandle target)
          standIns.add(type == VolatileCallSite.class ? new VolatileCallSite(target) : new MutableCallSite(target));
      }
    }
    return standIns;
  }

  private static List<Object> membersOf(List<Object> classes) {
    var members = new ArrayList<Object>();
    for (Object each : classes) {
      try {
        Class<?> subject = (Class<?>) each;
        Collections.addAll(members, (Object[]) subject.getDeclaredMethods());
        Collections.addAll(members, (Object[]) subject.getDeclaredFields());
        Collections.addAll(members, (Object[]) subject.getDeclaredConstructors());
      } catch (LinkageError absentType) {
        // The program will get no further with this class.
      }
    }
    return members;
  }

  private void findEveryMember(String finder, List<Object> classes, List<Object> results) {
    for (Object member : membersOf(classes)) {
      try {
        if (canGoOn())
          results.add(findLike(finder, member));
      } catch (IllegalAccessException finalField) {
        // It has no setter.
      }
    }
  }

  /** Null if that method of Lookup does not find such members. */
  private static Object findLike(String finder, Object member) throws IllegalAccessException {
    if (member instanceof Constructor<?> constructor)
      return finder.equals("findConstructor") ? IMPL_LOOKUP.unreflectConstructor(constructor) : null;
    if (member instanceof Method method) {
      String fitting = Modifier.isStatic(method.getModifiers()) ? "findStatic" : "findVirtual";
      return finder.equals(fitting) && !method.isSynthetic() ? IMPL_LOOKUP.unreflect(method) : null;
    }
    Field field = (Field) member;
    if (Modifier.isStatic(field.getModifiers()) != finder.startsWith("findStatic"))
      return null;
    if (finder.endsWith("VarHandle"))
      return IMPL_LOOKUP.unreflectVarHandle(field);
    if (finder.endsWith("Getter"))
      return IMPL_LOOKUP.unreflectGetter(field);
    return finder.endsWith("Setter") ? IMPL_LOOKUP.unreflectSetter(field) : null;
  }

  /** Null if the method refuses these arguments. */
  private static Object attempt(Method method, Object[] chosen) {
    try {
      useZerosForBoundValues(method.getName(), chosen);
      if (Modifier.isStatic(method.getModifiers()))
        return method.invoke(null, chosen);
      return method.invoke(chosen[0], Arrays.copyOfRange(chosen, 1, chosen.length));
    } catch (ReflectiveOperationException | RuntimeException refusal) {
      return null;
    }
  }

  /** Only its type shapes a form, and a zero has the right one. */
  private static void useZerosForBoundValues(String name, Object[] chosen) {
    if (name.equals("insertArguments")) {
      var zeros = new Object[((Object[]) chosen[2]).length];
      MethodType type = ((MethodHandle) chosen[0]).type();
      for (int index = 0; index < zeros.length; index++)
        zeros[index] = Wrapper.forBasicType(type.parameterType((Integer) chosen[1] + index)).zero();
      chosen[2] = zeros;
    } else if (name.equals("constant")) {
      chosen[1] = Wrapper.forBasicType((Class<?>) chosen[0]).zero();
    } else if (name.equals("bindTo")) {
      chosen[1] = null;
    }
  }

  private void noteSample(Object made) {
    if (made instanceof MethodHandle handle && sampleKeys.add(keyOf(handle))) {
      samples.add(handle);
      forms.add(handle.form);
    } else if (made instanceof VarHandle handle && sampleKeys.add(handle.vform)) {
      samples.add(handle);
    }
  }

  /** The appendix is a MethodType for invoke, an AccessDescriptor for a VarHandle, and null for invokeWithArguments. */
  void noteSite(int receiver, Object appendix, boolean isGuarded) {
    sites.add(new Site(receiver, appendix, isGuarded));
  }

  /** Adapts each handle to the sites that may call it, and returns what must stay in the snapshot. */
  Object finish() {
    var anyHandle = new ArrayList<>(constants);
    anyHandle.addAll(samples);
    // The known receivers come first, and so are not subject to the limits.
    for (Site site : sites) {
      for (Object receiver : operands.get(site.receiver))
        adapt(receiver, site);
    }
    for (Site site : sites) {
      for (Object receiver : site.receiver == 0 ? anyHandle : List.of()) {
        if (canGoOn())
          adapt(receiver, site);
      }
    }
    return samples.toArray();
  }

  private void adapt(Object receiver, Site site) {
    if (receiver instanceof VarHandle variable && site.appendix instanceof AccessDescriptor access) {
      adapt(variable, access, site.isGuarded);
    } else if (receiver instanceof MethodHandle handle && site.appendix instanceof MethodType type) {
      adapt(handle, type);
    } else if (receiver instanceof MethodHandle handle && site.appendix == null) {
      MethodType generic = handle.type().generic();
      noteSample(generic.invokers().spreadInvoker(0));
      adapt(handle, generic);
    }
  }

  private void adapt(VarHandle variable, AccessDescriptor access, boolean isGuarded) {
    MethodType own = variable.accessModeType(access.type);
    MethodType called = access.symbolicMethodTypeExact;
    if ((variable.exact ? own != called : !own.isConvertibleTo(called))
        || !variable.isAccessModeSupported(VarHandle.AccessMode.valueFromOrdinal(access.mode)))
      return;
    MethodType erased = access.symbolicMethodTypeErased;
    boolean needsNoHandle = isGuarded && variable.checkAccessModeThenIsDirect(access)
        && (variable.vform.getMethodType(access.type) == erased || variable.vform.getMethodType_V(access.type) == erased);
    if (!needsNoHandle)
      adapt(variable.getMethodHandle(access.mode), access.symbolicMethodTypeInvoker);
  }

  private void adapt(MethodHandle handle, MethodType type) {
    if (handle.type() == type || !(handle.isVarargsCollector() || handle.type().isConvertibleTo(type)))
      return;
    try {
      MethodHandle adapter = handle.asType(type);
      var indexed = (MethodTypePatch) (Object) type;
      if (indexed.adapterIndex == 0)
        indexed.adapterIndex = ++adapterIndices;
      ((MethodHandlePatch) (Object) handle).keepAdapter(indexed.adapterIndex, adapter);
      noteSample(adapter);
    } catch (WrongMethodTypeException | IllegalArgumentException refusal) {
      // The call will throw it again.
    }
  }
}
