// A server that adds a block for each + that it reads, and frees an old one for
// each -. It answers each line.

#include <stdio.h>
#include <stdlib.h>

static void *volatile Old[10], *volatile New;

__attribute__((noinline)) void warmUp(void) {
  for (int I = 0; I < 10; ++I)
    Old[I] = malloc(1000);
}
__attribute__((noinline)) void add(void) { New = malloc(64); }

int main(void) {
  warmUp();
  for (int Next, Dropped = 0; (Next = getchar()) != EOF;)
    if (Next == '+')
      add();
    else if (Next == '-')
      free(Old[Dropped++]);
    else
      puts("done"), fflush(stdout);
}
