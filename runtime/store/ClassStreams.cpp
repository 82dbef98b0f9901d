// One walk over the format of JVMS 4 serves both ways. Each step moves an item between the file and a stream,
// and yields its value, which is all that the predictions depend on.
#include "runtime/store/ClassStreams.h"

#include "runtime/classfile/ByteReader.h"
#include "runtime/classfile/Opcodes.h"

#include <algorithm>
#include <array>

namespace jaot {
namespace {

/// The split form has the size of each of these, and then each. Where several are merged, each size and each
/// stream is given for all classes in turn.
enum Stream : uint8_t { Text, Pool, Members, Instructions, Operands, Offsets, Lines, Variables, StreamCount };

enum class Coding : uint8_t {
  Guess,     // Zero if the value is the expected one, and otherwise one more than the value.
  Difference // From the expected one, with the sign in the lowest bit.
};

void appendNumber(std::string &stream, uint64_t number) {
  for (; number >= 0x80; number >>= 7)
    stream.push_back(static_cast<char>(number | 0x80));
  stream.push_back(static_cast<char>(number));
}

uint64_t readNumber(ByteReader &stream) {
  uint64_t number = 0;
  for (unsigned shift = 0, byte = 0x80; byte & 0x80; shift = (shift + 7) % 64) {
    byte = stream.u1();
    number |= uint64_t{byte & 0x7F} << shift;
  }
  return number;
}

std::string_view textOf(Bytes bytes) { return {reinterpret_cast<const char *>(bytes.data()), bytes.size()}; }

Bytes bytesOf(std::string_view text) { return {reinterpret_cast<const uint8_t *>(text.data()), text.size()}; }

using Streams = std::array<Bytes, StreamCount>;

Streams streamsOf(Bytes split, PlaceInMerge place) {
  ByteReader whole(split);
  std::array<size_t, StreamCount> starts{};
  std::array<size_t, StreamCount> sizes{};
  size_t offset = 0;
  for (size_t stream = 0; stream < StreamCount; ++stream) {
    for (size_t index = 0; index < place.count; ++index) {
      size_t size = readNumber(whole);
      if (index == place.index)
        starts[stream] = offset, sizes[stream] = size;
      offset += size;
    }
  }
  Streams streams;
  std::ranges::transform(starts, sizes, streams.begin(), [&](size_t start, size_t size) {
    ByteReader rest = whole;
    rest.take(start);
    return rest.take(size);
  });
  return streams;
}

std::string merge(std::span<const Streams> classes) {
  std::string sizes;
  std::string contents;
  for (size_t stream = 0; stream < StreamCount; ++stream) {
    for (const Streams &streams : classes) {
      appendNumber(sizes, streams[stream].size());
      contents += textOf(streams[stream]);
    }
  }
  return sizes + contents;
}

class Splitter {
public:
  explicit Splitter(Bytes file) : size(file.size()), file(file) {}

  size_t position() const { return size - file.remaining().size(); }

  Bytes copy(Stream stream, size_t count) {
    Bytes bytes = file.take(count);
    streams[stream] += textOf(bytes);
    return bytes;
  }

  uint32_t move(Stream stream, unsigned width, Coding coding, uint32_t expected) {
    uint32_t value = width == 1 ? file.u1() : width == 2 ? file.u2() : file.u4();
    unsigned spareBits = 32 - 8 * width;
    int32_t difference = static_cast<int32_t>((value - expected) << spareBits) >> spareBits;
    if (coding == Coding::Guess)
      appendNumber(streams[stream], value == expected ? 0 : uint64_t{value} + 1);
    else
      appendNumber(streams[stream],
                   static_cast<uint32_t>(difference) << 1 ^ static_cast<uint32_t>(difference >> 31));
    return value;
  }

  /// Modified UTF-8 has no zero byte, so one can end it.
  Bytes moveText() {
    Bytes text = copy(Text, file.u2());
    streams[Text].push_back('\0');
    return text;
  }

  template <class Action>
  void withLength(Action moveContents) {
    file.u4();
    moveContents();
  }

