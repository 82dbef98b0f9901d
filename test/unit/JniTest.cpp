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

size_t countLive(LocalTable &table) {
  size_t count = 0;
  table.visit([&](Object *&) { ++count; });
  return count;
}

TEST(JniLocals, WalkingAListReusesTwoSlots) {
  Object object{};
  LocalTable table;
  LocalSlot *first = &table.add(object);
  LocalSlot *current = first;
  for (int step = 0; step < 100; ++step) {
    LocalSlot *next = &table.add(object);
    table.remove(*std::exchange(current, next));
    EXPECT_LE(current - first, 1);
  }
  EXPECT_EQ(countLive(table), 1U);
}

TEST(JniLocals, AFrameDoesNotReuseASlotOfTheFrameAroundIt) {
  Object object{};
  LocalTable table;
  LocalSlot &outer = table.add(object);
  table.pushFrame();
  table.remove(outer);
  table.add(object);
  table.popFrame();
  EXPECT_EQ(countLive(table), 0U);
}

TEST(JniLocals, ANestedCallFreesOnlyItsOwnEvenWithAFrameLeftOpen) {
  Object object{};
  LocalTable table;
  LocalSlot &outer = table.add(object);
  LocalTable::Call suspended = table.suspendCall();
  table.pushFrame();
  LocalSlot &inner = table.add(object);
  table.finishCall();
  table.resumeCall(suspended);
  EXPECT_TRUE(table.isLive(outer));
  EXPECT_FALSE(table.isLive(inner));
}

} // namespace
} // namespace jaot::jni
