// Inflater and Deflater. Java owns each z_stream, by its address, and locks around every call.
#include "runtime/natives/io/SystemCalls.h"

#include <memory>
#include <zlib.h>

namespace jaot {
namespace {

constinit KnownField<jint> inputConsumed{"java/util/zip/Inflater", "inputConsumed"};
constinit KnownField<jint> outputConsumed{"java/util/zip/Inflater", "outputConsumed"};

/// Part of a Java array, or native memory.
struct Bytes {
  Bytes(ByteArray *array, jint offset, jint length)
      : data(reinterpret_cast<Bytef *>(array->data() + offset)), length(length) {}
  Bytes(jlong address, jint length) : data(pointerAt<Bytef>(address)), length(length) {}

  Bytef *data;
  jint length;
};

struct Progress {
  int status;
  jint read;
  jint written;

  /// As Inflater and Deflater unpack it. The meaning of the top bit is their own.
  jlong pack(bool topBit) const {
    return static_cast<jlong>(uint64_t{topBit} << 63 | uint64_t{status == Z_STREAM_END} << 62 |
                              static_cast<uint64_t>(written) << 31 | static_cast<uint64_t>(read));
  }
};

z_stream &streamAt(jlong address) { return *pointerAt<z_stream>(address); }

[[noreturn]] void raiseZlibError(const z_stream &stream, int status) {
  if (status == Z_MEM_ERROR)
    raise("java/lang/OutOfMemoryError");
  raise("java/lang/InternalError", stream.msg ? stream.msg : zError(status));
}

/// `input` and `output` lie on the stack throughout, which keeps the arrays in place.
template <class Step>
Progress advance(z_stream &stream, const Bytes &input, const Bytes &output, Step &&step) {
  int status = blocking([&] {
    Bytef nowhere; // An empty buffer may have no address, but zlib insists on one.
    stream.next_in = input.data;
    stream.avail_in = input.length;
    stream.next_out = output.data ? output.data : &nowhere;
    stream.avail_out = output.length;
    return step();
  });
  return {status, input.length - static_cast<jint>(stream.avail_in),
          output.length - static_cast<jint>(stream.avail_out)};
}

jlong inflateSome(Object *inflater, jlong address, Bytes input, Bytes output) {
  z_stream &stream = streamAt(address);
  Progress progress = advance(stream, input, output, [&] { return inflate(&stream, Z_SYNC_FLUSH); });
  if (progress.status == Z_DATA_ERROR) {
    inputConsumed.set(*inflater, progress.read);
    outputConsumed.set(*inflater, progress.written);
    constexpr std::string_view dataFormatException = "java/util/zip/DataFormatException";
    stream.msg ? raise(dataFormatException, stream.msg) : raise(dataFormatException);
  }
  if (progress.status < 0 && progress.status != Z_BUF_ERROR)
    raiseZlibError(stream, progress.status);
  return progress.pack(/*needsDictionary*/ progress.status == Z_NEED_DICT);
}

/// If bit 0 of the parameters is set, the two bits above it are a new strategy and the rest a new level.
jlong deflateSome(Object *, jlong address, Bytes input, Bytes output, jint flush, jint parameters) {
  z_stream &stream = streamAt(address);
  bool setsParameters = parameters & 1;
  Progress progress = advance(stream, input, output, [&] {
    return setsParameters ? deflateParams(&stream, parameters >> 3, parameters >> 1 & 3)
                          : deflate(&stream, flush);
  });
  if (progress.status < 0 && progress.status != Z_BUF_ERROR)
    raiseZlibError(stream, progress.status);
  return progress.pack(/*parametersStillPending*/ setsParameters && progress.status == Z_BUF_ERROR);
}

/// The four natives of a direction, one for each pairing of arrays and direct buffers.
template <auto Run, class... More>
struct Pairings {
  static jlong bytesBytes(Object *self, jlong stream, ByteArray *in, jint inOffset, jint inLength,
                          ByteArray *out, jint outOffset, jint outLength, More... more) {
    return Run(self, stream, {in, inOffset, inLength}, {out, outOffset, outLength}, more...);
  }
  static jlong bytesBuffer(Object *self, jlong stream, ByteArray *in, jint inOffset, jint inLength, jlong out,
                           jint outLength, More... more) {
    return Run(self, stream, {in, inOffset, inLength}, {out, outLength}, more...);
  }
  static jlong bufferBytes(Object *self, jlong stream, jlong in, jint inLength, ByteArray *out,
                           jint outOffset, jint outLength, More... more) {
    return Run(self, stream, {in, inLength}, {out, outOffset, outLength}, more...);
  }
  static jlong bufferBuffer(Object *self, jlong stream, jlong in, jint inLength, jlong out, jint outLength,
                            More... more) {
    return Run(self, stream, {in, inLength}, {out, outLength}, more...);
  }
};
using Inflate = Pairings<inflateSome>;
using Deflate = Pairings<deflateSome, jint, jint>;

template <class Initialize>
jlong newStream(Initialize &&initialize) {
  auto stream = std::make_unique<z_stream>();
  int status = initialize(stream.get());
  if (status == Z_STREAM_ERROR)
    raise("java/lang/IllegalArgumentException");
  if (status != Z_OK)
    raiseZlibError(*stream, status);
  return addressOf(stream.release());
}

int windowBits(bool noWrapper) { return noWrapper ? -MAX_WBITS : MAX_WBITS; }

jlong newInflater(bool noWrapper) {
  return newStream([&](z_stream *stream) { return inflateInit2(stream, windowBits(noWrapper)); });
}

jlong newDeflater(jint level, jint strategy, bool noWrapper) {
  constexpr int defaultMemoryLevel = 8;
  return newStream([&](z_stream *stream) {
    return deflateInit2(stream, level, Z_DEFLATED, windowBits(noWrapper), defaultMemoryLevel, strategy);
  });
}

template <auto Set>
void setDictionaryAt(jlong address, jlong dictionary, jint length) {
  if (Set(&streamAt(address), pointerAt<Bytef>(dictionary), length) != Z_OK)
    raise("java/lang/IllegalArgumentException");
}

template <auto Set>
void setDictionary(jlong address, ByteArray *dictionary, jint offset, jint length) {
  setDictionaryAt<Set>(address, addressOf(dictionary->data() + offset), length);
}

jint adlerOf(jlong address) { return static_cast<jint>(streamAt(address).adler); }

template <auto Reset>
void reset(jlong address) {
  if (int status = Reset(&streamAt(address)); status != Z_OK)
    raiseZlibError(streamAt(address), status);
}

template <auto End>
void end(jlong address) {
  std::unique_ptr<z_stream> stream(&streamAt(address));
  End(stream.get());
}

} // namespace

JAOT_NATIVES("java/util/zip/Inflater", native<newInflater>("init"),
             native<setDictionary<inflateSetDictionary>>("setDictionary"),
             native<setDictionaryAt<inflateSetDictionary>>("setDictionaryBuffer"),
             native<Inflate::bytesBytes>("inflateBytesBytes"),
             native<Inflate::bytesBuffer>("inflateBytesBuffer"),
             native<Inflate::bufferBytes>("inflateBufferBytes"),
             native<Inflate::bufferBuffer>("inflateBufferBuffer"), native<adlerOf>("getAdler"),
             native<reset<inflateReset>>("reset"), native<end<inflateEnd>>("end"));

JAOT_NATIVES("java/util/zip/Deflater", native<newDeflater>("init"),
             native<setDictionary<deflateSetDictionary>>("setDictionary"),
             native<setDictionaryAt<deflateSetDictionary>>("setDictionaryBuffer"),
             native<Deflate::bytesBytes>("deflateBytesBytes"),
             native<Deflate::bytesBuffer>("deflateBytesBuffer"),
             native<Deflate::bufferBytes>("deflateBufferBytes"),
             native<Deflate::bufferBuffer>("deflateBufferBuffer"), native<adlerOf>("getAdler"),
             native<reset<deflateReset>>("reset"), native<end<deflateEnd>>("end"));

} // namespace jaot
