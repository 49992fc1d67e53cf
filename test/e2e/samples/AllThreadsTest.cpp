// A process's CPU time is all in its profile, whoever started its threads.

#include "test/support/Scenario.h"

namespace dwell::test {
namespace {

class AllThreads : public testing::Test {
protected:
  /// Links a profiled main with a library that has no probes.
  void build(const std::string &Flags = "") {
    Here.write("main.c", "void runCase(const char *);\n"
                         "int main(int, char **Words) { runCase(Words[1]); }");
    Here.run("clang -O2 -g -I$SOURCE -c "
             "$SOURCE/test/e2e/programs/hazards/threads/Unprofiled.c\n"
             "dwell-cc -O2 -w -std=c2x main.c Unprofiled.o -pthread -o app " +
             Flags);
  }

  /// Expects the profile to have the CPU time that the program printed. That
  /// includes dwell's own thread, which the profile leaves out.
  Profile runWhole(const std::string &Case) {
    const double UsedMs =
        std::stod(Here.run("rm -f *.dwell; ./app " + Case).Out);
    const Profile Run = Here.profile("--inside");
    EXPECT_GT(Run.ThreadsCpu, 0.9 * UsedMs) << Case;
    EXPECT_LT(Run.ThreadsCpu, UsedMs + 20) << Case;
    EXPECT_GT(Run.function(NoFunction).InclusiveCpu, 0.4 * UsedMs) << Case;
    return Run;
  }

  Sandbox Here;
};

TEST_F(AllThreads, ThoseThatLibcStartsAreSampled) {
  build();
  for (const char *Case :
       {"posix", "c11", "tinyStack", "ofLibc", "changeUserMeanwhile"})
    EXPECT_GT(runWhole(Case).function("toil").InclusiveCpu, 50) << Case;
}

TEST_F(AllThreads, ThoseThatCannotBeSampledAreCounted) {
  build();
  runWhole("manyShort");
  EXPECT_FALSE(runWhole("bareClone").has("spinBare"));
  const std::string ByThread = Here.run("dwell report --by thread").Out;
  EXPECT_CONTAINS(ByThread, "(unseen threads)");
  EXPECT_LACKS(ByThread, "0 threads");
}

TEST_F(AllThreads, AStaticProgramsAreFound) {
  build("-static");
  EXPECT_GT(runWhole("posix").function("toil").InclusiveCpu, 50);
}

TEST_F(AllThreads, APauseLeavesOutTheUnseenOnesToo) {
  build();
  Here.write("main.c", R"(#include <dwell.h>
    void runCase(const char *);
    int main(void) { dwell_pause(); runCase("bareClone"); dwell_resume(); })");
  Here.run("dwell-cc -O2 main.c Unprofiled.o -pthread -o app; ./app");
  EXPECT_LT(Here.profile().ThreadsCpu, 30);
}

TEST_F(AllThreads, PythonsAreSampledFromWhenItLoadsAProfiledExtension) {
  NEEDS("/usr/bin/python3");
  Here.write("part.c", "int twice(int Number) { return 2 * Number; }");
  Here.write("script.py", R"(import ctypes, threading, time
def spin(seconds):
    goal = time.thread_time() + seconds
    while time.thread_time() < goal:
        sum(range(100000))
loaded = threading.Event()
def older():
    spin(0.15)
    ready.set()
    loaded.wait()
    spin(0.15)
ready = threading.Event()
first = threading.Thread(target=older)
first.start()
ready.wait()
ctypes.CDLL("./part.so").twice(2)
loaded.set()
first.join()
second = threading.Thread(target=spin, args=[0.15])
second.start()
second.join()
)");
  Here.run("dwell-cc -O2 -fPIC -shared part.c -o part.so\n"
           "/usr/bin/python3 script.py");
  const Profile Run = Here.profile();
  EXPECT_EQ(Run.calls("twice"), 1);
  EXPECT_NEAR(Run.function(NoFunction).InclusiveCpu, 320, 40);
  EXPECT_GT(Run.sampledAt(NoFunction), 200);
}

} // namespace
} // namespace dwell::test
