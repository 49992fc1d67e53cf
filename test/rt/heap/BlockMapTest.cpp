#include "rt/heap/BlockMap.h"

#include <map>
#include <memory>
#include <random>
#include <thread>
#include <vector>

#include <gtest/gtest.h>

namespace dwell::heap {
namespace {

TEST(BlockMap, AgreesWithAnOrdinaryMap) {
  const auto Map = std::make_unique<BlockMap>();
  Supply<BlockMap::Node> Nodes{};
  std::map<uintptr_t, uint64_t> Model;
  std::mt19937_64 Random(1);
  for (int Step = 0; Step < 200'000; ++Step) {
    // The addresses lie densely on both sides of a region's end.
    const uintptr_t Address =
        (uintptr_t{0x7fff} << 32) - 5000 + Random() % 9999;
    const uint64_t Value = Random() >> (64 - BlockMap::ValueBits) | 1;
    if (Random() % 2)
      ASSERT_EQ(Map->put(Address, Value, Nodes),
                std::exchange(Model[Address], Value));
    else
      ASSERT_EQ(Map->take(Address), std::exchange(Model[Address], 0));
  }
}

TEST(BlockMap, LosesNoEntryWhileNeighboursMoveIt) {
  constexpr uintptr_t NumThreads = 4, End = 4 << 20;
  const auto Map = std::make_unique<BlockMap>();
  std::vector<std::thread> Threads;
  Threads.reserve(NumThreads);
  for (uintptr_t Own = 1; Own <= NumThreads; ++Own)
    Threads.emplace_back([&, Own] {
      Supply<BlockMap::Node> Nodes{};
      for (uintptr_t At = Own * 16; At < End; At += NumThreads * 16) {
        ASSERT_EQ(Map->put(At, Own, Nodes), 0U);
        ASSERT_EQ(Map->take(At), Own);
        ASSERT_EQ(Map->put(At, At, Nodes), 0U);
      }
    });
  for (std::thread &Each : Threads)
    Each.join();
  for (uintptr_t At = 16; At < End; At += 16)
    ASSERT_EQ(Map->take(At), At);
}

} // namespace
} // namespace dwell::heap
