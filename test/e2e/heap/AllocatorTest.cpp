// How the recorder gets into a program, and what it does beside other
// allocators.

#include "test/e2e/heap/Heap.h"

namespace dwell::test {
namespace {

constexpr const char *Bypassed = "another definition comes before dwell's";

class HeapLink : public testing::TestWithParam<const char *> {};

TEST_P(HeapLink, CountsEveryFormOnce) {
  blocksOnce(std::string("-fno-builtin --dwell-heap ") + GetParam(),
             "./app everyForm")
      .check(expectEveryForm);
}

INSTANTIATE_TEST_SUITE_P(Flags, HeapLink,
                         testing::Values("", "-fno-pie -no-pie -fuse-ld=gold",
                                         "-static-libstdc++",
                                         "-fuse-ld=lld -flto -Wl,--gc-sections",
                                         "-static", "-static-pie -fuse-ld=lld",
                                         "-ljemalloc"));

TEST(HeapRecorder, CountsOnceWhenLinkedAndPreloaded) {
  blocksOnce("-fno-builtin --dwell-heap", "dwell run --heap ./app everyForm")
      .check(expectEveryForm);
}

TEST(HeapRecorder, IsLinkedByTheFlagsOfDwellConfig) {
  for (const std::string Static : {"", "-static"})
    blocksOnce("", "./app everyForm")
        .build(
            R"($PLAIN -std=c++17 -fsized-deallocation -fno-builtin -I"$SOURCE" \
                      $(dwell config --cflags) "$SRC" -o app )" +
            Static + " $(dwell config --libs --heap " +
            (Static.empty() ? "" : "--static") + ")")
        .check([](const Outcome &Run) {
          EXPECT_EQ(heapOf(Run, "inC"), (Heap{10, 511, 0}));
          EXPECT_EQ(Run.function("inCxx").Allocs, 9);
          EXPECT_LACKS(Run.Warnings, "heap");
        });
}

TEST(HeapRecorder, ForwardsToTheProgramsAllocator) {
  for (const std::string Library :
       {"libjemalloc.so.2", "libtcmalloc_minimal.so.4"}) {
    SCOPED_TRACE(Library);
    const std::string Run =
        "LD_PRELOAD=" + Library + " dwell run --heap ./app ";
    // libc's smallest block has 24 bytes.
    blocksOnce("", Run + "sizeOfBlock").check([](const Outcome &Got) {
      EXPECT_EQ(Got.Out, "8\n");
    });
    blocksOnce("-fno-builtin -l:" + Library, "dwell run --heap ./app everyForm")
        .check(expectEveryForm);
  }
}

TEST(HeapRecorder, LeavesALinkedAllocatorNeeded) {
  for (const std::string Linker : {"bfd", "gold", "lld"})
    Scenario("heap/Cache.c")
        .flags(
            "--dwell-heap -Wl,--as-needed,--gc-sections -ljemalloc -fuse-ld=" +
            Linker)
        .onlyAt("-O2")
        .onlyUnder("auto")
        .run("./app < /dev/null; ldd app")
        .check([&](const Outcome &Run) {
          EXPECT_CONTAINS(Run.Out, "libjemalloc") << Linker;
          EXPECT_EQ(heapOf(Run, "warmUp"), (Heap{10, 10'000, 10'000}));
        });
}

TEST(HeapRecorder, ServesACxxLibraryThatACProgramOpens) {
  for (const std::string Compiler : {"dwell-cc", "clang"})
    Scenario("heap/Host.c")
        .build(
            R"(dwell-c++ $OPT -fPIC -shared "$PROGRAMS/heap/Plugin.cpp" -o libplugin.so
                  )" +
            Compiler + R"( "$SRC" -o app)")
        .onlyAt("-O2")
        .onlyUnder("auto")
        .run("dwell run --heap ./app")
        .check([](const Outcome &Run) {
          EXPECT_EQ(heapOf(Run, "plug"), (Heap{3, 235, 30}));
        });
}

TEST(HeapRecorder, SaysThatAProgramsOwnMallocComesFirst) {
  for (const char *Flags : {"", "--dwell-heap"})
    Scenario("heap/OwnMalloc.c")
        .flags(Flags)
        .onlyAt("-O0")
        .onlyUnder("auto")
        .run("dwell run --heap ./app")
        .check([](const Outcome &Run) { EXPECT_CONTAINS(Run.Err, Bypassed); });
}

TEST(HeapRecorder, SaysThatASanitizerComesFirst) {
  for (const std::string Flags : {"", " --dwell-heap"})
    blocksOnce("-fsanitize=address" + Flags,
               "ASAN_OPTIONS=detect_leaks=0 setarch -R dwell run --heap ./app "
               "withoutFailures")
        .check([](const Outcome &Run) {
          EXPECT_EQ(Run.Out, "done\n");
          EXPECT_CONTAINS(Run.Err, Bypassed);
        });
}

TEST(HeapRecorder, SaysThatAStaticProgramMustLinkIt) {
  blocksOnce("-static", "dwell run --heap ./app peak")
      .check([](const Outcome &Run) {
        EXPECT_CONTAINS(Run.Err, "needs --dwell-heap");
      });
}

} // namespace
} // namespace dwell::test
