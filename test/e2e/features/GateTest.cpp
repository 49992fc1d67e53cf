// The gates of diff, on real rebuilds of a program.

#include "test/support/Expect.h"
#include "test/support/Sandbox.h"

namespace dwell::test {
namespace {

TEST(Gate, PassesRefactoringsAndFailsGrowthAndACrash) {
  const Sandbox Box;
  Box.write("app.cpp", R"cpp(
    #include <cstdlib>
    #define APART __attribute__((noinline))
    void *volatile Kept;
    volatile int Sink;
    template <class Body> APART void repeat(int Count, Body Step) {
      while (Count--) Step();
    }
    #ifdef NEW
    APART void *makeNode() { return malloc(32); }
    APART void appendNode() { free(Kept = makeNode()); }
    #else
    APART void addNode() { free(Kept = malloc(32)); }
    #define appendNode addNode
    #endif
    int main(int Argc, char **Argv) {
    #ifdef NEW
      if (Argc > 5) repeat(1, []() APART { Sink = 1; });
    #endif
      repeat(10, []() APART { Sink = 2; });
      if (Argc > 2) abort();
      repeat(100000, []() APART { Sink = 3; });
      for (int Left = atoi(Argv[1]); Left; --Left) appendNode();
    })cpp");
  Box.run(R"(mkdir old new; ulimit -c 0
    dwell-c++ -O2 app.cpp -o old/app && dwell-c++ -O2 -DNEW app.cpp -o new/app
    run() { dwell run --heap -o "$1.dwell" "${@:2}" 2>/dev/null; }
    run old old/app 1000; run new new/app 1000; run more new/app 1200
    ! run crashed new/app 1000 crash)");
  const auto Diff = [&](const std::string &New) {
    return Box.attempt("dwell diff --fail-calls 5 --fail-allocs 5 old.dwell " +
                       New + ".dwell");
  };
  const Finished Same = Diff("new"), More = Diff("more"), Cut = Diff("crashed");
  EXPECT_EQ(Same.Status, 0) << Same.Out;
  EXPECT_EQ(More.Status, 1) << More.Out;
  EXPECT_CONTAINS(More.Out, "--fail-allocs 5 failed");
  EXPECT_EQ(Cut.Status, 1);
  EXPECT_CONTAINS(Cut.Out, "app crashed with signal 6");
}

TEST(Gate, OnWorkPassesRefactoringsAndNamesTheLineThatGrew) {
  const Sandbox Box;
  Box.write("app.cpp", R"cpp(#include <algorithm>
    #include <dwell.h>
    #include <thread>
    #include <vector>
    #define APART __attribute__((noinline))
    volatile int Sink;
    #ifdef REFACTORED
    #define load loadTable
    #define HELPER APART
    #line 40
    #else
    #define HELPER __attribute__((always_inline))
    #endif
    HELPER static void fill(int Seed) {
      for (int I = 0; I < 5000; ++I) Sink = Sink * 3 + Seed;
    }
    APART void load() { for (int I = 0; I < 100; ++I) fill(I); }
    APART void checkOrder(int Count) {
      dwell::Phase Sorting("sorting");
      std::vector<int> Keys;
      for (int I = 0; I < Count; ++I) {
        Keys.push_back(I * 7919 % 1009);
    #ifdef SLOW
    #line 100
        std::sort(Keys.begin(), Keys.end());
    #endif
      }
      Sink = Keys[Count / 2];
    }
    APART void checkCount(int Count) {
      std::vector<int> Keys(Count, +Sink);
      int Found = 0;
      for (int I = 0; I < Count; ++I) {
    #ifdef SLOW
    #line 200
        Found += std::count(Keys.begin(), Keys.end(), I);
    #endif
        Keys[I] = Sink;
      }
      Sink = Found + Keys[Count / 2];
    }
    int main(int Argc, char **) {
      load();
      std::thread(checkOrder, 100 * Argc).join();
      checkCount(100 * Argc);
    })cpp");
  Box.run(R"(
    build() { mkdir $1; dwell-c++ -std=c++17 -O2 -pthread --dwell-count=work app.cpp -o $1/app "${@:2}"; }
    build old; build tidy -DREFACTORED; build slow -DREFACTORED -DSLOW
    for side in old tidy slow; do DWELL_OUT=$side.dwell $side/app; done
    DWELL_OUT=again.dwell old/app)");
  const auto Diff = [&](const std::string &Rest) {
    return Box.attempt("dwell diff old.dwell --each 'check*' " + Rest);
  };
  EXPECT_EQ(Diff("again.dwell --fail-work 0").Status, 0);
  EXPECT_EQ(Diff("tidy.dwell --fail-work 1").Status, 0);
  const Finished Slow = Diff("slow.dwell --fail-work 1");
  EXPECT_EQ(Slow.Status, 1);
  std::string::size_type At = Slow.Out.find("--fail-work 1 failed");
  for (const char *Next :
       {"program", "app.cpp:100\n", "each call  checkOrder", "app.cpp:100\n",
        "each call  checkCount", "app.cpp:200\n", "main › checkCount",
        "sorting", "app.cpp:100\n"}) {
    At = Slow.Out.find(Next, At);
    ASSERT_NE(At, std::string::npos) << Next << " in:\n" << Slow.Out;
  }
}

TEST(Gate, RefusesAHeapThatAnotherMallocHides) {
  const Sandbox Box;
  Box.write("app.c", R"(
    #include <stddef.h>
    void *__libc_malloc(size_t);
    void *malloc(size_t Size) { return __libc_malloc(Size); }
    int main(void) { void *volatile Block = malloc(1); return !Block; })");
  Box.run("dwell-cc -O2 -fno-builtin app.c -o app && "
          "dwell run --heap -o run.dwell ./app 2>/dev/null");
  const Finished Diff =
      Box.attempt("dwell diff --fail-allocs 5 run.dwell run.dwell");
  EXPECT_EQ(Diff.Status, 2);
  EXPECT_CONTAINS(Diff.Err, "--dwell-heap");
}

} // namespace
} // namespace dwell::test
