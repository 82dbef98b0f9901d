import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Map;

/** Reflective calls and field accesses, as a mapper or a container makes them. */
final class Members {
    static final class Item {
        int count;
        long total;
        double price;
        boolean isOpen;
        String name;

        Item() {}

        Item(String name, int count, long total, double price, boolean isOpen) {
            this.name = name;
            this.count = count;
            this.total = total;
            this.price = price;
            this.isOpen = isOpen;
        }

        int count() { return count; }
        double scale(double factor, float offset) { return price * factor + offset; }
        long add(int first, long second) { return total += first + second; }
        void rename(String newName) { name = newName; }
        boolean setOpen(boolean wanted) { return isOpen = wanted; }
        static String join(String first, Object second, int third, long fourth, String fifth) { return first + fifth; }
    }

    private Members() {}

    static void train(Samples samples) throws ReflectiveOperationException {
        Constructor<?>[] constructors = Item.class.getDeclaredConstructors();
        Method[] methods = Item.class.getDeclaredMethods();
        Field[] fields = Item.class.getDeclaredFields();
        var copy = new Item();
        for (String word : samples.words) {
            int length = word.length();
            Map<Class<?>, Object> values = Map.of(int.class, length * 40, long.class, length * 40L, double.class,
                    length / 3.0, float.class, length / 2f, boolean.class, length > 4);
            for (Constructor<?> constructor : constructors) {
                Object item = constructor.newInstance(argumentsFor(constructor.getParameterTypes(), values, word));
                for (Method method : methods) {
                    Training.use(method.invoke(item, argumentsFor(method.getParameterTypes(), values, word)));
                }
                for (Field field : fields) {
                    field.set(copy, field.get(item));
                }
            }
        }
    }

    private static Object[] argumentsFor(Class<?>[] types, Map<Class<?>, Object> values, String word) {
        var arguments = new Object[types.length];
        for (int index = 0; index < types.length; index++) {
            arguments[index] = values.getOrDefault(types[index], word);
        }
        return arguments;
    }
}
