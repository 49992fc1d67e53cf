// The metric `blocking`, and what the views say of the holders of locks.

#include "test/cli/Fixture.h"
#include "test/cli/TimedDump.h"

#include "cli/model/Locks.h"

namespace dwell::test {
namespace {

/// polite waits 200 ms for a lock, of which \p BlamedNs is blamed on the
/// wrappers below hog.
TimedDump lockDump(int64_t BlamedNs) {
  TimedDump Dump;
  Dump.functions({"main", "hog", "polite", "_ZNSt10lock_guardISt5mutexED2Ev",
                  "_ZNSt5mutex6unlockEv",
                  "_ZL22__gthread_mutex_unlockP15pthread_mutex_t"})
      .path(-1, "work")
      .external("pthread_mutex_lock")
      .thread();
  return Dump
      .rows({{-1, 0, 1, Ms},
             {0, 1, 1, 200 * Ms},
             {1, 3, 1, 0},
             {2, 4, 1, 0},
             {3, 5, 1, 0, 0, 0, BlamedNs},
             {0, 2, 1, 0},
             {5, 6, 1, 200 * Ms, -1, 200 * Ms}})
      .timedPhase(-1, "work", {{200 * Ms, 1}});
}

using Blocking = CommandTest;

TEST_F(Blocking, MovesFromTheLibrarysWrappersToTheirCaller) {
  write("a.dwell", lockDump(200 * Ms));
  EXPECT_EQ(folded({"--metric", "blocking"}), "main;hog 200000000");
  EXPECT_EQ(folded({"--metric", "blocking", "--phase", "work"}),
            "main;hog 200000000");
}

TEST_F(Blocking, StaysWhereNoCallerIsTheProgramsOwn) {
  TimedDump Dump;
  Dump.functions({"_ZNSt5mutex6unlockEv"}).thread();
  Dump.rows({{-1, 0, 1, 0, -1, 0, 5}});
  EXPECT_EQ(profileOf(Dump).Functions[0].Self[metric::Blocking], 5U);
}

TEST_F(Blocking, KnowsTheWrappers) {
  for (const char *Symbol :
       {"pthread_cond_wait", "_ZNSt11unique_lockISt5mutexE6unlockEv",
        "_ZStL23__glibcxx_rwlock_unlockP16pthread_rwlock_t",
        "_ZNSt22__shared_mutex_pthread13unlock_sharedEv",
        "_ZZNSt11scoped_lockIJSt5mutexS0_EED1EvENKUlDpRT_E_clIJS0_S0_EEEDaS4_",
        "_ZNSt3__110lock_guardINS_5mutexEED2B8ne190107Ev",
        "_ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE"})
    EXPECT_TRUE(isLockWrapper(Symbol)) << Symbol;
  for (const char *Symbol :
       {"my_mutex_unlock", "_Z3hogRSt5mutex", "_ZN5Cache6unlockEv",
        "_ZNSt17_Function_handlerIFvRSt5mutexE4WorkE9_M_invokeERKSt9_Any_data"})
    EXPECT_FALSE(isLockWrapper(Symbol)) << Symbol;
}

TEST_F(Blocking, TheReportNamesTheHolders) {
  write("a.dwell", lockDump(200 * Ms));
  const std::string Text = dwell({"report"});
  EXPECT_CONTAINS(Text, "Threads waited for locks held by hog (200 ms);");
  EXPECT_CONTAINS(lineWith(Text, "inclusive"), "blocking");
  EXPECT_LACKS(Text, "no known holder");
}

TEST_F(Blocking, TheReportSaysWhenTheHolderIsUnknown) {
  write("a.dwell", lockDump(50 * Ms));
  EXPECT_CONTAINS(dwell({"report"}),
                  "150 ms of waiting for locks has no known holder");
}

TEST_F(Blocking, ASlowCallThatWaitedPointsToTheHolders) {
  write("a.dwell",
        lockDump(200 * Ms)
            .timed(2, {{200 * Ms, 1}})
            .slow(ofSite(2), 0, 200 * Ms, {{6, 200 * Ms, 200 * Ms, 0}}));
  const std::string Text = dwell({"slowest"});
  EXPECT_CONTAINS(Text, "It waited 200 ms for locks.");
  EXPECT_CONTAINS(Text, "locks held by hog (200 ms)");
}

TEST_F(Blocking, IsOutOfSightWhereItIsZero) {
  write("a.dwell", serverDump(9, {}));
  write("old", sampleDump(R"("pid":7)"));
  for (const Words &Line : {Words{"report"},
                            {"tree"},
                            {"callers", "serve"},
                            {"diff", "a.dwell", "a.dwell"},
                            {"diff", "old", "a.dwell"},
                            {"report", "old", "a.dwell"},
                            {"export", "--format", "speedscope"}})
    EXPECT_LACKS(dwell(Line), "blocking") << Line.front();
  EXPECT_CONTAINS(dwell({"export", "--format", "json"}), R"("blocking_ns":0)");
}

TEST_F(Blocking, ASumThatLosesSomeWarns) {
  write("a.dwell", lockDump(200 * Ms));
  write("old", sampleDump(R"("pid":7)"));
  EXPECT_CONTAINS(dwell({"report", "old", "a.dwell"}),
                  "only some of the dumps have the column blocking_ns");
}

} // namespace
} // namespace dwell::test
