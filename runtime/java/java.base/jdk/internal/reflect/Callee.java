package jdk.internal.reflect;

import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Hidden;
import sun.invoke.util.Wrapper;

/**
 * A method or constructor, called with boxed arguments.
 *
 * <p>The calling convention fills integer and floating-point registers independently, and a callee ignores those
 * that it has no parameter for. So one call with all of them set serves every method whose arguments fit, and no
 * code is generated. A reference travels as its address: the collector pins whatever a register or stack may
 * point at. The VM makes the calls with longer signatures.
 *
 * <p>The superclass makes caller-sensitive methods skip these frames.
 */
final class Callee extends MethodAccessorImpl {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final int WORD_REGISTERS = 6;
    private static final int FLOAT_REGISTERS = 4;

    private record Parameter(int index, Class<?> type) {}

    private final int address;
    /** The class to instantiate, or else the declaring one. */
    private final Class<?> owner;
    private final Class<?>[] parameterTypes;
    /** The first character of the result's descriptor, with 'L' for arrays too. */
    private final char resultType;
    private final boolean isStatic;
    private final boolean fitsRegisters;
    // What goes in each register, if anything. Unlike an array's elements, these fold even when they are null.
    private final Parameter word0, word1, word2, word3, word4, word5;
    private final Parameter float0, float1, float2, float3;

    Callee(Executable executable, Class<?> owner) {
        this.owner = owner;
        address = addressOfMember(executable);
        parameterTypes = executable.getParameterTypes();
        Class<?> result = executable instanceof Method method ? method.getReturnType() : void.class;
        resultType = Wrapper.forBasicType(result).basicTypeChar();
        isStatic = Modifier.isStatic(executable.getModifiers());

        var words = new Parameter[WORD_REGISTERS + parameterTypes.length];
        var floats = new Parameter[FLOAT_REGISTERS + parameterTypes.length];
        int wordCount = isStatic ? 0 : 1;
        int floatCount = 0;
        for (int index = 0; index < parameterTypes.length; index++) {
            Class<?> type = parameterTypes[index];
            if (type == float.class || type == double.class) {
                floats[floatCount++] = new Parameter(index, type);
            } else {
                words[wordCount++] = new Parameter(index, type);
            }
        }
        fitsRegisters = wordCount <= WORD_REGISTERS && floatCount <= FLOAT_REGISTERS;
        word0 = words[0];
        word1 = words[1];
        word2 = words[2];
        word3 = words[3];
        word4 = words[4];
        word5 = words[5];
        float0 = floats[0];
        float1 = floats[1];
        float2 = floats[2];
        float3 = floats[3];
    }

    int parameterCount() {
        return parameterTypes.length;
    }

    /** The accessor has checked the receiver and the number of arguments. */
    @Override
    @Hidden
    @ForceInline
    public Object invoke(Object receiver, Object[] arguments) {
        return isConstant(this) ? call(receiver, arguments) : callSharing(receiver, arguments);
    }

    @Hidden
    @ForceInline
    Object instantiate(Object[] arguments) throws InstantiationException {
        Object instance = UNSAFE.allocateInstance(owner);
        invoke(instance, arguments);
        return instance;
    }

    /** Unless most of it folds away, the code is too long to repeat. */
    @Hidden
    @DontInline
    private Object callSharing(Object receiver, Object[] arguments) {
        return call(receiver, arguments);
    }

