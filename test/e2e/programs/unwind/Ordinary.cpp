// Stacks that have good tables.

#include <alloca.h>
#include <pthread.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include "Trace.h"
#include "rt/sampling/CodeOwners.h"
#include "rt/support/Machine.h"

namespace {

NOINLINE void check() {
  trace();
  EXPECT(Last.Frames[2].Where.Address == CALLER);
  expectAsLibgcc(2);
}

void throughLibc() {
  int Pair[2] = {};
  qsort(Pair, 2, sizeof *Pair, [](const void *, const void *) {
    check();
    return 0;
  });
}

NOINLINE void withFrameOf(size_t Bytes) {
  alignas(128) char Aligned[100'000];
  asm volatile("" : : "r"(alloca(Bytes)), "r"(Aligned) : "memory");
  check();
  KEEP_FRAME();
}

void largeFrames() {
  static volatile size_t Bytes = 200'000;
  withFrameOf(Bytes);
}

NOINLINE void descend(unsigned Levels) {
  Levels ? descend(Levels - 1) : trace();
  KEEP_FRAME();
}

void deep() {
  descend(0);
  const unsigned Shallow = Last.Size;
  descend(Stack::MaxDepth - Shallow - 1);
  EXPECT(Last.IsWhole && Last.Size == Stack::MaxDepth - 1);
  descend(Stack::MaxDepth);
  EXPECT(!Last.IsWhole && Last.Size == Stack::MaxDepth);
}

void checkInHandler(int, siginfo_t *, void *Context) {
  check();
  trace(Context);
  expectAsLibgcc(0);
}

void signals() {
  handle(SIGUSR1, checkInHandler);
  raise(SIGUSR1);
  handle(SIGUSR2, [](int, siginfo_t *, void *) { raise(SIGUSR1); });
  raise(SIGUSR2);
  // The runtime's own handlers return to code that has no table.
  dwell::KernelAction Action = {checkInHandler, SA_SIGINFO, nullptr, 0};
  Action.addRestorer();
  dwell::kernelCall(SYS_rt_sigaction, SIGUSR1, &Action, 0, sizeof Action.Mask);
  raise(SIGUSR1);
}

/// It faults with its return address still where its caller put it.
NOINLINE void store(volatile char *To) { *To = 1; }

void interruptedLeaf() {
  static void *Page;
  Page = mmap(nullptr, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  handle(SIGSEGV, [](int Signal, siginfo_t *Cause, void *Context) {
    checkInHandler(Signal, Cause, Context);
    EXPECT(Last.Frames[0].Where.Address -
               inFile(reinterpret_cast<uintptr_t>(store)) <
           32);
    mprotect(Page, 1, PROT_READ | PROT_WRITE);
  });
  store(static_cast<char *>(Page));
  signal(SIGSEGV, SIG_DFL);
}

void alternateStack() {
  static char Memory[1 << 17];
  const stack_t Alternate = {Memory, 0, sizeof Memory};
  sigaltstack(&Alternate, nullptr);
  handle(
      SIGUSR1,
      [](int, siginfo_t *, void *Context) {
        trace(Context);
        expectAsLibgcc(0);
        trace();
        kernelCopies() ? expectAsLibgcc(2) : EXPECT(!Last.IsWhole);
      },
      SA_ONSTACK);
  raise(SIGUSR1);
}

/// The runtime moves a program's handler to another stack in this way. The
/// callee's stack is first the lower one, and then the higher.
void switchedStacks() {
  alignas(16) static char Low[1 << 17];
  dwellCallOnStack(
      [](void *) {
        constexpr size_t Bytes = 1 << 20;
        const auto High = reinterpret_cast<uintptr_t>(malloc(Bytes));
        dwellCallOnStack(
            [](void *) {
              trace();
              kernelCopies() ? expectAsLibgcc(2) : EXPECT(!Last.IsWhole);
            },
            nullptr, High + Bytes);
      },
      nullptr, reinterpret_cast<uintptr_t>(Low + sizeof Low));
}

/// The runtime has not started yet, so a child keeps this apart from the other
/// cases. Until then the program is read as a library is, through the kernel.
int StatusInLoader;
[[gnu::section(".preinit_array"), gnu::used]] void (*BeforeMain)() = [] {
  if (!getauxval(AT_BASE) || !kernelCopies())
    return;
  if (!fork()) {
    trace();
    _exit(!Last.IsWhole);
  }
  wait(&StatusInLoader);
};

void calledByLoader() { EXPECT(StatusInLoader == 0); }

uintptr_t Call;

NOINLINE void workOnFiber() {
  Call = CALLER;
  descend(100);
  KEEP_FRAME();
}

void startFiber() {
  workOnFiber();
  KEEP_FRAME();
}

/// A stack that is not the thread's is read through the kernel.
void runFiber(char *Memory, size_t Bytes, bool IsReadable) {
  ucontext_t Main, Fiber;
  getcontext(&Fiber);
  Fiber.uc_stack = {Memory, 0, Bytes};
  Fiber.uc_link = &Main;
  makecontext(&Fiber, startFiber, 0);
  swapcontext(&Main, &Fiber);
  EXPECT(Last.IsWhole == IsReadable);
  EXPECT(!IsReadable || (Last.Size == 104 && outermost().Address == Call));
}

void fibers() {
  constexpr size_t Bytes = 64 << 10;
  runFiber(static_cast<char *>(malloc(Bytes)), Bytes, kernelCopies());
  char WithinOwnStack[Bytes];
  runFiber(WithinOwnStack, Bytes, true);
}

void onThread(const pthread_attr_t *Attributes) {
  pthread_t Id;
  EXPECT(!pthread_create(
      &Id, Attributes,
      [](void *) -> void * {
        largeFrames();
        signals();
        fibers();
        return nullptr;
      },
      nullptr));
  pthread_join(Id, nullptr);
}

void threads() {
  onThread(nullptr);
  constexpr size_t Bytes = 4 << 20;
  pthread_attr_t Attributes;
  pthread_attr_init(&Attributes);
  pthread_attr_setstack(&Attributes, malloc(Bytes), Bytes);
  onThread(&Attributes);
}

NOINLINE void waitInPause() {
  Self.PausedIn = reinterpret_cast<uintptr_t>(qsort);
  Self.PausedBelow = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  handle(SIGUSR1, [](int, siginfo_t *, void *Context) { trace(Context); });
  raise(SIGUSR1);
  EXPECT(Last.IsWhole && Last.Frames[0].Where.Address == inFile(Self.PausedIn));
  EXPECT(Last.Frames[1].Where.Address == CALLER);
  const unsigned WithCallee = Last.Size;
  Self.PausedIn = reinterpret_cast<uintptr_t>(__builtin_return_address(0)) - 1;
  raise(SIGUSR1);
  EXPECT(Last.Size == WithCallee - 1 && Last.Frames[0].Where.Address == CALLER);
  Self.PausedIn = 0;
}

/// It plays a probe in its caller, unless \p Probe is null.
NOINLINE void inner(dwell::Site *Probe) {
  if (Probe) {
    const auto [In, Address] = dwell::placeOfData(__builtin_return_address(0));
    dwell::noteProbeAddress(*Probe, *In, Address);
  }
  trace();
  KEEP_FRAME();
}

NOINLINE void outer(dwell::Site *Probe) {
  inner(Probe);
  KEEP_FRAME();
}

void ownerFoundLater() {
  dwell::Site *Outer = dwell::dynamicSite("outer", "test", 1);
  outer(nullptr);
  EXPECT(!Last.Frames[2].Owner);
  outer(Outer);
  for (unsigned I = 0; I < Last.Size; ++I)
    EXPECT(Last.Frames[I].Owner == (I == 2 ? Outer : nullptr));
}

} // namespace

int main() {
  RUN(throughLibc);
  RUN(largeFrames);
  RUN(deep);
  RUN(signals);
  RUN(interruptedLeaf);
  RUN(alternateStack);
  RUN(switchedStacks);
  RUN(calledByLoader);
  RUN(fibers);
  RUN(threads);
  RUN(waitInPause);
  RUN(ownerFoundLater);
}
