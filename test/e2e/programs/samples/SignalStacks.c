// Programs with alternate signal stacks of their own.

#include "test/e2e/programs/Modes.h"

#include <execinfo.h>
#include <setjmp.h>
#include <stdint.h>
#include <sys/syscall.h>
#include <ucontext.h>

enum { StackBytes = 64 << 10, Filling = 0x5a, DisarmsItself = INT32_MIN };
static char Stacks[2][StackBytes];
static jmp_buf Recovery;
static void *Outermost;

static void useStack(int Index, int Flags) {
  const stack_t Own = {
      .ss_sp = Stacks[Index], .ss_flags = Flags, .ss_size = StackBytes};
  REQUIRE(!sigaltstack(&Own, NULL));
}

static void handle(int Signal, void (*Handler)(int, siginfo_t *, void *)) {
  const struct sigaction Action = {.sa_sigaction = Handler,
                                   .sa_flags =
                                       SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
  REQUIRE(!sigaction(Signal, &Action, NULL));
}

/// Computes, and says how many bytes of the first stack changed meanwhile.
APART void *compute(void *Unused) {
  COMPUTE_MS(80);
  int Changed = 0;
  TIMES(StackBytes) Changed += Stacks[0][Round] != Filling;
  SAY("%d bytes changed\n", Changed);
  return Unused;
}

static void reuseStack(void) {
  memset(Stacks[0], Filling, StackBytes);
  compute(NULL);
}

static void *share(void *Unused) {
  useStack(0, 0);
  return compute(Unused);
}

static void shared(void) {
  memset(Stacks[0], Filling, StackBytes);
  ON_THREADS(3, share);
}

static void freed(void) {
  useStack(0, 0);
  reuseStack();
}

static void bySystemCall(void) {
  const stack_t Own = {.ss_sp = Stacks[0], .ss_size = StackBytes};
  REQUIRE(!syscall(SYS_sigaltstack, &Own, NULL));
  reuseStack();
}

static void describe(int Signal, siginfo_t *Cause, void *Interrupted) {
  stack_t Seen;
  REQUIRE(!sigaltstack(NULL, &Seen));
  const stack_t None = {.ss_flags = SS_DISABLE};
  const int Change = Seen.ss_flags == SS_ONSTACK ? sigaltstack(&None, NULL) : 0;
  void *Frames[32];
  SAY("%d %d, on its stack: %d, flags: %d, change: %d, saved: %d, unwound: "
      "%d\n",
      Signal, Cause->si_code,
      (uintptr_t)((char *)&Seen - Stacks[0]) < StackBytes, Seen.ss_flags,
      Change, ((ucontext_t *)Interrupted)->uc_stack.ss_sp == Stacks[0],
      Frames[backtrace(Frames, 32) - 1] == Outermost);
  if (Signal == SIGUSR1)
    raise(SIGRTMIN);
}

/// Notes the outermost frame, which a whole backtrace ends with.
static void noteOutermost(void) {
  void *Frames[32];
  Outermost = Frames[backtrace(Frames, 32) - 1];
}

static void handlers(void) {
  noteOutermost();
  useStack(0, 0);
  handle(SIGUSR1, describe);
  handle(SIGRTMIN, describe);
  raise(SIGUSR1);
  reuseStack();
}

static void disarming(void) {
  noteOutermost();
  useStack(0, DisarmsItself);
  handle(SIGUSR2, describe);
  raise(SIGUSR2);
  reuseStack();
}

static void jumpOut(int Signal, siginfo_t *Cause, void *Interrupted) {
  (void)Cause, (void)Interrupted;
  longjmp(Recovery, Signal);
}

static void jumping(void) {
  useStack(0, 0);
  handle(SIGSEGV, jumpOut);
  for (volatile int Faults = 0; Faults < 20; ++Faults)
    if (!setjmp(Recovery))
      raise(SIGSEGV);
  WORK();
  reuseStack();
}

/// Some libraries make each coroutine's stack by running a handler on it.
static void sayWhichStack(int Signal, siginfo_t *Cause, void *Interrupted) {
  (void)Cause, (void)Interrupted;
  volatile int Own = Signal;
  SAY("%d\n", (int)(((char *)&Own - Stacks[0]) / StackBytes));
}

static void changing(void) {
  handle(SIGUSR1, sayWhichStack);
  TIMES(2) {
    useStack((int)Round, 0);
    raise(SIGUSR1);
  }
  reuseStack();
}

static void longHandler(int Signal, siginfo_t *Cause, void *Interrupted) {
  (void)Signal, (void)Cause, (void)Interrupted;
  // The loader needs a large stack to bind the first call to a function.
  COMPUTE_MS(0);
  char *End = (char *)__builtin_frame_address(0) - 1024;
  for (volatile char *Byte = Stacks[0]; Byte < End; ++Byte)
    *Byte = Filling;
  COMPUTE_MS(40);
  int Changed = 0;
  for (volatile char *Byte = Stacks[0]; Byte < End; ++Byte)
    Changed += *Byte != Filling;
  SAY("%d bytes changed below the handler\n", Changed);
}

static void computingInHandler(void) {
  useStack(0, 0);
  handle(SIGUSR1, longHandler);
  raise(SIGUSR1);
  reuseStack();
}

static ucontext_t InHandler, OnThirdStack;

APART void computeElsewhere(void) {
  WORK();
  COMPUTE_MS(40);
}

/// Some handlers print a trace from a larger stack, and then come back.
static void moveAway(int Signal, siginfo_t *Cause, void *Interrupted) {
  (void)Signal, (void)Cause, (void)Interrupted;
  REQUIRE(!getcontext(&OnThirdStack));
  OnThirdStack.uc_stack = (stack_t){.ss_sp = Stacks[1], .ss_size = StackBytes};
  OnThirdStack.uc_link = &InHandler;
  makecontext(&OnThirdStack, computeElsewhere, 0);
  REQUIRE(!swapcontext(&InHandler, &OnThirdStack));
}

static void movingAway(void) {
  useStack(0, 0);
  handle(SIGUSR1, moveAway);
  TIMES(2) raise(SIGUSR1);
  reuseStack();
}

static void useMuchStack(int Signal, siginfo_t *Cause, void *Interrupted) {
  (void)Cause, (void)Interrupted;
  volatile char Buffer[200 << 10];
  for (size_t Byte = sizeof Buffer; Byte--;)
    Buffer[Byte] = (char)Signal;
  COMPUTE_MS(10);
  SAY("%d\n", Buffer[0]);
}

static void *takeSignals(void *Unused) {
  handle(SIGUSR1, useMuchStack);
  TIMES(2) raise(SIGUSR1);
  return Unused;
}

static void withoutOne(void) {
  ON_THREADS(3, takeSignals);
  reuseStack();
}

int main(int Count, char **Arguments) {
  MODE(shared);
  MODE(freed);
  MODE(bySystemCall);
  MODE(handlers);
  MODE(disarming);
  MODE(jumping);
  MODE(changing);
  MODE(computingInHandler);
  MODE(movingAway);
  MODE(withoutOne);
  return 64;
}