    @Hidden
    @ForceInline
    private Object call(Object receiver, Object[] arguments) {
        if (isStatic) {
            UNSAFE.ensureClassInitialized(owner);
        }
        if (!fitsRegisters) {
            return callThroughVm(receiver, arguments);
        }
        long w0 = isStatic ? word(word0, arguments) : addressOf(receiver);
        long w1 = 0, w2 = 0, w3 = 0, w4 = 0, w5 = 0;
        double d0 = 0, d1 = 0, d2 = 0, d3 = 0;
        if (word1 != null) {
            w1 = word(word1, arguments);
            w2 = word(word2, arguments);
        }
        if (word3 != null) {
            w3 = word(word3, arguments);
            w4 = word(word4, arguments);
            w5 = word(word5, arguments);
        }
        if (float0 != null) {
            d0 = floating(float0, arguments);
            d1 = floating(float1, arguments);
            d2 = floating(float2, arguments);
            d3 = floating(float3, arguments);
        }

        if (resultType == 'L') {
            return callForReference(address, w0, w1, w2, w3, w4, w5, d0, d1, d2, d3);
        } else if (resultType == 'D' || resultType == 'F') {
            return box(Double.doubleToRawLongBits(callForFloat(address, w0, w1, w2, w3, w4, w5, d0, d1, d2, d3)));
        }
        return box(callForWord(address, w0, w1, w2, w3, w4, w5, d0, d1, d2, d3));
    }

    @Hidden
    @ForceInline
    private static long word(Parameter parameter, Object[] arguments) {
        if (parameter == null) {
            return 0;
        }
        Object argument = arguments[parameter.index];
        Class<?> type = parameter.type;
        if (!type.isPrimitive()) {
            if (argument == null || type.isInstance(argument)) {
                return addressOf(argument);
            }
        } else if (argument instanceof Integer value && (type == int.class || type == long.class)) {
            return value.intValue();
        } else if (argument instanceof Long value && type == long.class) {
            return value.longValue();
        } else if (argument instanceof Boolean value && type == boolean.class) {
            return value ? 1 : 0;
        }
        return convert(argument, type);
    }

    /** A float lies in the low half. */
    @Hidden
    @ForceInline
    private static double floating(Parameter parameter, Object[] arguments) {
        if (parameter == null) {
            return 0;
        }
        Object argument = arguments[parameter.index];
        if (argument instanceof Double value && parameter.type == double.class) {
            return value;
        } else if (argument instanceof Float value && parameter.type == float.class) {
            return Double.longBitsToDouble(Float.floatToRawIntBits(value));
        }
        return Double.longBitsToDouble(convert(argument, parameter.type));
    }

    @ForceInline
    private Object box(long bits) {
        if (resultType == 'V') {
            return null;
        } else if (resultType == 'I') {
            return (int) bits;
        } else if (resultType == 'J') {
            return bits;
        }
        return switch (resultType) {
            case 'Z' -> (Object) ((int) bits != 0);
            case 'B' -> (Object) (byte) bits;
            case 'C' -> (Object) (char) bits;
            case 'S' -> (Object) (short) bits;
            case 'F' -> (Object) Float.intBitsToFloat((int) bits);
            default -> (Object) Double.longBitsToDouble(bits);
        };
    }

    @Hidden
    @DontInline
    private Object callThroughVm(Object receiver, Object[] arguments) {
        return resultType == 'L' ? invokeForReference(address, parameterTypes, receiver, arguments)
                                 : box(invokeForBits(address, parameterTypes, receiver, arguments));
    }

    /** The compiler answers true for an object of the snapshot. */
    private static boolean isConstant(Object object) {
        return false;
    }

    private static native int addressOfMember(Executable executable);

    /** Unboxes and widens an argument, or throws. */
    @Hidden
    private static native long convert(Object argument, Class<?> type);

    @Hidden
    private static native Object invokeForReference(int address, Class<?>[] types, Object receiver, Object[] arguments);

    @Hidden
    private static native long invokeForBits(int address, Class<?>[] types, Object receiver, Object[] arguments);

    // The compiler expands those below. The calls select by the receiver, if the method is virtual.

    private static native long addressOf(Object object);

    @Hidden
    private static native Object callForReference(int address, long w0, long w1, long w2, long w3, long w4, long w5,
            double d0, double d1, double d2, double d3);

    @Hidden
    private static native long callForWord(int address, long w0, long w1, long w2, long w3, long w4, long w5,
            double d0, double d1, double d2, double d3);

    @Hidden
    private static native double callForFloat(int address, long w0, long w1, long w2, long w3, long w4, long w5,
            double d0, double d1, double d2, double d3);
}
