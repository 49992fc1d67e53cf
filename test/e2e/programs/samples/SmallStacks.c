// Computes on stacks that have no room for a signal's frame.

#include "test/e2e/programs/Modes.h"

#include <sys/mman.h>
#include <ucontext.h>

enum { StackBytes = 128 << 10, GuardBytes = 64 << 10 };

/// The lowest address of the stack in use. Any access below it faults.
static char *Bottom;

static void makeStack(void) {
  char *Start = mmap(NULL, GuardBytes + StackBytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  REQUIRE(!mprotect(Start, GuardBytes, PROT_NONE));
  Bottom = Start + GuardBytes;
}

APART void atTheBrink(void) {
  // The loader needs a large stack to bind the first call to a function.
  COMPUTE_MS(0);
  const size_t Left = (char *)__builtin_frame_address(0) - Bottom;
  {
    char Filler[Left - 768];
    COMPUTE_MS(80);
    __asm__ volatile("" : : "r"(Filler));
  }
  // A probe does need room. This call makes the compiler free the filler before
  // the function's last one.
  COMPUTE_MS(0);
}

static void *threadBody(void *Unused) {
  atTheBrink();
  return Unused;
}

APART void onThread(void) {
  makeStack();
  pthread_attr_t Attributes;
  pthread_attr_init(&Attributes);
  REQUIRE(!pthread_attr_setstack(&Attributes, Bottom, StackBytes));
  pthread_t Thread;
  REQUIRE(!pthread_create(&Thread, &Attributes, threadBody, NULL));
  pthread_join(Thread, NULL);
}

APART void onFiber(void) {
  makeStack();
  ucontext_t Scheduler, Fiber;
  getcontext(&Fiber);
  Fiber.uc_stack = (stack_t){.ss_sp = Bottom, .ss_size = StackBytes};
  Fiber.uc_link = &Scheduler;
  makecontext(&Fiber, atTheBrink, 0);
  swapcontext(&Scheduler, &Fiber);
}

APART void withSignalStack(size_t Bytes) {
  makeStack();
  const stack_t Own = {.ss_sp = Bottom, .ss_size = Bytes};
  REQUIRE(!sigaltstack(&Own, NULL));
  COMPUTE_MS(80);
}

/// This is the least that the kernel accepts.
#ifdef __x86_64__
APART void smallSignalStack(void) { withSignalStack(2048); }
#else
APART void smallSignalStack(void) { withSignalStack(5120); }
#endif

APART void refusedSignalStacks(void) {
  makeStack();
  const stack_t Tiny = {.ss_sp = Bottom, .ss_size = 1};
  REQUIRE(sigaltstack(&Tiny, NULL) && errno == ENOMEM);
  const stack_t *Unreadable = (const stack_t *)(Bottom - GuardBytes);
  REQUIRE(sigaltstack(Unreadable, NULL) && errno == EFAULT);
  COMPUTE_MS(80);
}

APART void signalStackInUse(void) {
  char *Here = __builtin_frame_address(0);
  const stack_t Around = {.ss_sp = Here - StackBytes, .ss_size = StackBytes};
  REQUIRE(!sigaltstack(&Around, NULL));
  COMPUTE_MS(80);
}

int main(int Count, char **Arguments) {
  MODE(onThread);
  MODE(onFiber);
  MODE(smallSignalStack);
  MODE(refusedSignalStacks);
  MODE(signalStackInUse);
  return 64;
}
