// Stands in for libcap's libpsx, which sends signal 33 to every thread that
// /proc lists and waits until each has handled it or ended.

#include "test/e2e/programs/Modes.h"

#include <dirent.h>
#include <sys/syscall.h>

// NOLINTNEXTLINE(readability-identifier-naming): dwell looks for this name.
void psx_syscall3(void) {
  DIR *Tasks = opendir("/proc/self/task");
  for (const struct dirent *Each; (Each = readdir(Tasks));) {
    const int Id = atoi(Each->d_name);
    // The only other thread is dwell's, which handles no signal.
    if (Id && Id != gettid())
      while (!syscall(SYS_tgkill, getpid(), Id, 33))
        usleep(1000);
  }
  closedir(Tasks);
}

int main(void) {
  TIMES(3) {
    WORK();
    psx_syscall3();
  }
  WORK();
}
