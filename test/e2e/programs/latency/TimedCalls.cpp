// Timed functions that are slow now and then, or end in unusual ways. A mode
// prints the milliseconds that it measured for itself, where a test needs them.

#include "test/e2e/programs/Modes.h"

#include <csetjmp>
#include <sys/time.h>
#include <ucontext.h>

#include <dwell.h>

APART void lookUp() { BUSY_MS(0.3); }
APART void compact() { BUSY_MS(60); }
APART void fetch() { usleep(90'000); }

DWELL_TIMED void serve(long Request) {
  lookUp();
  if (Request == 50)
    compact();
  if (Request == 150)
    fetch();
}

void rarelySlow() { TIMES(200) serve(Round); }

APART void moveEntry() { TIMES(20) EFFECT(); }
APART void rehash() { FOR_MS(150) TIMES(100) moveEntry(); }

DWELL_TIMED void insert(long Key) {
  TIMES(100) work();
  if (Key == 20'000)
    rehash();
}

void amidDenseCalls() { TIMES(30'000) insert(Round); }

DWELL_TIMED void thrower() { throw 1; }
DWELL_TIMED void passer() { thrower(); }
DWELL_TIMED void catcher() {
  try {
    passer();
  } catch (int) {
    BUSY_MS(20);
  }
}

void exceptions() {
  WORK();
  TIMES(5) catcher();
}

jmp_buf Landing;

/// The outer three levels last long, and the inner four are skipped at once.
DWELL_TIMED APART void descend(int Level) {
  if (Level == 7)
    longjmp(Landing, 1);
  if (Level != 3 || !setjmp(Landing))
    descend(Level + 1);
  else
    BUSY_MS(30);
  EFFECT();
}

void jumpInRecursion() {
  WORK();
  TIMES(3) descend(1);
}

extern "C" void protectedCall(void (*Body)());
extern "C" void raiseError();

DWELL_TIMED void failing() { raiseError(); }
APART void attempt() {
  protectedCall(failing);
  EFFECT();
}

void jumpInLibrary() {
  WORK();
  TIMES(5) {
    attempt();
    BUSY_MS(20);
  }
}

DWELL_TIMED APART void recurse(int Levels) {
  if (Levels > 1)
    recurse(Levels - 1);
  EFFECT();
}

void deepRecursion() { TIMES(20) recurse(1000); }

DWELL_TIMED void nap(int Ms) { usleep(1000 * Ms); }
DWELL_TIMED void napInPause() {
  dwell_pause();
  nap(100);
  dwell_resume();
}

void pauseAndReset() {
  const double Start = MILLISECONDS();
  nap(100);
  SAY("%f", MILLISECONDS() - Start);
  dwell_reset();
  TIMES(9) nap(1);
  napInPause();
}

void *napOnThread(void *Unused) {
  TIMES(50) nap(0);
  serve(50);
  return Unused;
}

DWELL_TIMED void leaveThread() { pthread_exit(nullptr); }
void *leaveOnThread(void *) {
  leaveThread();
  return nullptr;
}

void threadsAndChildren() {
  TIMES(4) ON_THREADS(3, napOnThread);
  ON_THREADS(2, leaveOnThread);
  if (!fork()) {
    napOnThread(nullptr);
    exit(0);
  }
  wait(nullptr);
}

int Pipe[2];

DWELL_TIMED void stuck() {
  REQUIRE(write(Pipe[1], "", 1) == 1);
  pause();
}

void hang() {
  REQUIRE(!pipe(Pipe));
  pthread_t Thread;
  auto Body = [](void *) -> void * {
    const dwell::Phase Request("request", "GET /slow");
    stuck();
    return nullptr;
  };
  pthread_create(&Thread, nullptr, Body, nullptr);
  char Byte;
  REQUIRE(read(Pipe[0], &Byte, 1) == 1);
  usleep(100'000);
  dwell_dump(nullptr);
  raise(SIGKILL);
}

ucontext_t Scheduler, Fibers[2];

DWELL_TIMED void yielding(int Own) { swapcontext(&Fibers[Own], &Scheduler); }

void fibers() {
  static char Stacks[2][1 << 16];
  TIMES(2) {
    getcontext(&Fibers[Round]);
    Fibers[Round].uc_stack = {Stacks[Round], 0, sizeof Stacks[Round]};
    Fibers[Round].uc_link = &Scheduler;
    makecontext(&Fibers[Round], reinterpret_cast<void (*)()>(yielding), 1,
                static_cast<int>(Round));
    swapcontext(&Scheduler, &Fibers[Round]);
  }
  BUSY_MS(20);
  TIMES(2) swapcontext(&Scheduler, &Fibers[Round]);
}

sigjmp_buf Timeout;
volatile int Alarms;

DWELL_TIMED void tiny() { EFFECT(); }
DWELL_TIMED void inHandler() { Alarms = Alarms + 1; }

void signalsThatJump() {
  signal(SIGALRM, [](int) {
    inHandler();
    if (Alarms % 2)
      siglongjmp(Timeout, 1);
  });
  const itimerval Often = {{0, 300}, {0, 300}}, Never = {};
  if (!sigsetjmp(Timeout, 1))
    setitimer(ITIMER_REAL, &Often, nullptr);
  while (Alarms < 400)
    tiny();
  setitimer(ITIMER_REAL, &Never, nullptr);
  serve(50);
}

/// The signal seldom comes within a probe, so many processes try.
void lastSignalJumps() {
  signal(SIGALRM, [](int) { siglongjmp(Timeout, 1); });
  TIMES(100) {
    if (fork()) {
      wait(nullptr);
      continue;
    }
    if (sigsetjmp(Timeout, 1))
      exit(0);
    ualarm(1000, 0);
    for (;;)
      tiny();
  }
}

void endlessSubjects() {
  TIMES(270'000) {
    char Subject[32];
    snprintf(Subject, sizeof Subject, "request %ld", Round);
    const dwell::Phase Request("request", Subject);
    if (Round == 269'000)
      usleep(300'000);
  }
}

void growth() {
  auto Serve = [](long Calls) {
    TIMES(Calls) {
      const dwell::Phase Request("request");
      insert(0);
    }
  };
  Serve(10'000);
  dwell_dump("early");
  const double Before = memoryKiB();
  Serve(90'000);
  dwell_dump("late");
  SAY("%f", memoryKiB() - Before);
}

int main(int Count, char **Arguments) {
  MODE(rarelySlow);
  MODE(amidDenseCalls);
  MODE(exceptions);
  MODE(jumpInRecursion);
  MODE(jumpInLibrary);
  MODE(deepRecursion);
  MODE(pauseAndReset);
  MODE(threadsAndChildren);
  MODE(hang);
  MODE(fibers);
  MODE(signalsThatJump);
  MODE(lastSignalJumps);
  MODE(endlessSubjects);
  MODE(growth);
  return 1;
}
