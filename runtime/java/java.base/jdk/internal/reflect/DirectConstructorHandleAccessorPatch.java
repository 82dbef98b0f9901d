package jdk.internal.reflect;

import jaot.patch.Patch;
import jaot.patch.Replace;
import java.lang.reflect.Constructor;
import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.Hidden;

/** Keeps the accessor's checks, messages and stack frames, and has the VM make the call. */
@Patch("jdk.internal.reflect.DirectConstructorHandleAccessor")
final class DirectConstructorHandleAccessorPatch {
    private Class<?> instantiated;
    private int address;
    private Class<?>[] parameterTypes;

    static ConstructorAccessorImpl instantiating(Class<?> instantiated, Constructor<?> constructor) {
        var accessor = new DirectConstructorHandleAccessor(constructor, null);
        var self = (DirectConstructorHandleAccessorPatch) (Object) accessor;
        self.instantiated = instantiated;
        self.address = addressOf(constructor);
        self.parameterTypes = constructor.getParameterTypes();
        Unsafe.getUnsafe().storeStoreFence(); // Constructor publishes its accessor without a lock.
        return accessor;
    }

    @Hidden
    @Replace("there is no method handle")
    Object invokeImpl(Object[] arguments) {
        return instantiate(instantiated, address, parameterTypes, arguments);
    }

    private static native int addressOf(Constructor<?> constructor);

    @Hidden
    private static native Object instantiate(Class<?> instantiated, int address, Class<?>[] types, Object[] arguments);
}
