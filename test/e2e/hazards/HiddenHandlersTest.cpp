// No code sees dwell's signal handlers, and they still write the dump.

#include "test/support/Scenario.h"

#include <csignal>

namespace dwell::test {
namespace {

struct HiddenHandlers : testing::Test {
  HiddenHandlers() {
    Here.set("FLAGS", "-O2");
    Here.run(
        R"(cp "$SOURCE"/test/e2e/programs/hazards/signals/{Asker,AskersHost}.c .
                clang -I"$SOURCE" -fPIC -shared Asker.c -o asker.so)");
  }

  /// \p Build makes ./app with $CC. It is run with clang and with dwell-cc.
  /// Returns whether the profiled one left the dump of its death.
  bool runsAsPlain(const std::string &Build,
                   const std::string &Arguments = "") {
    Finished Runs[2];
    for (const int IsProfiled : {0, 1}) {
      Here.run(std::string("CC=") + (IsProfiled ? "dwell-cc" : "clang") +
               "; export CPATH=$SOURCE; rm -f ./*.dwell\n" + Build);
      Runs[IsProfiled] = Here.attempt("./app " + Arguments);
    }
    EXPECT_CONTAINS(Runs[0].Out, "refused: 1 1");
    EXPECT_EQ(Runs[1].Out, Runs[0].Out) << Build;
    EXPECT_EQ(Runs[1].Status, 128 + SIGTERM) << Build;
    return !Here.dumps().empty() &&
           Here.profile().Warnings.find("signal 15") != std::string::npos;
  }

  Sandbox Here;
};

TEST_F(HiddenHandlers, FromALibraryThatComesWithTheProgram) {
  for (const std::string Link : {"", "-Wl,-z,now", "-fno-pic -no-pie",
                                 "-Wl,--hash-style=sysv,--exclude-libs,ALL"})
    EXPECT_TRUE(runsAsPlain(
        "$CC AskersHost.c -Wl,--no-as-needed ./asker.so -o app " + Link));
}

TEST_F(HiddenHandlers, FromALibraryThatIsOpenedLater) {
  for (const char *Name : {"./asker.so", "+./asker.so"})
    EXPECT_TRUE(runsAsPlain("$CC AskersHost.c -o app", Name));
}

TEST_F(HiddenHandlers, WhenOnlyAPluginIsProfiled) {
  Here.write("plugin.c", "void nothing(void) {}");
  for (const char *Order : {"./plugin.so ./asker.so", "./asker.so ./plugin.so"})
    EXPECT_TRUE(runsAsPlain(R"(clang AskersHost.c -o app
                               $CC -fPIC -shared plugin.c -o plugin.so)",
                            Order));
}

TEST_F(HiddenHandlers, InAStaticProgram) {
  for (const std::string Link : {"-static", "-static-pie"})
    EXPECT_TRUE(runsAsPlain(R"(clang -DSTATIC -c Asker.c
                               $CC -DSTATIC AskersHost.c Asker.o -o app )" +
                            Link));
}

TEST_F(HiddenHandlers, AreNotInstalledWhereTheyCouldBeSeen) {
  EXPECT_FALSE(runsAsPlain(R"($CC -DSTATIC -c Asker.c AskersHost.c
    clang -static Asker.o AskersHost.o "$PREFIX/lib/libdwell.a" -o app)"));
  EXPECT_FALSE(
      runsAsPlain("$CC -fsanitize=address AskersHost.c -o app", "./asker.so"));
}

TEST_F(HiddenHandlers, LeaveALibraryItsOwnNames) {
  Here.write("own.c", "int signal[2] = {3, 4}; int sigset(int Index) { return "
                      "signal[Index]; }");
  Here.write("app.c", "extern int signal[]; int sigset(int); int main(void) { "
                      "return signal[0] + sigset(1); }");
  Here.run("clang -w -fPIC -shared own.c -o own.so; dwell-cc -w app.c ./own.so "
           "-o app");
  EXPECT_EQ(Here.attempt("./app").Status, 7);
}

} // namespace
} // namespace dwell::test
