package jdk.internal.reflect;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import sun.invoke.util.Wrapper;

/** Field.get and Field.set for a field of any type, with the widening conversions of JLS 5.1.2. */
final class UnsafeFieldAccessor extends FieldAccessorImpl {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private final Class<?> holder;
    /** Null for an instance field. */
    private final Object staticBase;
    private final long offset;
    /** The first character of the field's descriptor, with 'L' for arrays too. */
    private final char type;
    private final boolean isVolatile;
    private final boolean isReadOnly;
    private final Class<?> declaredType;
    // The same as type where the shortest ways of get and set serve, and otherwise zero.
    private final char plainType;
    private final char plainWritableType;

    UnsafeFieldAccessor(Field field, boolean isReadOnly) {
        super(field);
        boolean isStatic = Modifier.isStatic(field.getModifiers());
        holder = field.getDeclaringClass();
        staticBase = isStatic ? UNSAFE.staticFieldBase(field) : null;
        offset = isStatic ? UNSAFE.staticFieldOffset(field) : UNSAFE.objectFieldOffset(field);
        type = Wrapper.forBasicType(field.getType()).basicTypeChar();
        isVolatile = Modifier.isVolatile(field.getModifiers());
        this.isReadOnly = isReadOnly;
        declaredType = field.getType();
        plainType = isStatic || isVolatile ? 0 : type;
        plainWritableType = isReadOnly ? 0 : plainType;
    }

    private Object base(Object object, String verb) {
        if (staticBase != null) {
            return staticBase;
        }
        if (!holder.isInstance(object)) {
            throw wrongReceiver(object, verb);
        }
        return object;
    }

    private IllegalArgumentException wrongReceiver(Object object, String verb) {
        String actual = object.getClass().getName();
        String modifier = Modifier.isFinal(field.getModifiers()) ? " final " : " ";
        return new IllegalArgumentException("Can not " + verb + modifier + field.getType().getName() + " field "
                + getQualifiedFieldName() + " on " + actual);
    }

    private Object source(Object object) {
        return base(object, "get");
    }

    @Override
    protected void ensureObj(Object object) {
        if (staticBase == null && !holder.isInstance(object)) {
            super.ensureObj(object);
        }
    }

    @Override
    @ForceInline
    public Object get(Object object) {
        if (holder.isInstance(object)) {
            if (plainType == 'L') {
                return UNSAFE.getReference(object, offset);
            } else if (plainType == 'I') {
                return UNSAFE.getInt(object, offset);
            } else if (plainType == 'J') {
                return UNSAFE.getLong(object, offset);
            } else if (plainType == 'D') {
                return UNSAFE.getDouble(object, offset);
            }
        }
        return getAny(object);
    }

    @DontInline
    private Object getAny(Object object) {
        return switch (type) {
            case 'Z' -> (Object) getBoolean(object);
            case 'B' -> (Object) getByte(object);
            case 'C' -> (Object) getChar(object);
            case 'S' -> (Object) getShort(object);
            case 'I' -> (Object) getInt(object);
            case 'J' -> (Object) getLong(object);
            case 'F' -> (Object) getFloat(object);
            case 'D' -> (Object) getDouble(object);
            default -> UNSAFE.getReferenceVolatile(source(object), offset);
        };
    }

    @Override
    public boolean getBoolean(Object object) {
        if (type != 'Z') {
            throw newGetBooleanIllegalArgumentException();
        }
        return UNSAFE.getBooleanVolatile(source(object), offset);
    }

    @Override
    public byte getByte(Object object) {
        if (type != 'B') {
            throw newGetByteIllegalArgumentException();
        }
        return UNSAFE.getByteVolatile(source(object), offset);
    }

    @Override
    public char getChar(Object object) {
        if (type != 'C') {
            throw newGetCharIllegalArgumentException();
        }
        return UNSAFE.getCharVolatile(source(object), offset);
    }

    @Override
    public short getShort(Object object) {
        return switch (type) {
            case 'S' -> UNSAFE.getShortVolatile(source(object), offset);
            case 'B' -> getByte(object);
            default -> throw newGetShortIllegalArgumentException();
        };
    }

    @Override
    public int getInt(Object object) {
        return switch (type) {
            case 'I' -> UNSAFE.getIntVolatile(source(object), offset);
            case 'C' -> getChar(object);
            case 'B', 'S' -> getShort(object);
            default -> throw newGetIntIllegalArgumentException();
        };
    }

    @Override
    public long getLong(Object object) {
        return switch (type) {
            case 'J' -> UNSAFE.getLongVolatile(source(object), offset);
            case 'B', 'C', 'S', 'I' -> getInt(object);
            default -> throw newGetLongIllegalArgumentException();
        };
    }

    @Override
    public float getFloat(Object object) {
        return switch (type) {
            case 'F' -> UNSAFE.getFloatVolatile(source(object), offset);
            case 'B', 'C', 'S', 'I', 'J' -> getLong(object);
            default -> throw newGetFloatIllegalArgumentException();
        };
    }

    @Override
    public double getDouble(Object object) {
        return switch (type) {
            case 'D' -> UNSAFE.getDoubleVolatile(source(object), offset);
            case 'F' -> getFloat(object);
            case 'B', 'C', 'S', 'I', 'J' -> getLong(object);
            default -> throw newGetDoubleIllegalArgumentException();
        };
    }

