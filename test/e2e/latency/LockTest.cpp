// Who is blamed for waits for locks.

#include "test/support/Scenario.h"

namespace dwell::test {
namespace {

/// The numbers are those of Kind in the program.
void expectHogBlamed(const std::string &Kinds, int Count) {
  Scenario("latency/Locks.cpp")
      .flags("-std=c++17")
      .run("for kind in " + Kinds +
           "; do DWELL_OUT=$kind.dwell ./app $kind & done; wait")
      .check([&](const Outcome &Run) {
        ASSERT_EQ(Run.Dumps.size(), static_cast<size_t>(Count));
        for (const std::string &Dump : Run.Dumps) {
          SCOPED_TRACE(Dump);
          const Profile One = Run.exported(Dump);
          const double Blamed = One.function("hog").Blocking;
          EXPECT_GT(Blamed, 30);
          EXPECT_LE(Blamed, One.function("polite").Inclusive + 50);
          EXPECT_LT(One.function("polite").Blocking, Blamed / 2);
        }
      });
}

TEST(Locks, AWaitIsBlamedOnTheHolder) { expectHogBlamed("0 1 2 3", 4); }

TEST(Locks, AWaitOnAConditionReleasesToo) { expectHogBlamed("4 7", 2); }

TEST(Locks, StandardGuardsBlameTheCodeThatHoldsThem) {
  expectHogBlamed("5 6", 2);
}

TEST(Locks, AQueueIsBlamedOnTheLongHolder) {
  for (const std::string Waiter : {"queuer", "sleeper"})
    Scenario("latency/Queues.c")
        .run(Waiter == "sleeper" ? "./app condition" : "./app")
        .onlyAt("-O2")
        .check([&](const Outcome &Run) {
          const double Blamed = Run.function("hog").Blocking;
          EXPECT_GT(Blamed, 300) << Waiter;
          EXPECT_LE(Blamed, 6 * std::stod(Run.Out) + 1) << Waiter;
          EXPECT_LT(Run.function(Waiter).Blocking, Blamed / 2);
        });
}

TEST(Locks, AWaitThatTimesOutIsNobodysFault) {
  Scenario("latency/Locks.cpp")
      .flags("-std=c++17")
      .run("./app 8")
      .onlyAt("-O2")
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.calls("pthread_mutex_timedlock"), 3);
        EXPECT_EQ(Run.function("hog").Blocking, 0);
      });
}

TEST(Locks, SanitizersSeeNothingOfTheProbes) {
  Scenario("latency/Locks.cpp")
      .flags("-std=c++17 -fsanitize=thread")
      .run("setarch -R ./app 5")
      .onlyAt("-O2")
      .onlyUnder("auto")
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.Err, "");
        EXPECT_GT(Run.function("hog").Blocking, 30);
      });
}

} // namespace
} // namespace dwell::test
