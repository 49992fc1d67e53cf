// Each context's allocations, bytes, live bytes and bytes at the peak.

#include "test/e2e/heap/Heap.h"

namespace dwell::test {
namespace {

Scenario inMode(const std::string &Mode, const std::string &Flags = "") {
  return blocksOnce(Flags, "dwell run --heap ./app " + Mode);
}

TEST(HeapFigures, CountEveryFormOnce) {
  Scenario("heap/Blocks.cpp")
      .flags("-std=c++17 -fsized-deallocation -fno-builtin")
      .run("dwell run --heap ./app everyForm")
      .check(expectEveryForm);
}

TEST(HeapFigures, AreAbsentUnlessAskedFor) {
  blocksOnce("", "./app arena; ! nm app | grep -w dwellHeapRecorder")
      .check([](const Outcome &Run) {
        EXPECT_LACKS(Run.Folder->read(Run.Dumps.at(0)), "alloc_bytes");
      });
}

TEST(HeapFigures, ThePeakIsOneMoment) {
  inMode("peak").check([](const Outcome &Run) {
    EXPECT_EQ(Run.function("spike").PeakBytes, 50'000'000);
    EXPECT_EQ(Run.function("keep").PeakBytes, 300);
    EXPECT_EQ(heapOf(Run, "keep"), (Heap{2, 50'000'300, 50'000'000}));
    EXPECT_CONTAINS(Run.Err, "Who held the peak: 50.1 MB");
    EXPECT_CONTAINS(Run.Err, "late › keep");
  });
}

TEST(HeapFigures, BlocksOutliveTheirThreads) {
  inMode("shortThreads").check([](const Outcome &Run) {
    EXPECT_EQ(heapOf(Run, "keep"), (Heap{200, 1'000'000, 500'000}));
    EXPECT_EQ(Run.function("keep").PeakBytes, 1'000'000);
    EXPECT_EQ(Run.function("spike").PeakBytes, 10'000'000);
    EXPECT_EQ(heapOf(Run, "churn"), (Heap{200'000, 20'000'000, 0}));
  });
}

TEST(HeapFigures, AreExactWhileThreadsFreeEachOthersBlocks) {
  inMode("freedByOthers").check([](const Outcome &Run) {
    EXPECT_EQ(heapOf(Run, "exchange"), (Heap{400'000, 9'600'000, 64 * 24}));
  });
}

TEST(HeapFigures, APauseSeesFreesAndAResetForgetsBlocks) {
  inMode("pausedAndReset").check([](const Outcome &Run) {
    EXPECT_FALSE(Run.has("churn"));
    EXPECT_EQ(heapOf(Run, "keep"), (Heap{2, 30, 20}));
    EXPECT_EQ(Run.function("keep").PeakBytes, 30);
  });
  blocksOnce("", "DWELL_PAUSED=1 dwell run --heap ./app peak")
      .check([](const Outcome &Run) { EXPECT_TRUE(Run.Functions.empty()); });
}

TEST(HeapFigures, HoldThroughForkExecAndACrash) {
  inMode("forked").check([](const Outcome &Run) {
    EXPECT_EQ(heapOf(Run, "keep"), (Heap{2, 1007, 1007}));
    EXPECT_EQ(Run.function("keep").PeakBytes, 1007);
    EXPECT_EQ(heapOf(Run, "churn"), (Heap{1000, 100'000, 0}));
    EXPECT_CONTAINS(Run.Warnings, "died of signal 11");
  });
}

TEST(HeapFigures, NotedBlocksAreApartFromTheirArena) {
  inMode("arena").check([](const Outcome &Run) {
    EXPECT_EQ(heapOf(Run, "carve"), (Heap{110, 110, 60}));
    EXPECT_EQ(heapOf(Run, "keep"), (Heap{1, 4096, 4096}));
  });
}

TEST(HeapFigures, FollowPhases) {
  inMode("inPhases").check([](const Outcome &Run) {
    EXPECT_EQ(heapOf(Run, "keep"), (Heap{7, 1330, 1330}));
    EXPECT_EQ(heapOf(Run.exported("--phase parse"), "keep"),
              (Heap{3, 300, 300}));
  });
}

TEST(HeapFigures, AnExternalHasItsOwnUnlessItIsTheAllocator) {
  inMode("externals", "--dwell-external=@alloc --dwell-lines=churn")
      .check([](const Outcome &Run) {
        EXPECT_EQ(heapOf(Run, "borrow"), (Heap{1, 9, 9}));
        EXPECT_EQ(heapOf(Run, "churn"), (Heap{1000, 100'000, 0}));
        EXPECT_EQ(heapOf(Run, "malloc"), (Heap{0, 0, 0}));
        EXPECT_EQ(Run.calls("malloc"), 1001);
      });
}

TEST(HeapFigures, ABlockTakesUnder32BytesAndAResetNone) {
  blocksOnce("", R"(plain=$(./app manyBlocks); rm *.dwell
                    echo $(($(dwell run --heap ./app manyBlocks) - plain)))")
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.function("chain").Allocs, 1'000'000);
        EXPECT_LT(std::stod(Run.Out) * 1024 / 1e6, 32);
      });
  inMode("manyResets").check([](const Outcome &Run) {
    EXPECT_LT(std::stod(Run.Out), 1000);
  });
}

TEST(HeapFigures, ARecordShowsWhatGrewAndWhatShrank) {
  Scenario("heap/Cache.c")
      .flags("--dwell-heap")
      .onlyAt("-O2")
      .onlyUnder("auto")
      .run(R"(mkfifo in out
              ./app < in > out & pid=$!
              exec 3> in 4< out
              echo ++ >&3; read -r <&4
              dwell record $pid -o span.out -- bash -c 'echo +++-- >&3; read -r <&4'
              exec 3>&-; wait $pid)")
      .check([](const Outcome &Run) {
        const Profile Span = Run.exported("span.out");
        EXPECT_EQ(heapOf(Span, "add"), (Heap{3, 192, 192}));
        EXPECT_EQ(heapOf(Span, "warmUp"), (Heap{0, 0, -2000}));
        EXPECT_EQ(heapOf(Run, "warmUp"), (Heap{10, 10'000, 8000}));
        EXPECT_CONTAINS(Run.Err, "What grew: 192 B");
      });
}

TEST(HeapFigures, TopShowsWhoAllocatesInARunningProgram) {
  Scenario("heap/Cache.c")
      .flags("--dwell-heap")
      .onlyAt("-O2")
      .onlyUnder("auto")
      .run(R"(mkfifo in out
              ./app < in > out & pid=$!
              exec 3> in 4< out
              echo >&3; read -r <&4
              while [ ! -e done ]; do echo + >&3; read -r <&4; done & load=$!
              dwell top --pid $pid --count 1 --every 500ms --metric allocs
              touch done; wait $load
              exec 3>&-; wait $pid)")
      .check([](const Outcome &Run) {
        EXPECT_CONTAINS(Run.Out, " allocs/s   100.0");
        EXPECT_CONTAINS(Run.Out, "  add  ");
        EXPECT_LACKS(Run.Out, "warmUp");
      });
}

} // namespace
} // namespace dwell::test