  std::string finish() const {
    Streams views;
    std::ranges::transform(streams, views.begin(), bytesOf);
    return merge({&views, 1});
  }

private:
  size_t size;
  ByteReader file;
  std::array<std::string, StreamCount> streams;
};

class Joiner {
public:
  Joiner(const Streams &streams, std::span<uint8_t> file)
      : file(file), streams(streams.begin(), streams.end()) {}

  size_t position() const { return used; }

  Bytes copy(Stream stream, size_t count) {
    std::span<uint8_t> target = claim(count);
    std::ranges::copy(streams[stream].take(count), target.begin());
    return target;
  }

  uint32_t move(Stream stream, unsigned width, Coding coding, uint32_t expected) {
    uint64_t number = readNumber(streams[stream]);
    uint64_t value =
        coding == Coding::Guess ? (number ? number - 1 : expected) : expected + (number >> 1 ^ -(number & 1));
    return store(claim(width), value);
  }

  Bytes moveText() {
    size_t length = textOf(streams[Text].remaining()).find('\0');
    store(claim(2), length);
    Bytes text = copy(Text, length);
    streams[Text].u1();
    return text;
  }

  template <class Action>
  void withLength(Action moveContents) {
    std::span<uint8_t> length = claim(4);
    size_t start = used;
    moveContents();
    store(length, used - start);
  }

private:
  std::span<uint8_t> claim(size_t count) {
    if (count > file.size() - used)
      throw ClassFormatFailure{"Extra bytes at the end of class file"};
    used += count;
    return file.subspan(used - count, count);
  }

  /// Gives what fits.
  static uint32_t store(std::span<uint8_t> target, uint64_t value) {
    for (size_t index = 0; index < target.size(); ++index)
      target[index] = static_cast<uint8_t>(value >> 8 * (target.size() - 1 - index));
    return static_cast<uint32_t>(value & ((uint64_t{1} << 8 * target.size()) - 1));
  }

  std::span<uint8_t> file;
  size_t used = 0;
  std::vector<ByteReader> streams;
};

template <class Mover>
class Walk {
public:
  explicit Walk(Mover &mover) : mover(mover) {}

  void moveClass() {
    mover.copy(Members, 8);
    movePool();
    mover.copy(Members, 2);
    thisClass = reference(Members, Other);
    reference(Members, Other);
    repeat(Members, [&] { reference(Members, Other); });
    for (int fieldsThenMethods = 0; fieldsThenMethods < 2; ++fieldsThenMethods) {
      repeat(Members, [&] {
        number(Members);
        reference(Members, Utf8);
        reference(Members, Utf8);
        moveAttributes();
      });
    }
    moveAttributes();
  }

private:
  enum Kind : uint8_t { Utf8, Other };

  struct Constant {
    Kind kind = Other;
    bool isUsed = false;
    std::string_view text;
  };

  uint32_t guess(Stream stream, unsigned width, uint32_t expected) {
    return mover.move(stream, width, Coding::Guess, expected);
  }
  uint32_t near(Stream stream, unsigned width, uint32_t expected) {
    return mover.move(stream, width, Coding::Difference, expected);
  }
  uint32_t number(Stream stream, unsigned width = 2) { return guess(stream, width, 0); }

  template <class Action>
  void repeat(Stream stream, Action moveItem, unsigned width = 2) {
    for (uint32_t count = number(stream, width); count > 0; --count)
      moveItem();
  }

  void markUsed(uint32_t index) {
    if (index < pool.size())
      pool[index].isUsed = true;
  }

  /// javac numbers a constant when it first needs it, and then its parts, breadth first.
  void movePool() {
    pool.resize(std::max(number(Pool), 1U));
    uint32_t highest = 0;
    auto movePart = [&] {
      uint32_t part = guess(Pool, 2, highest + 1);
      markUsed(part);
      highest += part == highest + 1;
    };
    for (uint32_t index = 1; index < pool.size(); ++index) {
      highest = std::max(highest, index);
      switch (static_cast<ConstantTag>(mover.copy(Pool, 1)[0])) {
      case ConstantTag::Utf8:
        pool[index].kind = Utf8;
        pool[index].text = textOf(mover.moveText());
        break;
      case ConstantTag::Integer:
      case ConstantTag::Float: mover.copy(Offsets, 4); break;
      case ConstantTag::Long:
      case ConstantTag::Double:
        mover.copy(Offsets, 8);
        markUsed(++index);
        break;
      case ConstantTag::MethodHandle:
        mover.copy(Pool, 1);
        movePart();
        break;
      case ConstantTag::Dynamic:
      case ConstantTag::InvokeDynamic:
        bootstrap = near(Pool, 2, bootstrap);
        movePart();
        break;
      case ConstantTag::FieldRef:
      case ConstantTag::MethodRef:
      case ConstantTag::InterfaceMethodRef:
      case ConstantTag::NameAndType: movePart(); [[fallthrough]];
      default: movePart();
      }
    }
  }

