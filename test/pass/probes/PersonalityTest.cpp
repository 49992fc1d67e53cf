#include "test/pass/Compiled.h"

namespace dwell::test {
namespace {

/// Only checked() needs C++'s personality of itself.
constexpr const char *Functions = R"(
    void risky();
    inline int checked(int n) noexcept { if (n < 0) risky(); return n + 1; }
    inline int MARK unchecked(int n) { risky(); return n + 2; }
    int MARK outer(int n) { risky(); return checked(n); }
    int catcher(int n) { try { return unchecked(n); } catch (int) { return 0; } })";

TEST(Personality, AMarkChangesNoInlining) {
  for (const std::string Mark : {"KEEP", "LINES", "EXTERNAL"}) {
    const Compiled Unit(Functions, "-O2 -DMARK=DWELL_" + Mark);
    EXPECT_FALSE(Unit.defines("checked")) << Mark;
    EXPECT_FALSE(Unit.defines("unchecked")) << Mark;
  }
}

TEST(Personality, ProbesDoNotMakeACallerTooLargeToInline) {
  std::string Steps;
  for (int I = 0; I < 12; ++I)
    Steps += "n = step(n);";
  const Compiled Unit("DWELL_KEEP static int step(int n) { return n * n + 1; }"
                      "static int walk(int n) {" +
                          Steps +
                          "return n; }"
                          "int twice(int n) { return walk(walk(n) ^ 5); }",
                      "-O2");
  EXPECT_EQ(Unit.function("twice").starts(), 1 + 2 * 12);
}

TEST(Personality, LtoInlinesAsItDoesWithoutProbes) {
  Sandbox Folder;
  Folder.write("plain.cpp", R"(
      void risky();
      __attribute__((always_inline)) int unchecked(int n) { risky(); return n; }
      int checked(int) noexcept;
      __attribute__((noinline)) int outer(int n) { risky(); return checked(n); })");
  Folder.write("main.cpp", R"(
      volatile bool Fails;
      __attribute__((noinline)) void risky() { if (Fails) throw 1; }
      __attribute__((always_inline)) int checked(int n) noexcept { risky(); return n; }
      int unchecked(int), outer(int);
      int main() {
        outer(1);
        Fails = true;
        try { return unchecked(1); } catch (int) { Fails = false; risky(); }
      })");
  for (const std::string Kind : {"thin", "full"}) {
    const std::string Code =
        Folder
            .run("dwell-c++ -O2 -fuse-ld=lld *.cpp -o app -flto=" + Kind +
                 "\nrm -f *.dwell; ./app; objdump -dC app | grep -Ew 'call|bl'")
            .Out;
    EXPECT_CONTAINS(Code, "<outer(int)>") << Kind;
    EXPECT_LACKS(Code, "checked(int)>") << Kind;
    const Profile Got = Folder.profile();
    EXPECT_EQ(Got.callsAt("/main/unchecked/risky"), 1) << Kind;
    EXPECT_EQ(Got.callsAt("/main/risky"), 1) << Kind;
  }
}

// The compiler takes a C function not to throw, so the table of call sites
// starts only after the call of leave().
TEST(Personality, AThreadMayExitFromACallThatCannotThrow) {
  Sandbox Folder;
  Folder.write("leave.c", "#include <pthread.h>\n"
                          "void leave(void) { pthread_exit(0); }");
  Folder.write("main.cpp", R"(
      #include <pthread.h>
      extern "C" void leave() noexcept;
      void (*volatile Risky)() = [] {};
      void (*volatile Leave)() = nullptr;
      __attribute__((noinline)) void body() { leave(); Risky(); }
      int Cleanups;
      struct Guard { ~Guard() { ++Cleanups; } };
      void *run(void *) { Guard Cleanup; Leave(); return nullptr; }
      int main() {
        Leave = body;
        pthread_t Thread;
        pthread_create(&Thread, nullptr, run, nullptr);
        pthread_join(Thread, nullptr);
        return Cleanups != 1;
      })");
  Folder.run("clang -fPIC -c leave.c");
  for (const std::string Flags :
       {"-O0 --dwell-keep=body", "-O2 --dwell-keep=body -fno-integrated-as",
        "-O2 --dwell-lines=body -static", "-O2 -flto=thin -fuse-ld=lld",
        "-O2 -flto=full -fPIC -fuse-ld=bfd"})
    EXPECT_EQ(
        Folder.attempt("dwell-c++ main.cpp leave.o " + Flags + "&& ./a.out")
            .Status,
        0)
        << Flags;
}

TEST(Personality, AFileThatNeedsNoCxxLibraryStillNeedsNone) {
  Sandbox Folder;
  Folder.write("main.cpp", R"(
      #include <dwell.h>
      #include <pthread.h>
      void (*volatile Leave)(void *) = pthread_exit;
      DWELL_KEEP void *run(void *) { Leave(nullptr); return nullptr; }
      int main() {
        pthread_t Thread;
        pthread_create(&Thread, nullptr, run, nullptr);
        return pthread_join(Thread, nullptr);
      })");
  Folder.run("dwell-cc -O2 main.cpp && ./a.out");
  EXPECT_EQ(Folder.profile().calls("run"), 1);
}

} // namespace
} // namespace dwell::test
