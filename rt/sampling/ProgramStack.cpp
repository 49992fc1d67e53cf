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
/// More than the frames that move a handler to another stack can take.
constexpr uintptr_t FrameBytes = 1024;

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
  /// The stack that the handler runs on.
  stack_t Stack;
  SignalSet Mask;

  /// Blocks all signals until the handler starts, and again when it has ended.
  /// While the kernel holds the stack that is not in use, it would put a
  /// signal's frame over those in use there.
  void blockSignals() {
    kernelCall(SYS_rt_sigprocmask, SIG_SETMASK, &AllSignals, &Mask,
               sizeof Mask);
  }
  void restoreSignals() const {
    kernelCall(SYS_rt_sigprocmask, SIG_SETMASK, &Mask, 0, sizeof Mask);
  }
  void runBelow(uintptr_t Top) {
    dwellCallOnStack(
        [](void *Argument) {
          Delivery &Own = *static_cast<Delivery *>(Argument);
          kernelCall(SYS_sigaltstack, &Own.Stack, 0);
          Own.restoreSignals();
          Own.Handler(Own.Signal, Own.Cause, Own.Interrupted);
          Own.blockSignals();
        },
        this, Top & -uintptr_t{16});
  }
};

void deliverOnProgramStack(Thread &Self, Delivery &Call) {
  Call.Stack = Call.Interrupted->uc_stack = Self.HandlerStack.ofProgram();
  const auto Low = reinterpret_cast<uintptr_t>(Call.Stack.ss_sp);
  const uintptr_t Interrupted = stackPointerOf(*Call.Interrupted);
  const uintptr_t Top = isWithin(Call.Stack, Interrupted)
                            ? Interrupted - RedZoneBytes
                            : Low + Call.Stack.ss_size;
  // A sample that is already on its way arrives here, on dwell's stack.
  const SamplesPaused Paused(&Self, Low, Top);
  Call.blockSignals();
  // A handler that goes to a third stack looks as if it had jumped out, so
  // samples may start again before it returns.
  const size_t EarlierBytes = Self.HandlerStack.keep(
      reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) - FrameBytes);
  Call.runBelow(Top);
  Self.HandlerStack.release(EarlierBytes);
  if (!Self.HandlerStack.installOnReturn(Call.Interrupted->uc_stack))
    stopSamplesForStack(Self);
}

void deliverOnOwnStack(Thread &Self, Delivery &Call) {
  if (stack_t &Saved = Call.Interrupted->uc_stack;
      Self.HandlerStack.isSmall(Saved)) {
    Call.blockSignals();
    if (const stack_t *Large = Self.HandlerStack.enlarge()) {
      Call.Stack = Saved = *Large;
      return Call.runBelow(reinterpret_cast<uintptr_t>(Large->ss_sp) +
                           Large->ss_size);
    }
    Call.restoreSignals();
  }
  Call.Handler(Call.Signal, Call.Cause, Call.Interrupted);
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

void callOnProgramStack(SignalHandler *Handler, int Signal, siginfo_t *Cause,
                        void *Interrupted) {
  Thread *Self = Locals.Attached;
  auto &Context = *static_cast<ucontext_t *>(Interrupted);
  static constexpr KernelCall Needed[] = {{SYS_sigaltstack, {}},
                                          {SYS_rt_sigprocmask, {SIG_SETMASK}}};
  if (!Self || !Self->HandlerStack.isOwn(Context.uc_stack) ||
      !isWithin(Context.uc_stack, reinterpret_cast<uintptr_t>(&Self)) ||
      !TheFilters.allow(Needed))
    return Handler(Signal, Cause, Interrupted);
  // After a move, signals stay blocked until the kernel has taken dwell's stack
  // back, which it does on the return from the handler.
  Delivery Call = {Handler, Signal, Cause, &Context, {}, 0};
  if (Self->HandlerStack.ofProgram().ss_size)
    deliverOnProgramStack(*Self, Call);
  else
    deliverOnOwnStack(*Self, Call);
}

} // namespace dwell