    @Override
    @ForceInline
    public void set(Object object, Object value) throws IllegalAccessException {
        char plain = holder.isInstance(object) ? plainWritableType : 0;
        if (plain == 'L' && (value == null || declaredType.isInstance(value))) {
            UNSAFE.putReference(object, offset, value);
        } else if (plain == 'I' && value instanceof Integer boxed) {
            UNSAFE.putInt(object, offset, boxed);
        } else if (plain == 'J' && value instanceof Long boxed) {
            UNSAFE.putLong(object, offset, boxed);
        } else if (plain == 'D' && value instanceof Double boxed) {
            UNSAFE.putDouble(object, offset, boxed);
        } else {
            setAny(object, value);
        }
    }

    @DontInline
    private void setAny(Object object, Object value) throws IllegalAccessException {
        ensureObj(object);
        if (isReadOnly) {
            throwFinalFieldIllegalAccessException(value);
        }
        if (type == 'L' && (value == null || declaredType.isInstance(value))) {
            Object base = staticBase != null ? staticBase : object;
            if (isVolatile) {
                UNSAFE.putReferenceVolatile(base, offset, value);
            } else {
                UNSAFE.putReference(base, offset, value);
            }
        } else if (value instanceof Integer boxed && accepts('I')) {
            setInt(object, boxed);
        } else if (value instanceof Long boxed && accepts('J')) {
            setLong(object, boxed);
        } else if (value instanceof Boolean boxed && accepts('Z')) {
            setBoolean(object, boxed);
        } else if (value instanceof Double boxed && accepts('D')) {
            setDouble(object, boxed);
        } else if (value instanceof Float boxed && accepts('F')) {
            setFloat(object, boxed);
        } else if (value instanceof Character boxed && accepts('C')) {
            setChar(object, boxed);
        } else if (value instanceof Short boxed && accepts('S')) {
            setShort(object, boxed);
        } else if (value instanceof Byte boxed && accepts('B')) {
            setByte(object, boxed);
        } else {
            throwSetIllegalArgumentException(value);
        }
    }

    /** Whether a primitive of this type is the field's type or widens to it. */
    private boolean accepts(char given) {
        if (given == type) {
            return true;
        }
        String ranks = "BSIJFD";
        int rank = ranks.indexOf(given == 'C' ? 'S' : given);
        return rank >= 0 && rank < ranks.indexOf(type);
    }

    @Override
    public void setBoolean(Object object, boolean value) throws IllegalAccessException {
        if (type != 'Z') {
            throwSetIllegalArgumentException(value);
        } else if (!store(object, value ? 1 : 0)) {
            throwFinalFieldIllegalAccessException(value);
        }
    }

    @Override
    public void setByte(Object object, byte value) throws IllegalAccessException {
        if (!accepts('B')) {
            throwSetIllegalArgumentException(value);
        } else if (type != 'B') {
            setShort(object, value);
        } else if (!store(object, value)) {
            throwFinalFieldIllegalAccessException(value);
        }
    }

    @Override
    public void setChar(Object object, char value) throws IllegalAccessException {
        if (!accepts('C')) {
            throwSetIllegalArgumentException(value);
        } else if (type != 'C') {
            setInt(object, value);
        } else if (!store(object, value)) {
            throwFinalFieldIllegalAccessException(value);
        }
    }

    @Override
    public void setShort(Object object, short value) throws IllegalAccessException {
        if (!accepts('S')) {
            throwSetIllegalArgumentException(value);
        } else if (type != 'S') {
            setInt(object, value);
        } else if (!store(object, value)) {
            throwFinalFieldIllegalAccessException(value);
        }
    }

    @Override
    public void setInt(Object object, int value) throws IllegalAccessException {
        if (!accepts('I')) {
            throwSetIllegalArgumentException(value);
        } else if (type != 'I') {
            setLong(object, value);
        } else if (!store(object, value)) {
            throwFinalFieldIllegalAccessException(value);
        }
    }

    @Override
    public void setLong(Object object, long value) throws IllegalAccessException {
        if (type == 'F') {
            setFloat(object, value);
        } else if (type == 'D') {
            setDouble(object, value);
        } else if (type != 'J') {
            throwSetIllegalArgumentException(value);
        } else if (!store(object, value)) {
            throwFinalFieldIllegalAccessException(value);
        }
    }

    @Override
    public void setFloat(Object object, float value) throws IllegalAccessException {
        if (type == 'D') {
            setDouble(object, value);
        } else if (type != 'F') {
            throwSetIllegalArgumentException(value);
        } else if (!store(object, Float.floatToRawIntBits(value))) {
            throwFinalFieldIllegalAccessException(value);
        }
    }

    @Override
    public void setDouble(Object object, double value) throws IllegalAccessException {
        if (type != 'D') {
            throwSetIllegalArgumentException(value);
        } else if (!store(object, Double.doubleToRawLongBits(value))) {
            throwFinalFieldIllegalAccessException(value);
        }
    }

    /** Stores the low bits into a primitive field, or returns false if it is read-only. */
    private boolean store(Object object, long bits) {
        if (isReadOnly) {
            ensureObj(object);
            return false;
        }
        Object base = base(object, "set");
        if (isVolatile) {
            UNSAFE.storeFence();
        }
        switch (type) {
            case 'Z', 'B' -> UNSAFE.putByte(base, offset, (byte) bits);
            case 'C', 'S' -> UNSAFE.putShort(base, offset, (short) bits);
            case 'I', 'F' -> UNSAFE.putInt(base, offset, (int) bits);
            default -> UNSAFE.putLong(base, offset, bits);
        }
        if (isVolatile) {
            UNSAFE.fullFence();
        }
        return true;
    }
}
