// Sibling calls that come round to themselves need no more stack than a few
// frames, and other sibling calls keep their callees.

#include "test/support/Scenario.h"

namespace dwell::test {
namespace {

Scenario handlers(const std::string &Flags) {
  return Scenario("hazards/control/Handlers.cpp")
      .build("$CC " + Flags + R"( -DOTHER_FILE -c "$SRC" -o other.o
             $CC )" +
             Flags + R"( "$SRC" other.o -o app)")
      .run("ulimit -s 512; $RUN ./app")
      .onlyAt("-O2");
}

void expectExactCalls(const Outcome &Run) {
  EXPECT_EQ(Run.calls("here"), 100'001);
  EXPECT_EQ(Run.calls("there"), 100'000);
  EXPECT_EQ(Run.calls("wide(long)"), 100'001);
  EXPECT_EQ(Run.calls("narrow(int)"), 100'000);
  EXPECT_EQ(Run.calls("Nesting::run(long)"), 200'001 + 3 * 199'998);
  int64_t Handled = 0;
  for (const Row &Each : Run.functionsStartingWith("void handle<"))
    Handled += Each.Calls;
  EXPECT_EQ(Handled, 200'001 + 999 * 21);
  EXPECT_LT(Run.Contexts.size(), 600U);

  EXPECT_EQ(Run.callsAt("/main/afterwards"), 1);
  EXPECT_EQ(Run.callsAt("/main/direct/forwarded"), 100);
  EXPECT_EQ(Run.callsAt("/main/byPointer/forwarded"), 100);
  EXPECT_EQ(Run.callsAt("/main/toOtherFile/forwardedAway"), 100);
  EXPECT_EQ(Run.callsAt("/main/descend/onTheWayDown/descend"), 300);
}

TEST(SiblingCalls, HandlersRunInASmallStack) {
  handlers("-O2").check(expectExactCalls);
}

TEST(SiblingCalls, SoTheyDoWithOtherFlagsAndMarks) {
  for (const char *Flags :
       {"-Os", "-O2 -fPIC '--dwell-timed=*'", "-O2 '--dwell-lines=*'"}) {
    SCOPED_TRACE(Flags);
    handlers(Flags).onlyUnder("auto").check(expectExactCalls);
  }
}

} // namespace
} // namespace dwell::test