  /// So the first use of a constant is likely to name the next of its kind that nothing has used.
  uint32_t reference(Stream stream, Kind kind, unsigned width = 2) {
    uint32_t &next = nextUnused[kind];
    while (next < pool.size() && (pool[next].isUsed || pool[next].kind != kind))
      ++next;
    uint32_t index = guess(stream, width, next);
    if (index > 0 && index < pool.size() && !pool[index].isUsed)
      nextUnused[pool[index].kind] = index;
    markUsed(index);
    return index;
  }

  void moveAttributes(bool inCode = false) {
    repeat(Members, [&] {
      uint32_t index = reference(Members, Utf8);
      std::string_view name = index < pool.size() ? pool[index].text : "";
      auto known = [&](auto moveContents) { mover.withLength(moveContents); };
      if (name == "Code" && !inCode)
        known([&] { moveCode(); });
      else if (name == "LineNumberTable")
        known([&] { moveLines(); });
      else if (name == "LocalVariableTable" || name == "LocalVariableTypeTable")
        known([&] { moveVariables(); });
      else if (name == "StackMapTable")
        known([&] { moveFrames(); });
      else if (name == "Signature" || name == "SourceFile")
        known([&] { reference(Members, Utf8); });
      else if (name == "ConstantValue" || name == "NestHost")
        known([&] { reference(Members, Other); });
      else if (name == "Exceptions" || name == "NestMembers" || name == "PermittedSubclasses")
        known([&] { repeat(Members, [&] { reference(Members, Other); }); });
      else if (name == "InnerClasses")
        known([&] { repeat(Members, [&] { moveInnerClass(); }); });
      else if (name == "BootstrapMethods")
        known([&] { repeat(Members, [&] { moveBootstrapMethod(); }); });
      else
        mover.copy(Members, number(Members, 4));
    });
  }

  void moveInnerClass() {
    reference(Members, Other);
    markUsed(guess(Members, 2, thisClass));
    reference(Members, Utf8);
    number(Members);
  }

  void moveBootstrapMethod() {
    reference(Members, Other);
    repeat(Members, [&] { reference(Members, Other); });
  }

  void moveCode() {
    number(Members);
    number(Members);
    codeLength = number(Offsets, 4);
    for (size_t start = mover.position(); mover.position() - start < codeLength;)
      moveInstruction(start);
    repeat(Members, [&] {
      near(Offsets, 2, near(Offsets, 2, number(Offsets)));
      reference(Operands, Other);
    });
    moveAttributes(/*inCode=*/true);
  }

  void moveInstruction(size_t codeStart) {
    auto opcode = static_cast<Opcode>(mover.copy(Instructions, 1)[0]);
    switch (opcode > Opcode::JsrW ? OperandKind::None : infoOf(opcode).operand) {
    case OperandKind::None:
    case OperandKind::ImpliedLocal: break;
    // Code that fills an array counts upwards.
    case OperandKind::Byte: lastPushed[0] = guess(Operands, 1, lastPushed[0] + 1); break;
    case OperandKind::Short: lastPushed[1] = guess(Operands, 2, lastPushed[1] + 1); break;
    case OperandKind::Local:
    case OperandKind::ArrayType: mover.copy(Instructions, 1); break;
    case OperandKind::Increment: mover.copy(Instructions, 2); break;
    case OperandKind::Pool8: reference(Operands, Other, 1); break;
    case OperandKind::Pool16: reference(Operands, Other); break;
    case OperandKind::Pool16Wide:
    case OperandKind::MultiArray:
      reference(Operands, Other);
      mover.copy(Instructions, opcode == Opcode::MultiANewArray ? 1 : 2);
      break;
    case OperandKind::Branch16: near(Offsets, 2, 0); break;
    case OperandKind::Branch32: near(Offsets, 4, 0); break;
    case OperandKind::Switch: moveSwitch(opcode == Opcode::TableSwitch, codeStart); break;
    case OperandKind::Wide:
      mover.copy(Instructions, static_cast<Opcode>(mover.copy(Instructions, 1)[0]) == Opcode::IInc ? 4 : 2);
      break;
    }
  }

