// Requests that are open side by side, and change threads at each suspension.

#include "test/e2e/programs/tasks/Job.h"

#include <vector>

APART void compute() { BUSY_MS(2); }
APART void housekeeping() { EFFECT(); }

Job query() {
  compute();
  co_await Requeue();
  compute();
}

DWELL_TIMED Job request(const char *User) {
  const dwell::Phase Whole("serving", User);
  co_await Requeue();
  const dwell::Phase Part("querying");
  co_await query();
}

DWELL_TIMED Job cancelled() {
  const dwell::Phase Open("waiting");
  co_await std::suspend_always();
}

/// The scheduler has a timed call and a phase of its own.
DWELL_TIMED APART void runHere() {
  const dwell::Phase Open("scheduling");
  while (!Ready.empty()) {
    usleep(2000);
    resumeFirst(nullptr);
    housekeeping();
  }
}

int main(int Count, char **) {
  std::vector<Job> Jobs;
  for (const char *User : {"a", "b", "b"}) {
    Jobs.push_back(request(User));
    Ready.push_back(Jobs.back().Frame);
  }
  const Job Dropped = cancelled();
  Dropped.Frame.resume();
  if (Count > 1)
    runHere();
  else
    drain(2000);
  dwell_profile *Now = dwell_snapshot(1);
  TIMES((long)Now->count) REQUIRE(!strstr(Now->rows[Round]->name, "suspended"));
  dwell_profile_free(Now);
}
