// The probes of timed functions and of locks.

#include "test/pass/Compiled.h"

namespace dwell::test {
namespace {

constexpr char StartTimed[] = "__dwell_start_timed",
               FinishTimed[] = "__dwell_finish_timed";

/// Returns the number of reports to the runtime in caller().
int reportsIn(const std::string &Statements) {
  return Compiled("#include <pthread.h>\n"
                  "void caller(pthread_mutex_t *m, pthread_rwlock_t *rw, "
                  "pthread_cond_t *c) {" +
                      Statements + "}",
                  "-O2 -fno-exceptions")
      .function("caller")
      .count("__dwell_host_call");
}

TEST(TimedProbes, FinishWhenAnExceptionLeaves) {
  const Body Serve =
      Compiled("void work(); DWELL_TIMED void serve(int) { work(); }", "-O2")
          .function("serve");
  EXPECT_EQ(Serve.count(StartTimed), 1);
  EXPECT_EQ(Serve.count(FinishTimed), 2);
}

TEST(TimedProbes, SurviveInlining) {
  const Compiled Unit("DWELL_TIMED static int get(int *p) { return *p; }"
                      "int caller(int *p) { return get(p) + get(p + 1); }",
                      "-O2 -fno-exceptions");
  EXPECT_FALSE(Unit.defines("get"));
  EXPECT_EQ(Unit.function("caller").count(StartTimed), 2);
  EXPECT_EQ(Unit.function("caller").count(FinishTimed), 2);
}

TEST(TimedProbes, AreOnlyWhereTheyAreAskedFor) {
  const auto Starts = [](const std::string &Flags) {
    return Compiled("void work(); void serve() { work(); }", "-O2 " + Flags)
        .function("serve")
        .count(StartTimed);
  };
  EXPECT_EQ(Starts(""), 0);
  EXPECT_EQ(Starts("--dwell-timed=serve"), 1);
  EXPECT_EQ(Starts("--dwell-timed=serve --dwell-skip=serve"), 0);
}

TEST(LockProbes, SurroundAWaitAndPrecedeARelease) {
  EXPECT_EQ(reportsIn("pthread_mutex_lock(m);"), 2);
  EXPECT_EQ(reportsIn("pthread_rwlock_rdlock(rw);"), 2);
  EXPECT_EQ(reportsIn("pthread_mutex_unlock(m);"), 1);
  EXPECT_EQ(reportsIn("pthread_rwlock_unlock(rw);"), 1);
  EXPECT_EQ(reportsIn("pthread_cond_wait(c, m);"), 4);
  EXPECT_EQ(reportsIn("pthread_cond_signal(c);"), 1);
  EXPECT_EQ(reportsIn("pthread_mutex_trylock(m);"), 0);
}

TEST(LockProbes, LeaveAloneAFunctionThatOnlySharesTheName) {
  for (const char *Source :
       {"void mtx_lock(int); void caller() { mtx_lock(3); }",
        "void mtx_lock(); void caller() { mtx_lock(); }",
        "[[gnu::noinline]] void mtx_lock(char *c) { *c = 1; }"
        "void caller(char *c) { mtx_lock(c); }"})
    EXPECT_EQ(
        Compiled(Source, "-O2").function("caller").count("__dwell_host_call"),
        0)
        << Source;
}

} // namespace
} // namespace dwell::test
