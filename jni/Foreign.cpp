// jdk.internal.foreign.abi.fallback.LibFallback: java.lang.foreign's downcalls and upcalls, over libffi.
#include "jni/JniThread.h"
#include "runtime/natives/Native.h"
#include "runtime/stack/StackWalker.h"
#include "runtime/support/Fatal.h"

#include <alloca.h>
#include <cerrno>
#include <cstring>
#include <ffi.h>

namespace jaot::jni {
namespace {

constexpr const char *libFallback = "jdk/internal/foreign/abi/fallback/LibFallback";
constexpr jint capturesErrno = 1 << 2; // CapturableState's mask.

template <class T>
T *pointerAt(jlong address) {
  return reinterpret_cast<T *>(address);
}

jlong addressOf(const void *pointer) { return reinterpret_cast<jlong>(pointer); }

/// A heap segment's address is an offset into its array's elements.
jlong addressIn(Object *array, jlong offset) {
  return array ? addressOf(array) + static_cast<jlong>(layout::arrayDataOffset(array->klass->elementType)) +
                     offset
               : offset;
}

void downcall(jlong cifAddress, jlong function, jlong result, jlong argumentsAddress, Object *stateArray,
              jlong stateOffset, jint stateMask, ObjectArray *heapBases, jint /*count*/) {
  auto *cif = pointerAt<ffi_cif>(cifAddress);
  auto **arguments = pointerAt<void *>(argumentsAddress);
  // On the stack, where the collector sees them and leaves their arrays in place.
  auto *volatile *pinned = static_cast<Object *volatile *>(alloca((cif->nargs + 1) * sizeof(Object *)));
  pinned[cif->nargs] = stateArray;
  for (unsigned index = 0; heapBases && index < cif->nargs; ++index) {
    pinned[index] = heapBases->get(static_cast<jint>(index));
    if (pinned[index])
      *static_cast<jlong *>(arguments[index]) =
          addressIn(pinned[index], *static_cast<jlong *>(arguments[index]));
  }
  auto *state = pointerAt<jint>(addressIn(stateArray, stateOffset));

  // libffi writes a whole word for a narrower result, but Java has room only for the value.
  ffi_arg word = 0;
  bool isNarrow = cif->rtype->size < sizeof word;
  callForeign([&] {
    ffi_call(cif, pointerAt<void()>(function), isNarrow ? &word : pointerAt<void>(result), arguments);
    if (stateMask & capturesErrno)
      *state = errno;
  });
  if (isNarrow && result)
    std::memcpy(pointerAt<void>(result), &word, cif->rtype->size);
}

void upcall(ffi_cif * /*cif*/, void *result, void **arguments, void *targetSlot) noexcept {
  static constinit KnownMethod doUpcall(libFallback, "doUpcall");
  if (!Thread::currentOrNull() && !attachForeignThread({}, true))
    fatal("a thread could not be attached for an upcall");
  NativeReentry reentry;
  JavaScope scope(JniThread::ensure());
  Object *target = static_cast<Ref *>(targetSlot)->get();
  if (Object *failure =
          catchJava([&] { callStatic(doUpcall, addressOf(result), addressOf(arguments), target); }))
    fatal(concat("an upcall threw ", failure->klass->externalName()));
}

/// Gives the closure, its code and its handle.
jint createClosure(jlong cif, Object *target, LongArray *pointers) {
  void *code = nullptr;
  auto *closure = static_cast<ffi_closure *>(ffi_closure_alloc(sizeof(ffi_closure), &code));
  if (!closure)
    raise("java/lang/OutOfMemoryError", "Failed to allocate upcall stub");
  Handle handle = Handle::make(target);
  ffi_status status = ffi_prep_closure_loc(closure, pointerAt<ffi_cif>(cif), upcall, handle.slot, code);
  if (status != FFI_OK) {
    handle.release();
    ffi_closure_free(closure);
    return status;
  }
  pointers->data()[0] = addressOf(closure);
  pointers->data()[1] = addressOf(code);
  pointers->data()[2] = addressOf(handle.slot);
  return status;
}

void freeClosure(jlong closure, jlong targetSlot) {
  Handle{pointerAt<Ref>(targetSlot)}.release();
  ffi_closure_free(pointerAt<void>(closure));
}

jint prepare(jlong cif, jint abi, jint count, jlong result, jlong parameters) {
  return ffi_prep_cif(pointerAt<ffi_cif>(cif), static_cast<ffi_abi>(abi), count, pointerAt<ffi_type>(result),
                      pointerAt<ffi_type *>(parameters));
}

jint prepareVariadic(jlong cif, jint abi, jint fixedCount, jint count, jlong result, jlong parameters) {
  return ffi_prep_cif_var(pointerAt<ffi_cif>(cif), static_cast<ffi_abi>(abi), fixedCount, count,
                          pointerAt<ffi_type>(result), pointerAt<ffi_type *>(parameters));
}

jint getStructOffsets(jint abi, jlong type, jlong offsets) {
  return ffi_get_struct_offsets(static_cast<ffi_abi>(abi), pointerAt<ffi_type>(type),
                                pointerAt<size_t>(offsets));
}

template <ffi_type &TheType>
jlong typeAddress() {
  return addressOf(&TheType);
}

template <class T, auto Number>
T constant() {
  return Number;
}

} // namespace

JAOT_NATIVES(libFallback, native<constant<bool, true>>("init"), native<downcall>("doDowncall"),
             native<createClosure>("createClosure"), native<freeClosure>("freeClosure"),
             native<prepare>("ffi_prep_cif"), native<prepareVariadic>("ffi_prep_cif_var"),
             native<getStructOffsets>("ffi_get_struct_offsets"),
             native<constant<jlong, sizeof(ffi_cif)>>("sizeofCif"),
             native<constant<jint, FFI_DEFAULT_ABI>>("ffi_default_abi"),
             native<constant<jshort, FFI_TYPE_STRUCT>>("ffi_type_struct"),
             native<typeAddress<ffi_type_void>>("ffi_type_void"),
             native<typeAddress<ffi_type_uint8>>("ffi_type_uint8"),
             native<typeAddress<ffi_type_sint8>>("ffi_type_sint8"),
             native<typeAddress<ffi_type_uint16>>("ffi_type_uint16"),
             native<typeAddress<ffi_type_sint16>>("ffi_type_sint16"),
             native<typeAddress<ffi_type_uint32>>("ffi_type_uint32"),
             native<typeAddress<ffi_type_sint32>>("ffi_type_sint32"),
             native<typeAddress<ffi_type_uint64>>("ffi_type_uint64"),
             native<typeAddress<ffi_type_sint64>>("ffi_type_sint64"),
             native<typeAddress<ffi_type_float>>("ffi_type_float"),
             native<typeAddress<ffi_type_double>>("ffi_type_double"),
             native<typeAddress<ffi_type_pointer>>("ffi_type_pointer"),
             native<constant<jint, sizeof(short)>>("ffi_sizeof_short"),
             native<constant<jint, sizeof(int)>>("ffi_sizeof_int"),
             native<constant<jint, sizeof(long)>>("ffi_sizeof_long"),
             native<constant<jint, sizeof(wchar_t)>>("ffi_sizeof_wchar"),
             native<constant<jint, alignof(long long)>>("alignof_long_long"),
             native<constant<jint, alignof(double)>>("alignof_double"));

} // namespace jaot::jni
