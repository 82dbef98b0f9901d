package jdk.internal.reflect;

import jaot.patch.Patch;
import jaot.patch.Replace;
import jaot.patch.Shadow;
import java.lang.reflect.Method;
import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.Hidden;
import jdk.internal.vm.annotation.Stable;

/** Keeps the accessor's checks, messages and stack frames, and has a Callee make the call. */
@Patch("jdk.internal.reflect.DirectMethodHandleAccessor")
final class DirectMethodHandleAccessorPatch {
    @Stable private Callee callee;
    /** For the overload of a caller-sensitive method that takes its caller last, if it has one. */
    private Callee callerAdapter;

    @Shadow
    private static native Method findCSMethodAdapter(Method method);

    @Replace("one kind of accessor serves every method")
    static MethodAccessorImpl nativeAccessor(Method method, boolean callerSensitive) {
        var accessor = new DirectMethodHandleAccessor(method, null, false);
        var self = (DirectMethodHandleAccessorPatch) (Object) accessor;
        self.callee = new Callee(method, method.getDeclaringClass());
        Method adapter = callerSensitive ? findCSMethodAdapter(method) : null;
        if (adapter != null) {
            self.callerAdapter = new Callee(adapter, adapter.getDeclaringClass());
        }
        Unsafe.getUnsafe().storeStoreFence(); // Method publishes its accessor without a lock.
        return accessor;
    }

    @Replace("there is no method handle")
    private Object invokeImpl(Object receiver, Object[] arguments) {
        return callee.invoke(receiver, arguments);
    }

    @Replace("there is no method handle")
    private Object invokeImpl(Object receiver, Object[] arguments, Class<?> caller) {
        return invokeWithCaller(receiver, arguments, caller);
    }

    @Hidden
    private Object invokeWithCaller(Object receiver, Object[] arguments, Class<?> caller) {
        Callee target = callee;
        Object[] passed = arguments;
        if (callerAdapter != null) {
            int count = callee.parameterCount();
            target = callerAdapter;
            passed = new Object[count + 1];
            if (arguments != null) {
                System.arraycopy(arguments, 0, passed, 0, count);
            }
            passed[count] = caller;
        }
        return target.invoke(receiver, passed);
    }
}
