#include "test/pass/Compiled.h"

namespace dwell::test {
namespace {

Body compiled(const std::string &Source, const std::string &Flags = "-O2") {
  return Compiled("void slow(int *) noexcept;\n" + Source, Flags).function("f");
}

bool onlyCounts(const Body &F) {
  return F.counts() == 1 && F.starts() + F.enters() + F.finishes() == 0;
}

bool isAlwaysCurrent(const Body &F) {
  return F.starts() == 1 && F.counts() + F.enters() == 0;
}

TEST(BriefPaths, ATinyLeafIsOnlyCounted) {
  EXPECT_TRUE(onlyCounts(compiled("int f(int *p) { return *p; }")));
  EXPECT_TRUE(onlyCounts(
      compiled("int f(int *p) { if (p[0]) p[1] = 2; return p[2]; }")));
}

TEST(BriefPaths, AFunctionIsCurrentOnlyOffItsEarlyExit) {
  const Body F = compiled(
      "void f(int *p, int) { if (__builtin_expect(--*p, 1) == 0) slow(p); }");
  EXPECT_EQ(F.counts(), 1);
  EXPECT_EQ(F.starts(), 0);
  EXPECT_EQ(F.enters(), 1);
  EXPECT_EQ(F.finishes(), 1);
}

TEST(BriefPaths, AnExitThatIsSeldomTakenIsNotWorthIt) {
  EXPECT_TRUE(isAlwaysCurrent(
      compiled("void f(int *p) { if (__builtin_expect(*p, 1)) slow(p); }")));
}

// Only a stretch with no loop and no call may owe its time to samples.
TEST(BriefPaths, HoldNoLoopAndNothingThatMayBecomeACall) {
  for (const char *Source :
       {"void f(volatile int *p) { while (*p); }",
        "void f(int *p) { slow(p); }",
        "void f(char *p, long n) { __builtin_memset(p, 0, n); }",
        "void f(char *p) { __builtin_memset(p, 0, 4096); }",
        "double f(double x) { return __builtin_pow(x, x); }",
        "double f(double x, double y) { return __builtin_fmod(x, y); }",
        "__int128 f(__int128 a, __int128 b) { return a / b; }",
        "void f() { asm volatile(\"nop\"); }"})
    EXPECT_TRUE(isAlwaysCurrent(compiled(Source, "-O2 -fno-math-errno")))
        << Source;
}

TEST(BriefPaths, AreShort) {
  std::string Stores;
  for (int I = 0; I < 200; ++I)
    Stores += "*p = 1;";
  EXPECT_TRUE(
      isAlwaysCurrent(compiled("void f(volatile int *p) {" + Stores + "}")));
}

TEST(BriefPaths, AreNotForMarkedOrUnoptimisedFunctions) {
  const std::string Leaf = "int f(int *p) { return *p; }";
  for (const char *Flags :
       {"-O0", "-O2 --dwell-keep=f", "-O2 --dwell-external=f"})
    EXPECT_TRUE(isAlwaysCurrent(compiled(Leaf, Flags))) << Flags;
}

TEST(OutOfLineProbes, AreForColdAndLongFunctions) {
  auto IsInline = [](const std::string &Source) {
    return compiled(Source).count("words_of_dwell") > 0;
  };
  EXPECT_TRUE(IsInline("void f(int *p) { slow(p); }"));
  EXPECT_FALSE(IsInline("[[gnu::cold]] void f(int *p) { slow(p); }"));
  EXPECT_FALSE(
      IsInline("void f(int *p) { slow(p); slow(p); slow(p); slow(p); }"));
  EXPECT_TRUE(IsInline(
      "void f(int *p) { slow(p); if (*p) { slow(p); slow(p); slow(p); } }"));
}

} // namespace
} // namespace dwell::test
