#include "rt/heap/Accounts.h"
#include "rt/heap/Shards.h"

#include <memory>
#include <random>
#include <vector>

#include <gtest/gtest.h>

namespace dwell::heap {
namespace {

/// Allocates and frees at random, in turn on \p NumThreads shards. Accounts are
/// closed into an heir now and then, as those of threads that end. Returns by
/// how much the peak was missed.
int64_t missedBytes(unsigned NumThreads, unsigned Seed) {
  const auto All = std::make_unique<Accounts>();
  const auto Threads = std::make_unique<Shards>();
  for (unsigned I = 0; I < NumThreads; ++I)
    Threads->join();
  constexpr unsigned NumRows = 8;
  AccountId Places[NumRows] = {}, Heirs[NumRows] = {};
  struct Block {
    Account *In;
    unsigned Row;
    int64_t Bytes;
  };
  std::vector<Block> Blocks;
  std::vector<int64_t> Live(NumRows), AtPeak(NumRows);
  int64_t Sum = 0, TruePeak = 0;
  std::mt19937 Random(Seed);
  for (int Step = 0; Step < 50'000; ++Step) {
    Shard &Own = Threads->begin()[Random() % NumThreads];
    const unsigned Row = Random() % NumRows;
    if (Random() % 50 == 0 && Places[Row]) {
      All->close(std::exchange(Places[Row], 0), &Heirs[Row]);
    } else if (Blocks.empty() || Random() % 2) {
      const Block New = {All->at(Places[Row]), Row,
                         static_cast<int64_t>(1 + Random() % 50'000)};
      Blocks.push_back(New);
      All->addAllocated(*New.In, 1, New.Bytes, /*IsShared=*/false);
      Live[Row] += New.Bytes;
      TruePeak = std::max(TruePeak, Sum += New.Bytes);
      if (Threads->grow(Own, New.Bytes)) {
        All->notePeak();
        AtPeak = Live;
      }
    } else {
      std::swap(Blocks[Random() % Blocks.size()], Blocks.back());
      const Block Old = Blocks.back();
      Blocks.pop_back();
      Threads->shrink(Own, Old.Bytes);
      All->addFreed(*Old.In, Old.Bytes);
      Live[Old.Row] -= Old.Bytes;
      Sum -= Old.Bytes;
    }
  }
  for (unsigned Row = 0; Row < NumRows; ++Row) {
    const abi::HeapFigures Own = All->read(Places[Row]),
                           Heir = All->read(Heirs[Row]);
    EXPECT_EQ(Own.AllocBytes + Heir.AllocBytes - Own.FreedBytes -
                  Heir.FreedBytes,
              static_cast<uint64_t>(Live[Row]));
    EXPECT_EQ(Own.PeakBytes + Heir.PeakBytes,
              static_cast<uint64_t>(AtPeak[Row]));
    TruePeak -= AtPeak[Row];
  }
  // About a thousand accounts were opened.
  EXPECT_LT(All->size(), 300U);
  return TruePeak;
}

TEST(HeapPeak, IsExactWithOneThread) {
  for (unsigned Seed = 0; Seed < 5; ++Seed)
    EXPECT_EQ(missedBytes(1, Seed), 0);
}

TEST(HeapPeak, IsWithinTheMarginWithSeveral) {
  for (unsigned Seed = 0; Seed < 5; ++Seed)
    EXPECT_LE(missedBytes(3, Seed), 3 * Shards::Margin);
}

} // namespace
} // namespace dwell::heap
