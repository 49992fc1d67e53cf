// Makes dense calls, and keeps dwell's thread from running during the last
// quarter of them. It prints the CPU time of that quarter, in milliseconds.

#include "test/e2e/programs/Program.h"

#include <dirent.h>
#include <sched.h>

APART void step(void) { TIMES(100) EFFECT(); }
APART void watched(void) { FOR_CPU_MS(300) TIMES(1000) step(); }
APART void unwatched(void) { FOR_CPU_MS(100) TIMES(1000) step(); }

static int otherThread(void) {
  int Id = 0;
  DIR *Tasks = opendir("/proc/self/task");
  for (const struct dirent *Each; (Each = readdir(Tasks));)
    if (atoi(Each->d_name) && atoi(Each->d_name) != getpid())
      Id = atoi(Each->d_name);
  closedir(Tasks);
  return Id;
}

int main(void) {
  const int Helper = otherThread();
  REQUIRE(Helper);
  cpu_set_t Own, Others;
  CPU_ZERO(&Own);
  CPU_SET(sched_getcpu(), &Own);
  REQUIRE(!sched_getaffinity(0, sizeof Others, &Others));
  if (CPU_COUNT(&Others) > 1)
    CPU_XOR(&Others, &Others, &Own);
  REQUIRE(!sched_setaffinity(0, sizeof Own, &Own));
  REQUIRE(!sched_setaffinity(Helper, sizeof Others, &Others));
  watched();

  const struct sched_param Lowest = {0};
  REQUIRE(!sched_setscheduler(Helper, SCHED_IDLE, &Lowest));
  REQUIRE(!sched_setaffinity(Helper, sizeof Own, &Own));
  const double Start = CPU_MILLISECONDS();
  unwatched();
  printf("%f\n", CPU_MILLISECONDS() - Start);
}
