// A profiled program runs under gdb and valgrind.

#include "test/e2e/samples/Helpers.h"

namespace dwell::test {
namespace {

class Gdb : public testing::Test {
protected:
  void SetUp() override {
    NEEDS("gdb");
    if (Here.attempt(Command + "-ex run /bin/true").Status)
      GTEST_SKIP() << "gdb may not trace programs here";
  }

  const std::string Command =
      "gdb -nx -batch -iex 'set debuginfod enabled off' ";
  Sandbox Here;
};

TEST_F(Gdb, DoesNotStopForSamples) {
  withForeignCode("samples/Sampling.c")
      .run(Command + "-ex run --args ./app threading")
      .onlyUnder("auto")
      .check([](const Outcome &Run) {
        EXPECT_CONTAINS(Run.Out, "exited normally");
        EXPECT_LACKS(Run.Out, "signal");
        EXPECT_GT(Run.sampledAt("worker"), 0);
      });
}

TEST_F(Gdb, ShowsArgumentsAtABreakpoint) {
  Here.write("app.c", "__attribute__((noinline)) int echo(int Value) {\n"
                      "  return Value * 3;\n"
                      "}\n"
                      "int main(int Count, char **Words) {\n"
                      "  return echo(Count + 4320);\n"
                      "}\n");
  for (const std::string Level : {"-O0", "-O2"})
    EXPECT_CONTAINS(Here.run("dwell-cc -g app.c " + Level + "\n" + Command +
                             "-ex 'break echo' -ex run ./a.out")
                        .Out,
                    "Value=4321")
        << Level;
}

TEST_F(Gdb, ShowsEveryKindOfArgumentHoweverAFunctionIsMarked) {
  Here.write("app.c", R"(
    #define APART __attribute__((noinline))
    struct Pair { long First, Second; };
    APART long use(void *Address) { return *(volatile long *)Address; }
    APART long plain(long Value, char Small) {
      return use(&Value) + Small;
    }
    APART long whole(struct Pair Both) {
      return use(&Both);
    }
    int main(int Count, char **Words) {
      return plain(Count + 10, Count) + whole((struct Pair){Count, Count + 1});
    })");
  for (const std::string Flags :
       {"-O0", "-O2", "-O2 '--dwell-keep=*'", "-O2 '--dwell-timed=*'",
        "-O2 '--dwell-lines=*'"}) {
    SCOPED_TRACE(Flags);
    const std::string Shown =
        Here.run("dwell-cc -g app.c " + Flags + "\n" + Command +
                 "-ex 'set print frame-arguments all' -ex 'break plain' "
                 "-ex 'break whole' -ex run -ex continue ./a.out")
            .Out;
    EXPECT_CONTAINS(Shown, "=11, Small=");
    EXPECT_CONTAINS(Shown, "=1 '\\001')");
    EXPECT_CONTAINS(Shown, "{First = 1, Second = 2}");
  }
}

TEST(Valgrind, ReadsTheLineTablesAndTheDumpSaysWhyItHasNoSamples) {
  NEEDS("valgrind");
  // Valgrind 3.19 gives up on a program only if two of its files have DWARF 5.
  Scenario("samples/Unnoticed.c")
      .flags(R"("$PROGRAMS/samples/Foreign.c")")
      .run("valgrind -q --error-exitcode=9 ./app waiting")
      .onlyAt("-O2")
      .onlyUnder("auto")
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.Err, "");
        EXPECT_EQ(Run.calls("waiting"), 1);
        EXPECT_TRUE(Run.Samples.empty());
        EXPECT_CONTAINS(Run.WhyNoSamples, "Valgrind");
      });
}

} // namespace
} // namespace dwell::test
