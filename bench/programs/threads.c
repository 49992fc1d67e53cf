// A worst case: each task takes under a microsecond, and has a thread of its
// own. The argument is the number of tasks.

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static void *runTask(void *Total) {
  for (int I = 0; I < 500; ++I)
    *(volatile long *)Total += I;
  return NULL;
}

int main(int Argc, char **Argv) {
  long Total = 0;
  for (long Left = Argc == 2 ? atol(Argv[1]) : 1; Left > 0; --Left) {
    pthread_t Worker;
    if (pthread_create(&Worker, NULL, runTask, &Total))
      return 1;
    pthread_join(Worker, NULL);
  }
  printf("%ld\n", Total);
}
