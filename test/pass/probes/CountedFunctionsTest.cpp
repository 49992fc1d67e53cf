#include "test/pass/Compiled.h"

namespace dwell::test {
namespace {

Compiled counted(const std::string &Source, const std::string &Level = "-O2") {
  return {Source, Level + " --dwell-count=functions"};
}

TEST(CountedFunctions, HaveOneCountAndNoLandingPad) {
  for (const char *Level : {"-O0", "-O2"}) {
    const Body Twice =
        counted("void next();\nvoid twice() { next(), next(); }", Level)
            .function("twice");
    EXPECT_EQ(Twice.counts(), 1) << Level;
    EXPECT_EQ(Twice.starts() + Twice.enters() + Twice.finishes(), 0) << Level;
    EXPECT_EQ(Twice.count("landingpad"), 0) << Level;
  }
}

TEST(CountedFunctions, KeepSiblingCallsAndSaveNoRegister) {
  const Compiled Unit =
      counted("int next(int);\nint pass(int n) { return next(n + 1); }");
  const Body Code = {
      Unit.Folder
          .run("dwell-c++ -O2 --dwell-count=functions -S unit.cpp -o - | "
               "sed -n '/^pass:/,/cfi_endproc/p'")
          .Out};
#ifdef __x86_64__
  EXPECT_GE(Code.count("jmp\tnext"), 1) << Code.Text;
  EXPECT_EQ(Code.count("push"), 0) << Code.Text;
#else
  EXPECT_GE(Code.count("b\tnext"), 1) << Code.Text;
#endif
}

TEST(CountedFunctions, HaveAPadOnlyForAnExternalThatMayThrow) {
  const Compiled Unit = counted(R"(long read(int, void *, unsigned long);
      DWELL_EXTERNAL void query();
      void next();
      void reads() { read(0, nullptr, 0), next(); }
      void asks() { query(), next(); })");
  EXPECT_EQ(Unit.function("reads").starts(), 1);
  EXPECT_EQ(Unit.function("reads").count("landingpad"), 0);
  EXPECT_EQ(Unit.function("asks").count("invoke"), 1);
  EXPECT_EQ(Unit.function("asks").finishes(), 2);
}

TEST(CountedFunctions, LeaveMarkedOnesTheirProbesAndAFrame) {
  const Compiled Unit = counted(R"(DWELL_KEEP void kept(int *p) { *p = 1; }
      void host(int *p) { kept(p), *p = 2; })");
  EXPECT_EQ(Unit.function("kept").starts(), 1);
  EXPECT_EQ(Unit.function("host").starts(), 0);
}

TEST(CountedFunctions, TheLastLevelHoldsAndAnUnknownOneIsRefused) {
  const std::string Source = "void spin(volatile int *p) { while (*p); }";
  const std::string Functions = " --dwell-count=functions",
                    Paths = " --dwell-count=Paths";
  EXPECT_EQ(Compiled(Source, Functions + Paths).function("spin").starts(), 1);
  const Compiled Unit(Source, Functions + Paths + Functions);
  EXPECT_EQ(Unit.function("spin").starts(), 0);
  EXPECT_CONTAINS(
      Unit.Folder.run("! dwell-c++ --dwell-count=calls -c unit.cpp").Err,
      "unknown level 'calls'; expected functions, paths or work");
}

} // namespace
} // namespace dwell::test
