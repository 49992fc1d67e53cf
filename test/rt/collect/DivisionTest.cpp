// The model of docs/time.md, with literal looks and totals.

#include "rt/collect/Division.h"

#include "test/rt/Units.h"

#include <gtest/gtest.h>

#include <random>

namespace dwell {
namespace {

struct Dividing : testing::Test {
  LookTable Table = {};
  Row A = {}, B = {}, C = {};

  /// Each look stands for 4 ms.
  void see(Row &Found, LookTable::Kind Kind, unsigned Times) {
    while (Times--)
      Table.addLook(Found, Kind, 4 * Ms);
  }
  void divide(uint64_t CpuMs, uint64_t BlockedMs = 0, uint64_t WokenMs = 0,
              uint64_t PreemptedMs = 0) {
    divideUnclocked(
        Table, {CpuMs * Ms, BlockedMs * Ms, WokenMs * Ms, PreemptedMs * Ms, 0});
  }
  const Estimate &shown(Row &Any) { return Table.entryOf(Any)->Shown; }
  uint64_t noCoreOf(Row &Any) {
    return Table.entryOf(Any)->PreemptedNs + Table.entryOf(Any)->WokenNs;
  }
};

TEST_F(Dividing, SamplesDivideTheKernelsTotalWhateverTheirOwnSum) {
  see(A, LookTable::Sample, 30);
  see(B, LookTable::Sample, 10);
  divide(200);
  EXPECT_EQ(shown(A).CpuNs, 150 * Ms);
  EXPECT_EQ(shown(B).CpuNs, 50 * Ms);
  EXPECT_EQ(shown(A).NumLooks, 30U);
}

TEST_F(Dividing, TicksOnABusyCoreMoveNoCpuTime) {
  see(A, LookTable::Sample, 95);
  see(B, LookTable::Sample, 5);
  see(A, LookTable::Ready, 50);
  see(B, LookTable::Ready, 50);
  divide(400);
  EXPECT_EQ(shown(B).CpuNs, 20 * Ms);
}

TEST_F(Dividing, FairTicksThatDifferOnlyByChanceCountAsSamplesDo) {
  see(A, LookTable::Sample, 56);
  see(B, LookTable::Sample, 44);
  see(A, LookTable::Running, 44);
  see(B, LookTable::Running, 56);
  divide(400);
  EXPECT_EQ(shown(A).CpuNs, 200 * Ms);
  EXPECT_EQ(shown(A).NumLooks, 100U);
}

TEST_F(Dividing, FairTicksOverruleSamplesThatKeepStepWithALoop) {
  see(A, LookTable::Sample, 100);
  see(A, LookTable::Running, 30);
  see(B, LookTable::Running, 70);
  divide(400);
  EXPECT_EQ(shown(A).CpuNs, 120 * Ms);
  EXPECT_EQ(shown(B).CpuNs, 280 * Ms);
  EXPECT_EQ(shown(B).NumLooks, 70U);
}

TEST_F(Dividing, AFewTicksThatAreOffDoNotOverruleManySamples) {
  see(A, LookTable::Sample, 45);
  see(B, LookTable::Sample, 135);
  see(A, LookTable::Running, 33);
  see(B, LookTable::Running, 27);
  divide(720);
  EXPECT_EQ(shown(A).CpuNs, 234 * Ms);
}

TEST_F(Dividing, ARowThatOnlyWaitedToWakeGetsNoCpuTime) {
  see(A, LookTable::Running, 95);
  see(B, LookTable::Ready, 5);
  divide(380, 0, 20);
  EXPECT_EQ(shown(B).CpuNs, 0U);
  EXPECT_EQ(shown(B).WokenNs, 20 * Ms);
}

TEST_F(Dividing, CodeKeepsItsTimeWhileTheHelperSharesItsCore) {
  see(A, LookTable::Sample, 910);
  see(A, LookTable::Running, 910);
  see(B, LookTable::Sample, 90);
  see(B, LookTable::Ready, 90);
  divide(4000);
  EXPECT_EQ((shown(B).CpuNs + Ms / 2) / Ms, 360U);
}

/// B blocks, and ticks found it ready for 60 ms. Samples saw 400 ms, all in A.
struct Waking : Dividing {
  Waking() {
    see(A, LookTable::Sample, 100);
    see(A, LookTable::Ready, 20);
    see(B, LookTable::Blocked, 50);
    see(B, LookTable::Ready, 15);
  }
};

TEST_F(Waking, GetsTheCpuTimeThatSamplesLeave) {
  divide(440, 200, 10);
  EXPECT_EQ(shown(A).CpuNs, 400 * Ms);
  EXPECT_EQ(shown(B).CpuNs, 40 * Ms);
}

TEST_F(Waking, GetsNoMoreThanTicksSawOfIt) {
  divide(500, 200, 10);
  EXPECT_EQ(shown(A).CpuNs, 450 * Ms);
  EXPECT_EQ(shown(B).CpuNs, 50 * Ms);
}

TEST_F(Waking, GetsNothingOfWhatABusyCoreHidesFromSamples) {
  see(B, LookTable::Ready, 100);
  divide(600, 200, 300);
  EXPECT_EQ(shown(B).CpuNs, 0U);
}

TEST_F(Dividing, WithoutSamplesTicksOnABusyCoreGiveRoughTimes) {
  see(A, LookTable::Ready, 75);
  see(B, LookTable::Ready, 25);
  divide(400);
  EXPECT_EQ(shown(A).CpuNs, 300 * Ms);
  EXPECT_EQ(shown(A).NumLooks, 0U);
}

TEST_F(Dividing, AFewSamplesAreNotStretchedOverALongTime) {
  see(A, LookTable::Sample, 1);
  see(B, LookTable::Ready, 100);
  divide(400);
  EXPECT_EQ(shown(A).CpuNs, 12 * Ms);
  EXPECT_EQ(shown(B).CpuNs, 388 * Ms);
}

TEST_F(Dividing, WithoutAnyLookTheTimeGoesToWhereTickingBegan) {
  Table.add(A, RowLooks::Starts, 1);
  divide(1, 2, 3);
  EXPECT_EQ(shown(A).CpuNs, Ms);
  EXPECT_EQ(shown(A).wallNs(), 6 * Ms);
  EXPECT_EQ(shown(A).NumLooks, 0U);
}

TEST_F(Dividing, BlockedTimeGoesOnlyToRowsThatWereSeenBlocked) {
  see(A, LookTable::Sample, 50);
  see(A, LookTable::Running, 60);
  see(B, LookTable::Blocked, 3);
  see(C, LookTable::Blocked, 1);
  divide(200, 100);
  EXPECT_EQ(shown(A).waitNs(), 0U);
  EXPECT_EQ(shown(B).BlockedNs, 75 * Ms);
  EXPECT_EQ(shown(C).BlockedNs, 25 * Ms);
}

TEST_F(Dividing, AThreadIsPreemptedWhereItRunsAndWakesWhereItBlocks) {
  see(A, LookTable::Sample, 30);
  see(B, LookTable::Sample, 10);
  see(B, LookTable::Ready, 60);
  see(C, LookTable::Blocked, 5);
  divide(160, 20, 70, 100);
  EXPECT_EQ(shown(A).noCoreNs(), 75 * Ms);
  EXPECT_EQ(shown(B).noCoreNs(), 25 * Ms);
  EXPECT_EQ(shown(C).noCoreNs(), 70 * Ms);
}

TEST_F(Dividing, AThreadThatHardlyBlocksIsPreemptedWhereItIsFoundReady) {
  see(A, LookTable::Sample, 10);
  see(B, LookTable::Sample, 10);
  see(A, LookTable::Ready, 45);
  see(B, LookTable::Ready, 15);
  divide(80, 5, 0, 240);
  EXPECT_EQ(shown(A).PreemptedNs, 180 * Ms);
  EXPECT_EQ(shown(B).PreemptedNs, 60 * Ms);
}

TEST_F(Dividing, OneTickIsNotStretchedOverALongPreemption) {
  see(A, LookTable::Sample, 20);
  see(B, LookTable::Ready, 1);
  divide(80, 0, 0, 240);
  EXPECT_EQ(shown(A).PreemptedNs, 228 * Ms);
  EXPECT_EQ(shown(B).PreemptedNs, 12 * Ms);
}

TEST_F(Dividing, LaterLooksLeaveAFinalDivisionAlone) {
  see(A, LookTable::Sample, 10);
  divide(50);
  Table.makeFinal();
  see(B, LookTable::Sample, 10);
  divide(80);
  EXPECT_EQ(shown(A).CpuNs, 50 * Ms);
  EXPECT_EQ(shown(B).CpuNs, 30 * Ms);
}

TEST_F(Dividing, ADivisionThatIsNotFinalLeavesNoTrace) {
  see(A, LookTable::Sample, 10);
  divide(50);
  see(B, LookTable::Sample, 10);
  divide(80);
  EXPECT_EQ(shown(A).CpuNs, 40 * Ms);
}

TEST_F(Dividing, TheRowsAlwaysAddUpAndNeverShrink) {
  std::minstd_rand Random(5);
  Row *Rows[] = {&A, &B, &C};
  Table.add(A, RowLooks::Starts, 1);
  Estimate Whole = {};
  for (int Round = 0; Round < 2000; ++Round) {
    for (unsigned Left = Random() % 4; Left--;)
      see(*Rows[Random() % 3], LookTable::Kind(Random() % LookTable::NumKinds),
          Random() % 40);
    Whole.add({Random() % (300 * Ms), Random() % 3 * Ms, Random() % 1000,
               Random() % 1000, 0});
    divideUnclocked(Table, Whole);
    Estimate Sum = {};
    Table.forEach([&](const RowLooks &Each) {
      EXPECT_GE(Each.Shown.CpuNs, Each.Final.CpuNs);
      Sum.add(Each.Shown);
    });
    ASSERT_EQ(Sum.CpuNs, Whole.CpuNs);
    ASSERT_EQ(Sum.BlockedNs, Whole.BlockedNs);
    ASSERT_EQ(Sum.noCoreNs(), Whole.noCoreNs());
    if (Random() % 2)
      Table.makeFinal();
  }
}

TEST_F(Dividing, TheKernelsTimeWithoutACoreGoesToTheSurestClaimsFirst) {
  Table.add(A, RowLooks::SureNoCoreNs, 100);
  Table.add(B, RowLooks::LikelyNoCoreNs, 50);
  Table.add(B, RowLooks::Wakes, 1);
  Table.add(C, RowLooks::Wakes, 3);
  for (const auto &[KernelNs, Wanted] :
       {std::pair<uint64_t, std::vector<uint64_t>>{0, {100, 0, 0}},
        {120, {100, 20, 0}},
        {190, {100, 60, 30}}}) {
    divideNoCore(Table, KernelNs, {});
    EXPECT_EQ((std::vector{noCoreOf(A), noCoreOf(B), noCoreOf(C)}), Wanted);
  }
}

TEST_F(Dividing, AStretchThatIsStillOpenHasItsClaimToo) {
  Table.entryOf(A);
  Table.add(B, RowLooks::Wakes, 1);
  divideNoCore(Table, 110, {&A, {100, {0, 20}}});
  EXPECT_EQ(noCoreOf(A), 100U);
  EXPECT_EQ(noCoreOf(B), 10U);
}

} // namespace
} // namespace dwell
