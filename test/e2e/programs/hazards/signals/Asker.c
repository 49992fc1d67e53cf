// A library that asks for the actions of signals in every way that libc offers.

#include "test/e2e/programs/Program.h"

#include <dlfcn.h>
#include <sys/syscall.h>

#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

typedef __typeof__(sigaction) Setter;
Setter *volatile Stored = sigaction;

static void askBy(const char *Way, Setter *Ask) {
  for (int Signal = 1; Signal < NSIG; ++Signal) {
    struct sigaction Old = {0};
    const int Result = Ask(Signal, NULL, &Old);
    if (Result || Old.sa_handler || Old.sa_flags)
      printf("%s %d: %d %d %#x %d\n", Way, Signal, Result,
             Old.sa_handler == SIG_DFL, Old.sa_flags,
             sigismember(&Old.sa_mask, Signal));
  }
}

static void ignore(int Signal) { (void)Signal; }

static void swapBy(const char *Way, sighandler_t (*Swap)(int, sighandler_t),
                   int Signal) {
  const sighandler_t Old = Swap(Signal, ignore);
  askBy(Way, sigaction);
  printf("%s: %d %d\n", Way, Old == SIG_DFL, Swap(Signal, Old) == ignore);
}

__attribute__((constructor)) void ask(void) {
  askBy("call", sigaction);
  askBy("pointer", Stored);
#ifndef STATIC
  askBy("dlsym", (Setter *)dlsym(RTLD_DEFAULT, "sigaction"));
  askBy("handle",
        (Setter *)dlsym(dlopen("libc.so.6", RTLD_LAZY), "__sigaction"));
#endif
  swapBy("signal", signal, SIGTERM);
  swapBy("ssignal", ssignal, SIGSEGV);
  swapBy("sysv_signal", sysv_signal, SIGINT);
  swapBy("sigset", sigset, SIGHUP);
  printf("held: %d ", sigset(SIGQUIT, SIG_HOLD) == SIG_DFL);
  printf("%d\n", sigset(SIGQUIT, SIG_DFL) == SIG_HOLD);
  siginterrupt(SIGALRM, 1);
  swapBy("siginterrupt", signal, SIGALRM);
  printf("refused: %d %d\n", signal(SIGKILL, ignore) == SIG_ERR,
         signal(NSIG, ignore) == SIG_ERR);

  void *Bare[4];
  stack_t Stack;
  REQUIRE(!syscall(SYS_rt_sigaction, SIGBUS, NULL, Bare, 8) &&
          !syscall(SYS_sigaltstack, NULL, &Stack));
  printf("syscall: %d %d\n", !Bare[0], Stack.ss_flags);
  fflush(stdout);
}
