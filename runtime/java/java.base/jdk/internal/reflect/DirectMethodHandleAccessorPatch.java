package jdk.internal.reflect;

import jaot.patch.Patch;
import jaot.patch.Replace;
import jaot.patch.Shadow;
import java.lang.reflect.Method;
import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.Hidden;
import sun.invoke.util.Wrapper;

/** Keeps the accessor's checks, messages and stack frames, and has the VM make the call. */
@Patch("jdk.internal.reflect.DirectMethodHandleAccessor")
final class DirectMethodHandleAccessorPatch {
    private int address;
    private Class<?>[] parameterTypes;
    /** The first character of the result's descriptor, with 'L' for arrays too. */
    private char resultType;
    /** For the overload of a caller-sensitive method that takes its caller last, if it has one. */
    private DirectMethodHandleAccessorPatch callerAdapter;

    @Shadow
    private static native Method findCSMethodAdapter(Method method);

    @Replace("one kind of accessor serves every method")
    static MethodAccessorImpl nativeAccessor(Method method, boolean callerSensitive) {
        var accessor = new DirectMethodHandleAccessor(method, null, false);
        var self = (DirectMethodHandleAccessorPatch) (Object) accessor;
        self.address = addressOf(method);
        self.parameterTypes = method.getParameterTypes();
        self.resultType = Wrapper.forBasicType(method.getReturnType()).basicTypeChar();
        Method adapter = callerSensitive ? findCSMethodAdapter(method) : null;
        if (adapter != null) {
            self.callerAdapter = (DirectMethodHandleAccessorPatch) (Object) nativeAccessor(adapter, false);
        }
        Unsafe.getUnsafe().storeStoreFence(); // Method publishes its accessor without a lock.
        return accessor;
    }

    @Hidden
    @Replace("there is no method handle")
    private Object invokeImpl(Object receiver, Object[] arguments) {
        if (resultType == 'L') {
            return invokeForReference(address, parameterTypes, receiver, arguments);
        }
        long bits = invokeForBits(address, parameterTypes, receiver, arguments);
        return switch (resultType) {
            case 'Z' -> (Object) ((int) bits != 0);
            case 'B' -> (Object) (byte) bits;
            case 'C' -> (Object) (char) bits;
            case 'S' -> (Object) (short) bits;
            case 'I' -> (Object) (int) bits;
            case 'J' -> (Object) bits;
            case 'F' -> (Object) Float.intBitsToFloat((int) bits);
            case 'D' -> (Object) Double.longBitsToDouble(bits);
            default -> null;
        };
    }

    @Hidden
    @Replace("there is no method handle")
    private Object invokeImpl(Object receiver, Object[] arguments, Class<?> caller) {
        if (callerAdapter == null) {
            return invokeImpl(receiver, arguments);
        }
        var withCaller = new Object[parameterTypes.length + 1];
        if (arguments != null) {
            System.arraycopy(arguments, 0, withCaller, 0, parameterTypes.length);
        }
        withCaller[parameterTypes.length] = caller;
        return callerAdapter.invokeImpl(receiver, withCaller);
    }

    private static native int addressOf(Method method);

    @Hidden
    private static native Object invokeForReference(int address, Class<?>[] types, Object receiver, Object[] arguments);

    @Hidden
    private static native long invokeForBits(int address, Class<?>[] types, Object receiver, Object[] arguments);
}
