// What reflection tells of classes, members, annotations, records and nests is what HotSpot tells.
// RUN: %compare %s --javac-flags=-parameters
import java.io.*;
import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;

class Main {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Note {
        long number() default 1L << 40;
        double[] scale() default {0.5};
        float ratio() default 2;
        Class<?> type() default int[].class;
    }
    @Retention(RetentionPolicy.RUNTIME) @Target(ElementType.TYPE_USE)
    @interface Use { String value(); }

    sealed interface Tree<T> permits Leaf, Fork {}
    record Leaf<T extends Comparable<T>>(@Note(number = 3) T value, List<@Use("tag") String> tags) implements Tree<T> {}
    @Note
    static final class Fork extends @Use("super") Object implements Tree<String>, Serializable {
        static final Object CREATED = new Object();
        protected transient @Use("field") int[] sizes;
        Fork(@Note(ratio = 3) int size) throws IOException {}
        synchronized <E extends Exception> @Use("result") List<E> visit(final long depth, String... path) throws E { return null; }
        class Inner {}
    }

    static void print(Object... items) { System.out.println(Arrays.deepToString(items)); }

    static <T> List<T> sorted(T[] items) {
        return Arrays.stream(items).sorted(Comparator.comparing(Object::toString)).toList();
    }

    static void describe(Class<?> type) {
        print(type.toGenericString(), type.getSimpleName(), type.getCanonicalName(), type.getModifiers(), type.accessFlags());
        print(type.getGenericSuperclass(), type.getGenericInterfaces(), type.getAnnotatedSuperclass(), type.getAnnotations().length);
        print(type.getDeclaringClass(), type.getEnclosingClass(), type.getEnclosingMethod(), type.getDeclaredClasses());
        print(type.getNestHost(), type.getNestMembers().length, type.getPermittedSubclasses(), type.isRecord());
        print(Object.class.isAssignableFrom(type), type.isAssignableFrom(type), type.isInstance(new int[0]));
        for (Field field : type.getDeclaredFields())
            print(field.toGenericString(), field.getAnnotatedType());
        var executables = new ArrayList<Executable>(sorted(type.getDeclaredConstructors()));
        executables.addAll(sorted(type.getDeclaredMethods()));
        for (Executable executable : executables) {
            print(executable.toGenericString(), executable.getParameters(), executable.getAnnotatedReturnType());
            for (Parameter parameter : executable.getParameters())
                if (parameter.getAnnotation(Note.class) instanceof Note note)
                    print(note.number(), note.scale(), note.ratio(), note.type());
        }
        if (type.isRecord())
            for (RecordComponent part : type.getRecordComponents())
                print(part, part.getGenericSignature(), part.getAccessor(), part.getAnnotatedType(), part.getAnnotations().length);
    }

    public static void main(String[] args) {
        class Local {}
        for (Class<?> type : List.of(Note.class, Tree.class, Leaf.class, Fork.class, Fork.Inner.class, Local.class,
                new Object() {}.getClass(), int.class, void.class, int[].class, Fork[][].class))
            describe(type);
        print(ObjectStreamClass.lookup(Fork.class).getSerialVersionUID());
        for (String name : List.of("Main$Fork", "[[LMain;", "[I", "int", "java/lang/String", "[Lno.Such;", "[V", "LMain;", "")) {
            try {
                print(Class.forName(name));
            } catch (ClassNotFoundException e) {
                print(e);
            }
        }
    }
}
