#include "runtime/support/InstructionLength.h"

#include <algorithm>
#include <initializer_list>

namespace jaot {
namespace {

enum OpcodeMap : uint8_t { OneByte, After0F, After0F38, After0F3A };

bool isAmong(uint8_t byte, std::initializer_list<int> set) { return std::ranges::contains(set, byte); }

/// Leaves `next` at the opcode.
unsigned readEscape(const uint8_t *&next) {
  const uint8_t *start = next;
  switch (*start) {
  case 0xC5: next += 2; return After0F;
  case 0xC4: next += 3; return start[1] & 0x1F;
  case 0x62: next += 4; return start[1] & 0x07;
  case 0x0F:
    next += isAmong(start[1], {0x38, 0x3A}) ? 2 : 1;
    return start[1] == 0x38 ? After0F38 : start[1] == 0x3A ? After0F3A : After0F;
  default: return OneByte;
  }
}

/// With the ModR/M byte itself.
size_t addressLength(const uint8_t *modRm) {
  unsigned mode = *modRm >> 6;
  bool hasIndex = (*modRm & 7) == 4;
  bool lacksBase = mode == 0 && (modRm[hasIndex] & 7) == 5;
  return 1 + hasIndex + (mode == 2 || lacksBase ? 4 : mode);
}

size_t immediateLength(unsigned map, uint8_t opcode, uint8_t modRm, size_t wordSize) {
  if (map != OneByte)
    return map == After0F3A ||
           (map == After0F && isAmong(opcode, {0x70, 0x71, 0x72, 0x73, 0xA4, 0xAC, 0xBA, 0xC2, 0xC4, 0xC6}));
  bool isTest = (modRm >> 3 & 7) < 2;
  if (isAmong(opcode, {0x69, 0x81, 0xC7}) || (opcode == 0xF7 && isTest))
    return wordSize;
  return isAmong(opcode, {0x6B, 0x80, 0x83, 0xC0, 0xC1, 0xC6}) || (opcode == 0xF6 && isTest);
}

} // namespace

size_t lengthOfMemoryAccess(const uint8_t *instruction) {
  const uint8_t *next = instruction;
  size_t wordSize = 4;
  for (; isAmong(*next, {0x26, 0x2E, 0x36, 0x3E, 0x64, 0x65, 0x66, 0x67, 0xF0, 0xF2, 0xF3}); ++next)
    if (*next == 0x66)
      wordSize = 2;
  if (bool isRex = (*next & 0xF0) == 0x40; isRex && (*next++ & 0x08))
    wordSize = 4;

  unsigned map = readEscape(next);
  uint8_t opcode = *next++;
  size_t length = next - instruction;
  if (map == OneByte && opcode >= 0xA0 &&
      opcode <= 0xAF) // An absolute address, or else a string instruction.
    return length + (opcode <= 0xA3 ? sizeof(uint64_t) : 0);
  return length + addressLength(next) + immediateLength(map, opcode, *next, wordSize);
}

} // namespace jaot
