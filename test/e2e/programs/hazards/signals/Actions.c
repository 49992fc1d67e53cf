// Prints what a program can learn of its signals, which dwell must not change.

#include "test/e2e/programs/Modes.h"

static void ignore(int Signal) { (void)Signal; }

static void show(void) {
  sigset_t Mask;
  sigprocmask(SIG_SETMASK, NULL, &Mask);
  for (int Signal = 1; Signal < NSIG; ++Signal) {
    struct sigaction Old = {0};
    errno = 0;
    const int Result = sigaction(Signal, NULL, &Old);
    SAY("%d: %d %d default=%d ignored=%d %#x %d %d\n", Signal, Result, errno,
        Old.sa_handler == SIG_DFL, Old.sa_handler == SIG_IGN,
        Old.sa_flags & (SA_SIGINFO | SA_ONSTACK | SA_RESTART | SA_RESETHAND),
        sigismember(&Old.sa_mask, SIGINT), sigismember(&Mask, Signal));
  }
  stack_t Stack;
  REQUIRE(!sigaltstack(NULL, &Stack));
  SAY("stack: %d %zu\n", Stack.ss_flags, Stack.ss_size);
}

static void first(int Signal) { SAY("first %d\n", Signal); }
static void second(int Signal) { SAY("second %d\n", Signal); }

static void *swap(void *Handler) {
  TIMES(20000) Handler = (void *)signal(SIGSEGV, (void (*)(int))Handler);
  return Handler;
}

/// Each exchange is one step, so the three handlers only change places.
static void swapAtOnce(void) {
  signal(SIGSEGV, ignore);
  pthread_t Other;
  REQUIRE(!pthread_create(&Other, NULL, swap, (void *)first));
  void *Mine = swap((void *)second), *Others;
  REQUIRE(!pthread_join(Other, &Others));
  void *Last = (void *)signal(SIGSEGV, SIG_DFL);
  SAY("all are left: %d\n", Mine != Others && Others != Last && Last != Mine);
}

int main(void) {
  SAY("errno %d\n", errno);
  WORK();
  show();
  void (*Old)(int) = signal(SIGTERM, ignore);
  SAY("%d %d\n", Old == SIG_DFL, signal(SIGTERM, Old) == ignore);
  const struct sigaction Once = {.sa_handler = ignore,
                                 .sa_flags = SA_RESETHAND};
  struct sigaction Saved, Seen;
  sigaction(SIGABRT, &Once, &Saved);
  sigaction(SIGABRT, &Saved, &Seen);
  SAY("%d %d\n", Seen.sa_handler == ignore, Seen.sa_flags == Once.sa_flags);
  sigaction(SIGINT, &Once, NULL);
  raise(SIGINT);
  show();
  swapAtOnce();
  signal(SIGPIPE, SIG_IGN);
  raise(SIGPIPE);
  SAY("%d\n", signal(SIGPIPE, SIG_DFL) == SIG_IGN);
}
