// A worst case: each task takes about a millisecond, and has a process of its
// own, which writes a dump. The argument is the number of tasks.

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

__attribute__((noinline)) static int runTask(uint64_t State) {
  for (int I = 0; I < 600000; ++I)
    State = (State ^ State >> 31) * 0x9e3779b97f4a7c15;
  return (int)(State >> 58);
}

int main(int Argc, char **Argv) {
  long Total = 0;
  for (long Left = Argc == 2 ? atol(Argv[1]) : 1; Left > 0; --Left) {
    if (!fork())
      exit(runTask(Left));
    int Status;
    if (wait(&Status) < 0)
      return 1;
    Total += WEXITSTATUS(Status);
  }
  printf("%ld\n", Total);
}
