// Grows a large tree, and says how many checkpoints it saw while it was idle.
// It dies once one shows the work that it did after that.

#include "test/e2e/programs/Modes.h"

#include <dwell.h>
#include <sys/stat.h>

/// These two run no probe, and stat is no external.
DWELL_SKIP static long lastWritten(void) {
  struct stat Status;
  return stat("app.dwell", &Status)
             ? 0
             : Status.st_mtim.tv_sec * 1000000000 + Status.st_mtim.tv_nsec;
}

DWELL_SKIP static void awaitCheckpoint(void) {
  for (const long Last = lastWritten(); lastWritten() == Last;)
    EFFECT();
}

int main(void) {
  char Name[32];
  TIMES(600) {
    snprintf(Name, sizeof Name, "request-%ld", Round);
    dwell_finish_call(dwell_start_call(
        dwell_site_for(Name, "a/rather/long/path/to/the/handlers.lua", 1)));
  }
  awaitCheckpoint();
  int Seen = 0;
  long Last = lastWritten();
  FOR_MS(2500) {
    const long Now = lastWritten();
    Seen += Now != Last;
    Last = Now;
  }
  SAY("%d\n", Seen);
  WORK();
  awaitCheckpoint();
  raise(SIGKILL);
}