  void moveSwitch(bool isTable, size_t codeStart) {
    mover.copy(Instructions, (codeStart - mover.position()) % 4);
    near(Offsets, 4, 0);
    uint32_t key = isTable ? near(Offsets, 4, 0) : 0;
    uint32_t count = near(Offsets, 4, key) - key + isTable;
    for (uint32_t target = 0; count > 0; --count) {
      if (!isTable)
        key = near(Offsets, 4, key);
      target = near(Offsets, 4, target);
    }
  }

  void moveLines() {
    uint32_t offset = 0;
    repeat(Lines, [&] {
      offset = near(Lines, 2, offset);
      line = near(Lines, 2, line);
    });
  }

  void moveVariables() {
    uint32_t start = 0;
    uint32_t slot = UINT16_MAX;
    repeat(Variables, [&] {
      start = guess(Variables, 2, 0);
      guess(Variables, 2, codeLength - start);
      reference(Variables, Utf8);
      reference(Variables, Utf8);
      slot = near(Variables, 2, slot + 1);
    });
  }

  /// JVMS 4.7.4.
  void moveFrames() {
    constexpr uint8_t objectType = 7;
    constexpr uint8_t sameLocalsExtended = 247;
    constexpr uint8_t sameExtended = 251;
    constexpr uint8_t full = 255;
    auto moveType = [&] {
      if (uint8_t tag = mover.copy(Offsets, 1)[0]; tag == objectType)
        reference(Offsets, Other);
      else if (tag > objectType)
        number(Offsets);
    };
    repeat(Offsets, [&] {
      uint8_t kind = mover.copy(Offsets, 1)[0];
      if (kind >= sameLocalsExtended)
        number(Offsets);
      if (kind == full) {
        repeat(Offsets, moveType);
        repeat(Offsets, moveType);
      } else if (kind > sameExtended) {
        for (int added = kind - sameExtended; added > 0; --added)
          moveType();
      } else if (kind >= 64 && kind <= sameLocalsExtended) {
        moveType();
      }
    });
  }

  Mover &mover;
  std::vector<Constant> pool;
  uint32_t nextUnused[2] = {1, 1}; // By Kind.
  uint32_t thisClass = 0;
  uint32_t bootstrap = 0;
  uint32_t codeLength = 0;
  uint32_t line = 0;
  uint32_t lastPushed[2] = {};
};

} // namespace

std::string splitClassFile(Bytes file) {
  if (!textOf(file).starts_with("\xCA\xFE\xBA\xBE"))
    return {};
  Splitter splitter(file);
  try {
    Walk<Splitter>(splitter).moveClass();
  } catch (const ClassFormatFailure &) {
    return {};
  }
  std::string streams = splitter.finish();
  std::vector<uint8_t> again(file.size());
  return joinClassFile(bytesOf(streams), again) && std::ranges::equal(again, file) ? streams : std::string();
}

std::string mergeStreams(std::span<const std::string> splitClasses) {
  std::vector<Streams> classes;
  for (const std::string &split : splitClasses)
    classes.push_back(streamsOf(bytesOf(split), {}));
  return merge(classes);
}

bool joinClassFile(Bytes streams, std::span<uint8_t> target, PlaceInMerge place) {
  try {
    Joiner joiner(streamsOf(streams, place), target);
    Walk<Joiner>(joiner).moveClass();
    return joiner.position() == target.size();
  } catch (const ClassFormatFailure &) {
    return false;
  }
}

} // namespace jaot
