// A worst case: 256 small functions call one another at random, twelve deep, so
// that nearly every path is new. The argument is the number of such walks.

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t (*const Steps[256])(uint64_t, int);

#define STEP(Digits)                                                           \
  static uint64_t step##Digits(uint64_t State, int Left) {                     \
    State = (State + 0##Digits) * 0x9e3779b97f4a7c15;                          \
    return Left                                                                \
               ? State + Steps[State >> 56](State ^ State >> 29, Left - 1) * 3 \
               : State;                                                        \
  }
#define LIST(Digits) step##Digits,
// clang-format off
#define EIGHT(Each, Start)                                                     \
  Each(Start##0) Each(Start##1) Each(Start##2) Each(Start##3) Each(Start##4)   \
      Each(Start##5) Each(Start##6) Each(Start##7)
#define SIXTY_FOUR(Each, Start)                                                \
  EIGHT(Each, Start##0) EIGHT(Each, Start##1) EIGHT(Each, Start##2)            \
  EIGHT(Each, Start##3) EIGHT(Each, Start##4) EIGHT(Each, Start##5)            \
  EIGHT(Each, Start##6) EIGHT(Each, Start##7)
#define EVERY(Each)                                                            \
  SIXTY_FOUR(Each, 0) SIXTY_FOUR(Each, 1)                                      \
  SIXTY_FOUR(Each, 2) SIXTY_FOUR(Each, 3)
// clang-format on

EVERY(STEP)
static uint64_t (*const Steps[256])(uint64_t, int) = {EVERY(LIST)};

int main(int Argc, char **Argv) {
  uint64_t Total = 0;
  for (long Walk = Argc == 2 ? atol(Argv[1]) : 1; Walk > 0; --Walk)
    Total ^= step000(Walk, 12);
  printf("%lu\n", Total);
}
