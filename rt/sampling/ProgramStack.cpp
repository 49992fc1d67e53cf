#include "rt/sampling/ProgramStack.h"

#include <ucontext.h>

#include "rt/base/Identity.h"
#include "rt/sampling/Sampler.h"
#include "rt/support/Filters.h"
#include "rt/support/Machine.h"

namespace dwell {
namespace {

/// The bytes below the stack pointer that a function may be using.
constexpr uintptr_t RedZoneBytes = 128;

uintptr_t stackPointerOf(const ucontext_t &Interrupted) {
#ifdef __x86_64__
  return Interrupted.uc_mcontext.gregs[REG_RSP];
#else
  return Interrupted.uc_mcontext.sp;
#endif
}

struct Delivery {
  SignalHandler *Handler;
  int Signal;
  siginfo_t *Cause;
  ucontext_t *Interrupted;
  SignalStack *Stack;
  SignalSet Mask;
};

/// It starts and ends with all signals blocked. While the kernel holds the
/// stack that is not in use, it would put a signal's frame over those in use
/// there.
void deliver(void *Argument) {
  const Delivery &Own = *static_cast<Delivery *>(Argument);
  Own.Stack->remove();
  kernelCall(SYS_rt_sigprocmask, SIG_SETMASK, &Own.Mask, 0, sizeof Own.Mask);
  Own.Handler(Own.Signal, Own.Cause, Own.Interrupted);
  kernelCall(SYS_rt_sigprocmask, SIG_SETMASK, &AllSignals, 0,
             sizeof AllSignals);
}

} // namespace

int changeProgramStack(const stack_t *New, stack_t *Old) {
  auto AskKernel = [&] {
    return static_cast<int>(-makeProgramsCall(
        {SYS_sigaltstack,
         {reinterpret_cast<long>(New), reinterpret_cast<long>(Old)}}));
  };
  // A vfork child has its parent's Thread.
  Thread *Self = Locals.Attached;
  if (!Self || (New && processId() != TheIdentity.Id))
    return AskKernel();
  const SignalsBlocked Blocked;
  stack_t Present;
  if (kernelCall(SYS_sigaltstack, 0, &Present))
    return AskKernel();
  const bool WasOwn = Self->HandlerStack.isOwn(Present);
  if (New && isReadable(New, sizeof *New) && New->ss_flags & DisarmsItself)
    stopSamplesForStack(*Self);
  if (WasOwn)
    return Self->HandlerStack.change(New, Old);
  const int Error = AskKernel();
  if (New)
    Self->HandlerStack.install();
  return Error;
}

void expectHandlerOnStack() {
  if (Thread *Self = Locals.Attached;
      SignalStack::expectProgramsHandlers() && Self) {
    const SignalsBlocked Blocked;
    Self->HandlerStack.install();
  }
}

void callOnProgramStack(SignalHandler *Handler, int Signal, siginfo_t *Cause,
                        void *Interrupted) {
  Thread *Self = Locals.Attached;
  auto &Context = *static_cast<ucontext_t *>(Interrupted);
  static constexpr KernelCall Needed[] = {{SYS_sigaltstack, {}},
                                          {SYS_rt_sigprocmask, {SIG_SETMASK}}};
  if (!Self || !Self->HandlerStack.isOwn(Context.uc_stack) ||
      !isWithin(Context.uc_stack, reinterpret_cast<uintptr_t>(&Self)) ||
      !Self->HandlerStack.ofProgram().ss_size || !TheFilters.allow(Needed))
    return Handler(Signal, Cause, Interrupted);

  const stack_t Theirs = Context.uc_stack = Self->HandlerStack.ofProgram();
  const auto Low = reinterpret_cast<uintptr_t>(Theirs.ss_sp);
  const uintptr_t Top = isWithin(Theirs, stackPointerOf(Context))
                            ? stackPointerOf(Context) - RedZoneBytes
                            : Low + Theirs.ss_size;
  {
    // A sample that is already on its way arrives here, on dwell's stack.
    const SamplesPaused Paused(Self, Low, Top);
    Delivery Own = {Handler, Signal, Cause, &Context, &Self->HandlerStack, 0};
    kernelCall(SYS_rt_sigprocmask, SIG_SETMASK, &AllSignals, &Own.Mask,
               sizeof AllSignals);
    dwellCallOnStack(deliver, &Own, Top & -uintptr_t{16});
    if (!Self->HandlerStack.installOnReturn(Context.uc_stack))
      stopSamplesForStack(*Self);
  }
  // Signals stay blocked until the kernel has taken dwell's stack back, which
  // it does on the return from the handler.
}

} // namespace dwell
