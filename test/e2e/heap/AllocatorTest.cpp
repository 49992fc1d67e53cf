// How the recorder gets into a program, and what it does beside other
// allocators.

#include "test/e2e/heap/Heap.h"

namespace dwell::test {
namespace {

constexpr const char *Bypassed = "another definition comes before dwell's";
constexpr const char *LinkedIn = "the allocator is linked into the program";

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

TEST(HeapRecorder, LeavesAProgramTheOperatorsOfItsLibrary) {
  for (const std::string Library : {"libpool.a", "./libpool.so"})
    Scenario("heap/PoolUser.cpp")
        .build(
            R"(clang++ -std=c++17 -fPIC -c "$PROGRAMS/heap/Pool.cpp" -o pool.o
                  clang++ -shared pool.o -o libpool.so
                  ar rc libpool.a pool.o
                  echo 'extern "C" int work(); int main() { return work(); }' > main.cpp
                  $CC -std=c++17 -fsized-deallocation --dwell-heap "$SRC" main.cpp \
                      -Wl,--as-needed -o app )" +
            Library)
        .onlyAt("-O0")
        .onlyUnder("auto")
        .run("./app", 18)
        .check([&](const Outcome &Run) {
          EXPECT_EQ(heapOf(Run, "work"), (Heap{20, 124, 64})) << Library;
        });
}

TEST(HeapRecorder, InventsNoLeakBesideAProgramsOwnOperators) {
  Scenario("heap/PoolUser.cpp")
      .build(
          R"(echo 'extern "C" int work(); int main() { return work(); }' > main.cpp
                $CC -std=c++17 -fsized-deallocation "$SRC" main.cpp \
                    "$PROGRAMS/heap/Pool.cpp" -o app)")
      .onlyAt("-O0")
      .onlyUnder("auto")
      .run("dwell run --heap ./app", 18)
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.function("work").LiveBytes, 0);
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
  Scenario("heap/OwnMalloc.c")
      .onlyAt("-O0")
      .onlyUnder("auto")
      .run("dwell run --heap ./app")
      .check([](const Outcome &Run) {
        EXPECT_CONTAINS(Run.Err, Bypassed);
        EXPECT_CONTAINS(Run.Err, "link with --dwell-heap");
      });
}

TEST(HeapRecorder, CountsAProgramsOwnMallocWhenLinked) {
  Scenario("heap/OwnMalloc.c")
      .flags("--dwell-heap")
      .onlyAt("-O0")
      .onlyUnder("auto")
      .run("dwell run --heap ./app")
      .check([](const Outcome &Run) {
        EXPECT_EQ(heapOf(Run, "main"), (Heap{1, 4, 4}));
        EXPECT_CONTAINS(Run.Err, LinkedIn);
      });
}

class AllocatorArchive : public testing::TestWithParam<const char *> {};

TEST_P(AllocatorArchive, IsStillLinkedAndIsCounted) {
  blocksOnce(std::string("-fno-builtin --dwell-heap -l:libjemalloc_pic.a ") +
                 GetParam(),
             "./app sizeOfBlock; rm *.dwell; ./app withoutFailures")
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.Out, "8\ndone\n");
        EXPECT_EQ(heapOf(Run, "inC"), (Heap{10, 511, 0}));
        EXPECT_EQ(heapOf(Run, "inCxx"), (Heap{9, 255, 0}));
        EXPECT_CONTAINS(Run.Warnings, LinkedIn);
      });
}

INSTANTIATE_TEST_SUITE_P(Flags, AllocatorArchive,
                         testing::Values("", "-fuse-ld=gold", "-fuse-ld=lld",
                                         "-static"));

TEST(HeapRecorder, CountsCopiesThatTheAllocatorMakes) {
  for (const std::string Link :
       {"libcopier.so -Wl,-rpath,.", "libcopier.so -Wl,-rpath,.,-z,now",
        "copier.o --dwell-heap", "libcopier.a --dwell-heap -static"})
    Scenario("heap/Entries.c")
        .build(
            R"(clang -fPIC -fno-builtin -c "$PROGRAMS/heap/Copier.c" -o copier.o
                  clang -shared copier.o -o libcopier.so
                  ar rc libcopier.a copier.o
                  $CC -fno-builtin "$SRC" -o app )" +
            Link)
        .onlyAt("-O0")
        .onlyUnder("auto")
        .run("dwell run --heap ./app")
        .check([&](const Outcome &Run) {
          EXPECT_EQ(heapOf(Run, "allocate"), (Heap{6, 126, 64})) << Link;
        });
}

TEST(HeapRecorder, CountsCallsOfAnAllocatorsOwnApi) {
  for (const auto &[Flags, Unfollowed] :
       {std::pair{"-DJEMALLOC -ljemalloc", "xallocx"},
        {"-DMIMALLOC -lmimalloc --dwell-heap", "mi_heap_malloc"},
        {"-DTCMALLOC -l:libtcmalloc_minimal.so.4", ""}}) {
    SCOPED_TRACE(Flags);
    Scenario("heap/Entries.c")
        .flags(std::string("-fno-builtin ") + Flags)
        .onlyAt("-O0")
        .onlyUnder("auto")
        .run("dwell run --heap ./app")
        .check([Name = std::string(Unfollowed)](const Outcome &Run) {
          EXPECT_EQ(heapOf(Run, "allocate"), (Heap{6, 126, 64}));
          if (Name.empty())
            EXPECT_LACKS(Run.Warnings, "heap");
          else
            EXPECT_CONTAINS(Run.Warnings, "calls of " + Name);
        });
  }
}

TEST(HeapRecorder, SaysWhenMuchMemoryCameFromMmap) {
  for (const char *Flags : {"", "-ljemalloc", "--dwell-heap -static"}) {
    SCOPED_TRACE(Flags);
    blocksOnce(Flags, R"(dwell run --heap -o mapped.out ./app mapped 2>&1
                         dwell run --heap ./app onlyReserved)")
        .check([](const Outcome &Run) {
          EXPECT_CONTAINS(Run.Out, "up to 40 MB of the process's memory");
          EXPECT_EQ(heapOf(Run, "keep"), (Heap{1, 40'000'000, 40'000'000}));
          EXPECT_LACKS(Run.Err, "mmap, which");
        });
  }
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
