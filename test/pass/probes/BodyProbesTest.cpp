#include "test/pass/Compiled.h"

namespace dwell::test {
namespace {

TEST(BodyProbes, WrapEveryFunctionAtEveryLevel) {
  for (const char *Level : {"-O0", "-O1", "-O2", "-O3", "-Os", "-Oz"}) {
    const Body Spin =
        Compiled("void spin(volatile int *p) { while (*p); }", Level)
            .function("spin");
    EXPECT_EQ(Spin.starts(), 1) << Level;
    EXPECT_EQ(Spin.finishes(), 1) << Level;
  }
}

TEST(BodyProbes, HaveALineForTheirSamples) {
  for (const char *Flags : {"-O0", "-O2", "-O2 -g"}) {
    const Compiled Unit("void next();\nvoid first() { next(); }", Flags);
    const Body Probes = {
        Unit.Folder
            .run("grep -E ' volatile |call .*__dwell_(start|finish)' unit.ll")
            .Out};
    EXPECT_GE(Probes.count("\n"), 6) << Flags;
    EXPECT_EQ(Probes.count("!dbg"), Probes.count("\n")) << Probes.Text;
    EXPECT_LACKS(Unit.Module, "DILocation(line: 0") << Flags;
  }
}

TEST(BodyProbes, FastPathHasNoCallLockOrClockRead) {
  const Compiled Unit("int leaf(int *p) { return *p; }", "-O2");
  const Body Leaf = Unit.function("leaf");
  EXPECT_EQ(Leaf.count("store atomic i64"), 1);
  EXPECT_EQ(
      Leaf.count("atomicrmw") + Leaf.count("cmpxchg") + Leaf.count("fence"), 0);
  // The likely path is laid out first, up to the first return.
  const Body Fast = {
      Unit.Folder
          .run("dwell-c++ -O2 -S unit.cpp -o - | sed -n '/^leaf:/,/\\<ret/p'")
          .Out};
  EXPECT_GT(Fast.count("words_of_dwell"), 0) << Fast.Text;
  for (const char *Slow : {"call", "\tbl", "lock", "rdtsc", "push"})
    EXPECT_EQ(Fast.count(Slow), 0) << Fast.Text;
}

TEST(BodyProbes, ComeAfterInlining) {
  const Compiled Unit("static int inner(int *p) { return *p; }"
                      "int outer(int *p) { return inner(p) + 1; }",
                      "-O2");
  EXPECT_EQ(Unit.function("outer").counts(), 1);
  EXPECT_CONTAINS(Unit.sites(), "outer");
  EXPECT_LACKS(Unit.sites(), "inner");
}

TEST(BodyProbes, FinishWhenAnExceptionPassesThrough) {
  const Body Caller = Compiled("void risky(); void safe() noexcept;"
                               "void caller(int) { risky(); safe(); risky(); }",
                               "-O2")
                          .function("caller");
  EXPECT_EQ(Caller.count("invoke void @risky"), 2);
  EXPECT_EQ(Caller.count("invoke void @safe"), 0);
  EXPECT_EQ(Caller.count("landingpad"), 1);
  EXPECT_EQ(Caller.finishes(), 2);
  EXPECT_EQ(Caller.count("__gcc_personality_v0"), 1);
}

TEST(BodyProbes, APadThatOnlyCatchesBecomesACleanupToo) {
  const Body Caller =
      Compiled("void risky();"
               "void caller() { try { risky(); } catch (int) {} }",
               "-O2")
          .function("caller");
  EXPECT_EQ(Caller.count("landingpad"), Caller.count("  cleanup"));
  EXPECT_EQ(Caller.moves(), 1);
}

TEST(BodyProbes, APadThatOnlyFreesMemoryNeedsNoContext) {
  const Compiled Unit("struct Box { Box(); }; struct Guard { ~Guard(); };"
                      "Box *make() { return new Box; }"
                      "void guarded() { Guard g; Box b; }",
                      "-O2");
  EXPECT_EQ(Unit.function("make").moves(), 0);
  EXPECT_EQ(Unit.function("guarded").moves(), 1);
}

TEST(BodyProbes, AddNoUnwindingWhereNothingThrows) {
  const Body Caller = Compiled("void other(); void caller() { other(); }",
                               "-O2 -fno-exceptions")
                          .function("caller");
  EXPECT_EQ(Caller.count("landingpad") + Caller.count("personality"), 0);
}

TEST(BodyProbes, FinishBeforeAMusttailCall) {
  const Compiled Unit("int next(int);"
                      "int hop(int n) { [[clang::musttail]] return next(n); }",
                      "-O2");
  EXPECT_EQ(Unit.function("hop").count("musttail call"), 1);
  EXPECT_EQ(Unit.function("hop").finishes(), 1);
}

TEST(BodyProbes, KeepSiblingCallsOnlyOnRequest) {
  const std::string Source = "int a(int), b(int);"
                             "int pick(int n) { return n ? a(n) : b(n); }"
                             "int after(int n) { a(n); return 0; }";
  const Compiled Kept(Source, "-O2 --dwell-keep-tail-calls");
  EXPECT_EQ(Kept.function("pick").count("tail call i32 @"), 2);
  EXPECT_EQ(Kept.function("pick").count("ret i32"), 2);
  EXPECT_EQ(Kept.function("after").count("invoke i32 @a"), 1);
  EXPECT_EQ(Compiled(Source, "-O2").function("pick").count("invoke i32 @"), 2);
}

TEST(BodyProbes, AskOnlyBeforeSiblingCallsThatMayComeRound) {
  const Compiled Unit(
      "long away(long), wider(long, long); void free(void *), use(long *);"
      "__attribute__((noinline)) long leaf(long n) { return 3 * n; }"
      "long open(long n) { return away(n); }"
      "long closed(long n) { return leaf(n); }"
      "long otherType(long n) { return wider(n, n); }"
      "void library(void *p) { free(p); }"
      "long notLast(long n) { return away(n) + 1; }"
      "long lendsFrame(long n) { use(&n); return away(n); }",
      "-O2");
  EXPECT_EQ(Unit.function("open").count("__dwell_chain"), 1);
  for (const char *Name :
       {"closed", "otherType", "library", "notLast", "lendsFrame"})
    EXPECT_EQ(Unit.function(Name).count("__dwell_chain"), 0) << Name;
}

TEST(BodyProbes, StartOnceTheArgumentsAreStored) {
  const std::string Text =
      Compiled("void wide(__int128 a, bool b) {}", "-O0 -g")
          .function("wide")
          .Text;
  const size_t Probe = Text.find("__dwell_start");
  EXPECT_LT(Text.find("store i8 "), Probe);
}

TEST(BodyProbes, LeaveFixedAllocasInTheEntryBlock) {
  const std::string Text = Compiled("void use(char *); void frame() { char "
                                    "a[8]; use(a); char b[9]; use(b); }",
                                    "-O0 --dwell-lines=frame")
                               .function("frame")
                               .Text;
  EXPECT_LT(Text.rfind("alloca"), Text.find("\n\n"));
}

TEST(BodyProbes, TakeAwayPurityExceptFromLibraryFunctions) {
  const Compiled Unit(
      "__attribute__((const)) int twice(int n) { return 2 * n; }"
      "double sqrt(double); double root(double x) { return sqrt(x); }",
      "-O2 -fno-math-errno");
  Unit.Folder.write("user.ll",
                    "declare i32 @twice(i32)\ndefine void @user() {\n"
                    "  %unused = call i32 @twice(i32 1)\n  ret void\n}\n");
  const Body Linked = {
      Unit.Folder.run("llvm-link unit.ll user.ll | opt -passes=dce -S").Out};
  EXPECT_EQ(Linked.count("call i32 @twice"), 1);
  EXPECT_EQ(
      Body{Unit.Folder.run("clang -O2 -S unit.ll -o -").Out}.count("sqrt@PLT"),
      0);
}

TEST(BodyProbes, KeepClearOfTheRedZoneEvenWhenInlinedByLto) {
  Sandbox Folder;
  Folder.write("leaf.c", "int leaf(int n) { return n + 1; }");
  Folder.write("main.c", R"(int leaf(int);
    __attribute__((noinline)) int spills(void) {
      volatile int kept[16];
      for (int i = 0; i < 16; ++i) kept[i] = i;
      int sum = leaf(kept[0]);
      for (int i = 0; i < 16; ++i) sum += kept[i];
      return sum;
    }
    int main(void) { return spills() != 121; })");
  Folder.run(R"(export DWELL_CLOCK=precise
    dwell-cc -O2 -include leaf.c main.c -o whole
    ./whole
    for lto in -flto=thin -flto=full -emit-llvm; do
      dwell-cc -O2 $lto -c leaf.c -o leaf.o
      clang -O2 $lto -c main.c -o main.o
      dwell-cc -O2 -fuse-ld=lld main.o leaf.o -o app
      ./app
    done)");
  EXPECT_EQ(Folder.profile().calls("leaf"), 3);
}

TEST(BodyProbes, AreCallsUnderASanitizer) {
  const Body Leaf =
      Compiled("void leaf() { asm volatile(\"\"); }", "-O2 -fsanitize=thread")
          .function("leaf");
  EXPECT_EQ(Leaf.starts(), 1);
  EXPECT_EQ(Leaf.count("words_of_dwell"), 0);
}

TEST(BodyProbes, AnUnsupportedTargetGetsARemarkAndNoProbes) {
  Sandbox Folder;
  Folder.write("leaf.c", "void leaf(void) {}");
  const Finished Done = Folder.run(
      "clang $(dwell config --cflags) --target=i686-linux-gnu -Werror "
      "-Rpass-missed=dwell -S leaf.c -o -");
  EXPECT_LACKS(Done.Out, "__dwell_");
  EXPECT_CONTAINS(Done.Err, "only x86-64 and AArch64");
}

} // namespace
} // namespace dwell::test
