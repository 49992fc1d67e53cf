// The heap recorder leaves a plugin the functions that the loader would have
// chosen, and counts their calls.

#include "test/e2e/heap/Heap.h"

namespace dwell::test {
namespace {

/// \p Plugin builds ./libplugin.so in heap/, and \p Host gives the flags of the
/// program that opens it. Only the program is profiled, unless \p Plugin says.
Scenario opened(const std::string &Plugin, const std::string &Host) {
  Scenario Program("heap/Opener.c");
  return Program
      .build(R"(H="$PROGRAMS/heap"
                SHARED="-std=c++17 -fsized-deallocation -fno-builtin -fPIC -shared"
                )" +
             Plugin + " $SHARED -o libplugin.so\n" + R"($CC "$SRC" -o app )" +
             Host)
      .onlyAt("-O0")
      .onlyUnder("auto")
      .run("dwell run --heap ./app");
}

constexpr const char *WithPool = "clang++ $H/PoolUser.cpp $H/Pool.cpp";

class OwnOperators : public testing::TestWithParam<const char *> {};

TEST_P(OwnOperators, StayThePluginsAndAreCounted) {
  for (const char *Plugin :
       {WithPool, "clang++ $SHARED $H/Pool.cpp -o libpool.so\n"
                  "clang++ $H/PoolUser.cpp ./libpool.so"})
    opened(Plugin, GetParam()).check([&](const Outcome &Run) {
      EXPECT_EQ(Run.Out, "18\n") << Plugin;
      EXPECT_EQ(heapOf(Run, "use"), (Heap{10, 62, 32})) << Plugin;
    });
}

INSTANTIATE_TEST_SUITE_P(
    Hosts, OwnOperators,
    testing::Values("-DFLAGS=RTLD_NOW", "-DFLAGS='RTLD_LAZY|RTLD_GLOBAL'",
                    "-DFLAGS=RTLD_LAZY --dwell-heap -rdynamic"));

TEST(HeapPlugin, KeepsItsOperatorsInAProcessThatIsNotProfiled) {
  opened(WithPool, "-DFLAGS=RTLD_NOW")
      .run(R"(clang -DFLAGS=RTLD_LAZY "$SRC" -o plain
              dwell run --heap sh -c './plain && ./app')")
      .check([](const Outcome &Run) { EXPECT_EQ(Run.Out, "18\n18\n"); });
}

TEST(HeapPlugin, GetsTheOperatorsOfACxxHost) {
  opened(WithPool, "-DFLAGS=RTLD_LAZY -Wl,--no-as-needed -lstdc++")
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.Out, "0\n");
        EXPECT_EQ(heapOf(Run, "use"), (Heap{10, 62, 32}));
      });
}

class DeepBinding : public testing::TestWithParam<const char *> {};

TEST_P(DeepBinding, HidesNoAllocationAndNoFree) {
  opened("clang++ $H/Taker.cpp", GetParam()).check([](const Outcome &Run) {
    EXPECT_EQ(heapOf(Run, "use"), (Heap{15, 3363, 333}));
    EXPECT_EQ(heapOf(Run, "give"), (Heap{10, 500, 0}));
    EXPECT_LACKS(Run.Warnings, "heap");
  });
}

INSTANTIATE_TEST_SUITE_P(
    Hosts, DeepBinding,
    testing::Values("-DFLAGS='RTLD_NOW|RTLD_DEEPBIND'",
                    "-DFLAGS='RTLD_LAZY|RTLD_DEEPBIND'",
                    "-DFLAGS='RTLD_LAZY|RTLD_DEEPBIND' --dwell-heap"));

TEST(HeapPlugin, IsCountedWhenOnlyItIsProfiled) {
  for (const char *Flags :
       {"RTLD_LAZY -l:libtcmalloc_minimal.so.4", "'RTLD_NOW|RTLD_DEEPBIND'"})
    opened("dwell-c++ $H/Taker.cpp", "")
        .run(std::string(R"(clang "$SRC" -o app -DFLAGS=)") + Flags +
             "\ndwell run --heap ./app")
        .check([&](const Outcome &Run) {
          EXPECT_EQ(heapOf(Run, "work"), (Heap{15, 3363, 333})) << Flags;
        });
}

TEST(HeapPlugin, WithoutStartFilesIsSaidToBeMissing) {
  opened(R"(echo 'extern "C" int work() { return 0; }' > bare.cpp
            clang -nostartfiles bare.cpp)",
         "-DFLAGS=RTLD_NOW")
      .check([](const Outcome &Run) {
        EXPECT_CONTAINS(Run.Warnings, "could not redirect their calls");
      });
}

TEST(HeapPlugin, InAnotherNamespaceIsSaidToBeMissing) {
  opened(WithPool, "'-DOPEN(File)=dlmopen(LM_ID_NEWLM, File, RTLD_NOW)'")
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.Out, "18\n");
        EXPECT_CONTAINS(Run.Warnings, "dlmopen");
      });
}

} // namespace
} // namespace dwell::test
