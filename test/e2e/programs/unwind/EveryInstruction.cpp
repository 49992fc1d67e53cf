// Has x86-64 raise a signal after each instruction, and unwinds from each.

#include <alloca.h>
#include <time.h>

#include "Trace.h"

extern "C" void probed(void (*Inside)());

namespace {

constexpr greg_t TrapFlag = 0x100;
unsigned Steps, InLibraries;
uintptr_t Call;
volatile bool IsStepping;

void onStep(int, siginfo_t *, void *Context) {
  greg_t *Registers = static_cast<ucontext_t *>(Context)->uc_mcontext.gregs;
  trace(Context);
  EXPECT(Last.IsWhole && hasFrame(Call));
  // libgcc fails in a PLT that has no table.
  void *Start = _Unwind_FindEnclosingFunction(
      reinterpret_cast<char *>(Registers[REG_RIP]) + 1);
  if (Start)
    expectAsLibgcc(0);
  ++Steps;
  InLibraries += !Last.Frames[0].Where.In->IsProgram;
  // A system call may block this signal, and the next step would then be fatal.
  constexpr uint16_t SystemCall = 0x050f;
  Registers[REG_EFL] &= ~TrapFlag;
  if (IsStepping &&
      *reinterpret_cast<uint16_t *>(Registers[REG_RIP]) != SystemCall)
    Registers[REG_EFL] |= TrapFlag;
}

NOINLINE void stepThrough(void (*Function)()) {
  Call = CALLER;
  Steps = InLibraries = 0;
  IsStepping = true;
  asm volatile("int3" ::: "memory");
  Function();
  IsStepping = false;
}

/// gcc keeps the old stack pointer in a register, and then in the frame.
void realigned() {
  stepThrough([] {
    static volatile size_t Bytes = 100;
    alignas(64) char Aligned[64];
    asm volatile("" : : "r"(alloca(Bytes)), "r"(Aligned) : "memory");
    []() NOINLINE { KEEP_FRAME(); }();
  });
  EXPECT(Steps > 10);
}

void lazyBinding() {
  stepThrough([] { EXPECT(a64l("/") == 1); });
  EXPECT(InLibraries > 200);
}

void vdso() {
  stepThrough([] {
    timespec Time;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &Time);
  });
  EXPECT(InLibraries > 20);
}

void probes() {
  for (unsigned Round = 0; Round < 3; ++Round)
    stepThrough([] { probed([] {}); });
  EXPECT(Steps > 100);
}

} // namespace

int main() {
  handle(SIGTRAP, onStep);
  RUN(realigned);
  RUN(lazyBinding);
  RUN(vdso);
  RUN(probes);
}
