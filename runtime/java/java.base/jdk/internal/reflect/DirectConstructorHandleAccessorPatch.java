package jdk.internal.reflect;

import jaot.patch.Patch;
import jaot.patch.Replace;
import java.lang.reflect.Constructor;
import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.Stable;

/** Keeps the accessor's checks, messages and stack frames, and has a Callee make the call. */
@Patch("jdk.internal.reflect.DirectConstructorHandleAccessor")
final class DirectConstructorHandleAccessorPatch {
    @Stable private Callee callee;

    /** Deserialization instantiates one class with the constructor of a superclass. */
    static ConstructorAccessorImpl instantiating(Class<?> instantiated, Constructor<?> constructor) {
        var accessor = new DirectConstructorHandleAccessor(constructor, null);
        ((DirectConstructorHandleAccessorPatch) (Object) accessor).callee = new Callee(constructor, instantiated);
        Unsafe.getUnsafe().storeStoreFence(); // Constructor publishes its accessor without a lock.
        return accessor;
    }

    @Replace("there is no method handle")
    Object invokeImpl(Object[] arguments) throws InstantiationException {
        return callee.instantiate(arguments);
    }
}
