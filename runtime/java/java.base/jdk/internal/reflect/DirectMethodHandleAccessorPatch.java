package jdk.internal.reflect;

import jaot.patch.Patch;
import jaot.patch.Replace;
import jaot.patch.Shadow;
import java.lang.reflect.Method;
import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.Hidden;

/** Keeps the accessor's checks, messages and stack frames, and has the VM make the call. */
@Patch("jdk.internal.reflect.DirectMethodHandleAccessor")
final class DirectMethodHandleAccessorPatch {
    private Method method;
    /** The overload of a caller-sensitive method that takes its caller last, if it has one. */
    private Method callerAdapter;

    @Shadow
    private static native Method findCSMethodAdapter(Method method);

    @Replace("one kind of accessor serves every method")
    static MethodAccessorImpl nativeAccessor(Method method, boolean callerSensitive) {
        var accessor = new DirectMethodHandleAccessor(method, null, false);
        var self = (DirectMethodHandleAccessorPatch) (Object) accessor;
        self.method = method;
        self.callerAdapter = callerSensitive ? findCSMethodAdapter(method) : null;
        Unsafe.getUnsafe().storeStoreFence(); // Method publishes its accessor without a lock.
        return accessor;
    }

    @Hidden
    @Replace("there is no method handle")
    private Object invokeImpl(Object receiver, Object[] arguments) {
        return invokeMethod(method, receiver, arguments);
    }

    @Hidden
    @Replace("there is no method handle")
    private Object invokeImpl(Object receiver, Object[] arguments, Class<?> caller) {
        if (callerAdapter == null) {
            return invokeMethod(method, receiver, arguments);
        }
        var withCaller = new Object[callerAdapter.getParameterCount()];
        if (arguments != null) {
            System.arraycopy(arguments, 0, withCaller, 0, arguments.length);
        }
        withCaller[withCaller.length - 1] = caller;
        return invokeMethod(callerAdapter, receiver, withCaller);
    }

    @Hidden
    private static native Object invokeMethod(Method method, Object receiver, Object[] arguments);
}
