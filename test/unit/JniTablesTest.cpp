#include "jni/Entry.h"

#include <gtest/gtest.h>

#include <array>
#include <bit>

namespace jaot::jni {
namespace {

template <class Table>
void expectEverySlotFilled(const Table &table, size_t reservedSlots) {
  auto slots = std::bit_cast<std::array<void *, sizeof(Table) / sizeof(void *)>>(table);
  for (size_t index = 0; index < slots.size(); ++index)
    EXPECT_EQ(slots[index] != nullptr, index >= reservedSlots) << "slot " << index;
}

TEST(JniTables, EveryEnvFunctionIsImplemented) { expectEverySlotFilled(functionTable(), 4); }

TEST(JniTables, EveryVmFunctionIsImplemented) { expectEverySlotFilled(*javaVm().functions, 3); }

} // namespace
} // namespace jaot::jni
