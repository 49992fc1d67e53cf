// `dwell growth` on real programs, which it runs itself.

#include "test/support/Expect.h"
#include "test/support/Sandbox.h"

namespace dwell::test {
namespace {

/// The standard's containers and sorts on random data, after a fixed start-up.
/// With a second argument, enrol also searches all that it has, on line 23.
constexpr const char *Roster = R"cpp(#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <random>
#include <string>
#include <unordered_set>
#include <vector>
#define APART __attribute__((noinline))
using Ids = std::vector<unsigned>;
volatile unsigned Sink;
APART void warmUp() { for (int I = 0; I != 3000000; ++I) Sink = I; }
APART bool isBefore(unsigned A, unsigned B) { return A < B; }
APART void sortBoth(Ids A, Ids B) {
  std::sort(A.begin(), A.end());
  std::stable_sort(B.begin(), B.end(), isBefore);
}
APART Ids enrol(unsigned Count, bool Searches) {
  std::mt19937 Random(Count);
  Ids All;
  while (All.size() != Count) {
    for (int I = 0; I != 20000; ++I) Sink = I;
    if (Searches) Sink = std::count(All.begin(), All.end(), Sink);
    All.push_back(Random());
  }
  return All;
}
APART void store(const Ids &All) {
  std::map<unsigned, int> Tree;
  std::unordered_set<unsigned> Table;
  std::vector<std::string> Names;
  for (unsigned Id : All) {
    ++Tree[Id];
    Table.insert(Id);
    Names.emplace_back("member");
  }
  Sink = Tree.size() + Table.size() + Names.size();
}
int main(int Argc, char **Argv) {
  warmUp();
  const Ids All = enrol(atoi(Argv[1]), Argc > 2);
  sortBoth(All, All);
  store(All);
  puts("enrolled");
})cpp";

TEST(Growth, FindsAnInlinedQuadraticAndPassesItsFix) {
  NEEDS("jq");
  const Sandbox Box;
  Box.write("roster.cpp", Roster);
  Box.run("dwell-c++ -std=c++17 -O2 --dwell-count=work roster.cpp -o roster");
  const Finished Slow =
      Box.attempt("dwell growth --sizes 2000,500,1000 --fail-above 1.5 "
                  "--format json -- ./roster {} search");
  EXPECT_EQ(Slow.Status, 1);
  EXPECT_CONTAINS(Slow.Err, "enrolled\n");
  Box.write("slow.json", Slow.Out);
  EXPECT_EQ(
      Box.run(R"sh(jq -c '[.passed, .metric, [.functions[] | select(.suspect)
      | .name[:5], .line, (.exponent * 5 | round / 5), .share < 0.2, .path[0]],
      [.functions[] | select(.name == "warmUp()").exponent]]' slow.json)sh")
          .Out,
      R"([false,"work",["enrol",23,2,true,"main"],[0]])"
      "\n");

  for (const std::string Sizes :
       {"20,40,80", "100,200,400,800", "1000,2000,3000", "1100,2000,4200",
        "300,400,500,600,700", "10,300,10000"}) {
    const Finished Fixed = Box.attempt(
        "dwell growth --fail-above 1.3 --sizes " + Sizes + " ./roster {}");
    EXPECT_EQ(Fixed.Status, 0) << Fixed.Out;
  }

  const Finished Given = Box.run(R"(
    for N in 300 700 2000; do DWELL_OUT=$N.dwell ./roster $N search; done
    dwell growth 300=300.dwell 700=700.dwell 2000=2000.dwell)");
  EXPECT_CONTAINS(Given.Out, "enrol at roster.cpp:23 grows as size^");
}

TEST(Growth, JudgesCallsAndAllocationsOfADefaultBuildAndLeavesNoDumps) {
  const Sandbox Box;
  Box.write("pairs.c", R"(#include <stdlib.h>
    void *volatile Kept;
    __attribute__((noinline)) void meet(void) { Kept = 0; }
    __attribute__((noinline)) void copy(int N) { while (N--) free(Kept = malloc(8)); }
    int main(int Argc, char **Argv) {
      for (int N = atoi(Argv[1] + 2); N; --N) {
        copy(N);
        for (int I = 0; I != N; ++I) meet();
      }
    })");
  Box.run("dwell-cc -O2 pairs.c -o pairs; mkdir tmp");
  const auto Judge = [&](const std::string &Options) {
    return Box
        .run("TMPDIR=tmp DWELL_OUT=mine.dwell dwell growth --sizes "
             "100,200,400 " +
             Options + " -- sh -c './pairs -n{}; true'")
        .Out;
  };
  EXPECT_CONTAINS(Judge(""), "meet at pairs.c:3 grows as size^2.00");
  EXPECT_CONTAINS(Judge("--metric allocs"),
                  "copy at pairs.c:4 grows as size^2.00");
  EXPECT_EQ(Box.run("find . -type f -o -path './tmp/*' | sort").Out,
            "./pairs\n./pairs.c\n");
}

/// It fails at size 2, crashes at size 3, and at size 5 waits until the file
/// `log` names its run.
void buildFussy(const Sandbox &Box) {
  Box.write("fussy.c", R"(#include <stdio.h>
    #include <stdlib.h>
    int main(int Argc, char **Argv) {
      const int N = atoi(Argv[1]);
      if (N == 3) abort();
      if (N == 5) return system("until grep -q 'Run 3 of 3' log; do sleep 0.1; done");
      return N == 2 ? 7 : getchar() != EOF;
    })");
  Box.run("dwell-cc fussy.c -o fussy; mkdir tmp");
}

TEST(Growth, NamesTheRunThatFailed) {
  const Sandbox Box;
  buildFussy(Box);
  const std::pair<const char *, const char *> Cases[] = {
      {"1,2,4 ./fussy {}",
       "the run at size 2 failed: ./fussy 2 ended with status 7\n"},
      {"1,3,4 ./fussy {}",
       "./fussy 3 ended with status 134 (signal 6, Aborted)\n"},
      {"1,2,4 ./none {}", "./none: cannot run it"},
      {"1,2,4 true {}", "true left no dump; was it built with dwell-cc"}};
  for (const auto &[Words, Message] : Cases) {
    const Finished Done = Box.attempt(
        std::string("ulimit -c 0; TMPDIR=tmp dwell growth --sizes ") + Words);
    EXPECT_EQ(Done.Status, 2);
    EXPECT_EQ(Done.Out, "");
    EXPECT_CONTAINS(Done.Err, Message);
  }
  EXPECT_EQ(Box.run("ls -A tmp").Out, "");
}

TEST(Growth, NamesALongRunAndGivesNoRunItsInput) {
  const Sandbox Box;
  buildFussy(Box);
  Box.run("dwell growth --sizes 1,4,5 ./fussy {} <fussy.c 2>log");
  EXPECT_CONTAINS(Box.read("log"), "Run 3 of 3: ./fussy 5\n");
}

} // namespace
} // namespace dwell::test
