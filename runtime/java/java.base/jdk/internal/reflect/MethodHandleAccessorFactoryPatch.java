package jdk.internal.reflect;

import jaot.patch.Patch;
import jaot.patch.Replace;
import jaot.patch.Shadow;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;

/** Reflection without method handles, each of which would spin classes that only the interpreter can run. */
@Patch("jdk.internal.reflect.MethodHandleAccessorFactory")
final class MethodHandleAccessorFactoryPatch {
    @Shadow
    static native void ensureClassInitialized(Class<?> holder);

    @Replace("the VM calls the method")
    static MethodAccessorImpl newMethodAccessor(Method method, boolean callerSensitive) {
        ensureClassInitialized(method.getDeclaringClass());
        return DirectMethodHandleAccessor.nativeAccessor(method, callerSensitive);
    }

    @Replace("the VM calls the constructor")
    static ConstructorAccessorImpl newConstructorAccessor(Constructor<?> constructor) {
        return newSerializableConstructorAccessor(constructor.getDeclaringClass(), constructor);
    }

    @Replace("the VM calls the constructor")
    static ConstructorAccessorImpl newSerializableConstructorAccessor(
            Class<?> instantiated, Constructor<?> constructor) {
        if (!constructor.getDeclaringClass().isAssignableFrom(instantiated)) {
            throw new UnsupportedOperationException(constructor + " not a superclass of " + instantiated.getName());
        }
        ensureClassInitialized(instantiated);
        return DirectConstructorHandleAccessorPatch.instantiating(instantiated, constructor);
    }

    @Replace("fields are read and written through Unsafe")
    static FieldAccessorImpl newFieldAccessor(Field field, boolean isReadOnly) {
        ensureClassInitialized(field.getDeclaringClass());
        return new UnsafeFieldAccessor(field, isReadOnly);
    }
}
