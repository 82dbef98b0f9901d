#include "runtime/support/InstructionLength.h"

#include <gtest/gtest.h>
#include <llvm-c/Disassembler.h>
#include <llvm-c/Target.h>

#include <random>
#include <vector>

namespace jaot {
namespace {

std::vector<uint8_t> randomBytesAfterEscape(std::mt19937 &random) {
  const std::vector<uint8_t> starts[] = {
      {},          {0x66},       {0x48},       {0x66, 0x48},       {0xF0, 0x41},
      {0x0F},      {0xF3, 0x0F}, {0x66, 0x0F}, {0x66, 0x0F, 0x38}, {0x66, 0x0F, 0x3A},
      {0xC5},      {0xC4, 0xE2}, {0xC4, 0xE3}, {0x62, 0xF1},       {0x62, 0xF2},
      {0x62, 0xF3}};
  std::vector<uint8_t> bytes = starts[random() % std::size(starts)];
  size_t first = bytes.size();
  while (bytes.size() < 16)
    bytes.push_back(static_cast<uint8_t>(random()));
  // No further prefix, and none of the escapes that only other processors have.
  constexpr std::string_view unwanted = "\x0F\x26\x2E\x36\x3E\x62\x64\x65\x66\x67\x8F\xD5\xF0\xF2\xF3";
  if (first < 3 && (unwanted.contains(static_cast<char>(bytes[first])) || bytes[first] >> 4 == 4))
    bytes[first] = 0x89;
  return bytes;
}

TEST(InstructionLength, AgreesWithLlvmsDisassembler) {
  LLVMInitializeX86TargetInfo();
  LLVMInitializeX86TargetMC();
  LLVMInitializeX86Disassembler();
  LLVMDisasmContextRef disassembler = LLVMCreateDisasm("x86_64-linux-gnu", nullptr, 0, nullptr, nullptr);
  std::mt19937 random(1);
  size_t compared = 0;
  for (int round = 0; round < 200'000; ++round) {
    std::vector<uint8_t> bytes = randomBytesAfterEscape(random);
    char line[128];
    size_t length = LLVMDisasmInstruction(disassembler, bytes.data(), bytes.size(), 0, line, sizeof line);
    std::string_view text = length ? line : "";
    bool usesPort = text.contains("%dx");
    if (!text.contains("(%r") || usesPort)
      continue;
    ++compared;
    ASSERT_EQ(lengthOfMemoryAccess(bytes.data()), length) << text << testing::PrintToString(bytes);
  }
  LLVMDisasmDispose(disassembler);
  EXPECT_GT(compared, 20'000U);
}

} // namespace
} // namespace jaot
