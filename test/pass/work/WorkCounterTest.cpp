#include "test/pass/Compiled.h"

namespace dwell::test {
namespace {

constexpr char AtWork[] = "-O2 --dwell-count=work";

/// The first call of the slow path is that at the function's entry.
int checksIn(const Body &Function) {
  return Function.count("__dwell_tally") - 1;
}

TEST(WorkCounter, AProgramThatDoesNotAskHasNoneOfIt) {
  const Compiled Usual("int f(int *p) { return *p ? f(p + 1) + 1 : 0; }",
                       "-O2");
  EXPECT_LACKS(Usual.Module, "tally");
  EXPECT_LACKS(Usual.Module, "dwell.map");
}

TEST(WorkCounter, OnlyACallThatMayChangeTheContextIsFollowedByACheck) {
  const Compiled Code(R"(
    void unknown() noexcept;
    void *malloc(unsigned long) noexcept;
    void *volatile kept;
    __attribute__((noinline)) void plain() { kept = malloc(8); }
    __attribute__((noinline)) void open() { unknown(); kept = 0; }
    void callsPlain() { plain(); plain(); kept = 0; }
    void callsOpen() { open(); open(); kept = 0; })",
                      AtWork);
  EXPECT_EQ(checksIn(Code.function("callsPlain")), 0);
  EXPECT_EQ(Code.function("callsPlain").count("store atomic"), 2)
      << "one for its calls, and one for its work";
  EXPECT_EQ(checksIn(Code.function("callsOpen")), 2);
}

TEST(WorkCounter, BriefPathsStayBriefAndSkippedFunctionsStayBare) {
  const Compiled Code(R"(
    volatile int sink;
    void brief(int x) { if (x) sink = 1; }
    DWELL_SKIP void skipped(int x) { while (x--) sink = 1; })",
                      AtWork);
  EXPECT_EQ(Code.function("brief").counts(), 1);
  EXPECT_EQ(Code.function("brief").finishes(), 0);
  EXPECT_EQ(Code.function("skipped").count("__dwell"), 0);
}

TEST(WorkCounter, NothingComesBetweenAForcedJumpAndItsReturn) {
  const Compiled Code(R"(
    int next(int);
    int f(int x) { if (x < 0) return 0; [[clang::musttail]] return next(x); })",
                      AtWork);
  EXPECT_EQ(Code.function("f").count("musttail call"), 1);
  EXPECT_EQ(checksIn(Code.function("f")), 0);
}

TEST(WorkCounter, InliningUnrollingAndVectorisingAreAsWithoutIt) {
  const std::string Source = R"(
    static int twice(int x) { return 2 * x; }
    int sum(const int *p, int n) {
      int total = 0;
      for (int i = 0; i < n; ++i) total += twice(p[i]);
      for (int i = 0; i < 4; ++i) total ^= p[i * n];
      return total;
    })";
  const std::string Remarks = " '-Rpass=inline|loop-unroll|loop-vectorize'";
  const Compiled Usual(Source, "-O2" + Remarks),
      Counted(Source, AtWork + Remarks);
  for (const char *Each : {"inlined", "unrolled", "vectorized"})
    EXPECT_CONTAINS(Counted.Messages, Each);
  EXPECT_EQ(Counted.Messages, Usual.Messages);
}

} // namespace
} // namespace dwell::test
