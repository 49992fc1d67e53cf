// Functions that jump to one another, each family far more often than the stack
// has room for frames. It is built twice, once with OTHER_FILE.

#include "test/e2e/programs/Program.h"

#include <utility>

extern "C" {
long here(long Left);
long there(long Left);
long forwardedAway(long Left);
}

#ifdef OTHER_FILE

long there(long Left) { return Left ? here(Left - 1) : 2; }

long forwardedAway(long Left) {
  EFFECT();
  return Left;
}

#else

constexpr long Steps = 200'000;

extern "C" {

APART long here(long Left) { return Left ? there(Left - 1) : 1; }

// These two differ in type.
static APART void narrow(int Left);
static APART void wide(long Left) {
  EFFECT();
  if (Left)
    narrow(static_cast<int>(Left - 1));
}
static void narrow(int Left) {
  EFFECT();
  if (Left)
    wide(Left - 1);
}

APART long forwarded(long Left) {
  EFFECT();
  return Left;
}
long (*volatile Pointer)(long) = forwarded;

APART long direct(long Left) { return forwarded(Left); }
APART long byPointer(long Left) { return Pointer(Left); }
APART long toOtherFile(long Left) { return forwardedAway(Left); }

long descend(long Left);
long (*volatile Descend)(long) = descend;
// A forwarder within a deep recursion that is not all sibling calls.
APART long onTheWayDown(long Left) { return Descend(Left); }
APART long descend(long Left) {
  const long Result = Left ? onTheWayDown(Left - 1) : 0;
  EFFECT();
  return Result;
}
}

// Handlers that follow each other in no order.
constexpr unsigned NumHandlers = 16;
using Handler = void(long Left, unsigned long State);
extern Handler *const *Table;

template <unsigned Number> void handle(long Left, unsigned long State) {
  if (Left == 0)
    return;
  State = State * 6364136223846793005 + 2 * Number + 1;
  Table[State >> 60](Left - 1, State);
}

template <unsigned... Numbers>
Handler *const *tableOf(std::integer_sequence<unsigned, Numbers...>) {
  static Handler *const All[] = {handle<Numbers>...};
  return All;
}
Handler *const *Table =
    tableOf(std::make_integer_sequence<unsigned, NumHandlers>());

struct State {
  virtual long run(long Left) = 0;
  State *Next = this;
};

// Between two steps of its chain it runs a short chain of its own.
struct Nesting : State {
  APART long run(long Left) override {
    if (Left > 2)
      Next->run(2);
    return Left ? Next->run(Left - 1) : 3;
  }
};

struct Other {
  virtual ~Other() = default;
};

// Its calls go through a thunk.
struct Throwing : Other, State {
  APART long run(long Left) override {
    if (Left < 0)
      throw Left;
    return Left ? Next->run(Left - 1) : 4;
  }
};

extern "C" APART void afterwards() { EFFECT(); }

int main() {
  REQUIRE(here(Steps) == 1);
  wide(Steps);
  Table[0](Steps, 0);
  for (unsigned long Seed = 1; Seed != 1000; ++Seed)
    Table[0](20, Seed);

  Nesting Outer;
  Throwing Inner;
  REQUIRE(Outer.Next->run(Steps) == 3);
  REQUIRE(Inner.Next->run(Steps) == 4);
  try {
    Inner.Next->run(-1);
  } catch (long) {
    afterwards();
  }

  for (long I = 0; I != 100; ++I)
    REQUIRE(direct(I) + byPointer(I) + toOtherFile(I) == 3 * I);
  descend(300);
}

#endif
