// Each case makes calls whose lines only whole stacks can tell apart.

#include "test/e2e/programs/Program.h"
#include "test/e2e/programs/samples/Foreign.h"

#include <dwell.h>
#include <poll.h>

APART static void burn(int Ms) {
  COMPUTE_MS(Ms);
  EFFECT();
}

APART static void nesting(void) {
  foreignEncode(160); // [encode]
  foreignDecode(40);  // [decode]
  EFFECT();
}

APART static void deep(int Depth) {
  if (Depth) {
    deep(Depth - 1); // [down]
  } else {
    burn(150); // [bottom]
    EFFECT();
  }
  if (Depth == 500)
    burn(50); // [top]
  EFFECT();
}

APART static void callBack(void) {
  burn(120);
  EFFECT();
}

APART static void throughForeignCode(void) {
  foreignCall(callBack); // [callback]
  EFFECT();
}

DWELL_KEEP static INLINED void kept(void) {
  COMPUTE_MS(80); // [kept own]
  burn(80);       // [kept call]
}

APART static void keeping(void) {
  kept(); // [keeps]
  EFFECT();
}

DWELL_TIMED APART static void timed(void) {
  COMPUTE_MS(80); // [timed own]
  burn(80);       // [timed call]
}

APART static void timing(void) {
  timed(); // [times]
  EFFECT();
}

APART static void step(int Ms, const char *Phase) {
  dwell_phase_begin(Phase, NULL);
  burn(Ms);
  dwell_phase_end(Phase);
}

APART static void phases(void) {
  step(120, "load"); // [load]
  step(60, "save");  // [save]
  EFFECT();
}

static pthread_mutex_t Lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t Changed = PTHREAD_COND_INITIALIZER;
static int Stage;

static void *advance(void *Unused) {
  TIMES(2) {
    usleep(Round ? 300000 : 60000);
    pthread_mutex_lock(&Lock);
    ++Stage;
    pthread_cond_signal(&Changed);
    pthread_mutex_unlock(&Lock);
  }
  return Unused;
}

APART static void conditions(void) {
  pthread_t Other;
  pthread_mutex_lock(&Lock);
  REQUIRE(!pthread_create(&Other, NULL, advance, NULL));
  while (Stage < 1)
    pthread_cond_wait(&Changed, &Lock); // [first]
  while (Stage < 2)
    pthread_cond_wait(&Changed, &Lock); // [second]
  pthread_mutex_unlock(&Lock);
  pthread_join(Other, NULL);
}

APART static void shortWaits(void) {
  TIMES(150) {
    usleep(100);  // [brief]
    usleep(2000); // [longer]
  }
}

static void *hang(void *Unused) {
  usleep(300000); // [before]
  usleep(100000); // [after]
  usleep(9000000);
  return Unused;
}

/// It dumps during the first wait, and ends during the third.
APART static void openWaits(void) {
  pthread_t Other;
  REQUIRE(!pthread_create(&Other, NULL, hang, NULL));
  poll(NULL, 0, 250);
  REQUIRE(!dwell_dump("early"));
  poll(NULL, 0, 600);
}

static void *work(void *Unused) {
  burn(100); // [worker]
  EFFECT();
  return Unused;
}

APART static void threads(void) { ON_THREADS(2, work); }

int main(int NumArguments, char **Arguments) {
  REQUIRE(NumArguments == 2);
#define CASE(Name, ...)                                                        \
  if (!strcmp(Arguments[1], #Name))                                            \
  Name(__VA_ARGS__)
  CASE(nesting);
  CASE(deep, 500); // [deep]
  CASE(throughForeignCode);
  CASE(keeping);
  CASE(timing);
  CASE(phases);
  CASE(conditions);
  CASE(shortWaits);
  CASE(openWaits);
  CASE(threads);
  return 0;
}
