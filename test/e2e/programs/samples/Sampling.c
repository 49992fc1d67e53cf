// Computes on either side of the events at which samples stop or start.

#include "test/e2e/programs/Modes.h"
#include "test/e2e/programs/samples/Foreign.h"

#include <dwell.h>
#include <sys/syscall.h>

APART void before(void) { COMPUTE_MS(80); }
APART void after(void) { COMPUTE_MS(80); }

APART void *worker(void *Unused) {
  COMPUTE_MS(80);
  return Unused;
}

APART void threading(void) {
  before();
  ON_THREADS(1, worker);
  after();
}

APART void forking(void) {
  before();
  int Status = 0;
  if (fork())
    REQUIRE(wait(&Status) > 0 && Status == 0);
  else
    after();
}

APART void pausing(void) {
  dwell_pause();
  COMPUTE_MS(200);
  dwell_resume();
  COMPUTE_MS(60); // [resumed]
}

APART void resetting(void) {
  TIMES(2) {
    dwell_reset();
    COMPUTE_MS(Round ? 60 : 200);
  }
}

APART void calledBack(void) { foreignThread(after); }

/// No probe runs between the start of the thread and the end of the work.
APART void besideForeignThread(void) {
  foreignThread(NULL);
  COMPUTE_MS(400);
}

/// Does what a launcher that is not built on glibc may do.
static void launching(void) {
  const unsigned long All = -1;
  REQUIRE(!syscall(SYS_rt_sigprocmask, SIG_BLOCK, &All, NULL, sizeof All));
  execl("./app", "app", "after", NULL);
  _exit(70);
}

int main(int Count, char **Arguments) {
  MODE(after);
  MODE(launching);
  MODE(threading);
  MODE(forking);
  MODE(pausing);
  MODE(resetting);
  MODE(calledBack);
  MODE(besideForeignThread);
  return 64;
}
