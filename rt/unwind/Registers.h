// What is known of one frame's registers, and the step to its caller's.

#ifndef DWELL_RT_UNWIND_REGISTERS_H
#define DWELL_RT_UNWIND_REGISTERS_H

#include <ucontext.h>

#include "rt/unwind/Rule.h"

namespace dwell {

class Registers {
public:
  void takeFrom(const ucontext_t &Interrupted);

  /// Takes those of the calling function, which must not return while they are
  /// in use.
  [[gnu::always_inline]] void takeFromHere() {
#ifdef __x86_64__
    asm volatile("mov %%rsp, %1; mov %%rbp, %2; mov %%rbx, %3; lea (%%rip), %0"
                 : "=r"(Address), "=m"(Values[StackPointer]),
                   "=m"(Values[FramePointer]), "=m"(Values[BasePointer]));
#else
    // The change to x30 makes the function save it first.
    asm volatile("mov x30, sp; str x30, %1; str x29, %2; str x19, %3; adr %0, ."
                 : "=r"(Address), "=m"(Values[StackPointer]),
                   "=m"(Values[FramePointer]), "=m"(Values[BasePointer])
                 :
                 : "x30");
#endif
    Known = Followed;
    IsInterrupted = true;
  }

  /// The next instruction to run. Unless the frame was interrupted, that is a
  /// return address.
  uintptr_t address() const { return Address; }
  bool isInterrupted() const { return IsInterrupted; }
  uintptr_t stackPointer() const { return Values[StackPointer]; }

  /// Whether the frame is the one to which a signal handler returns. It is for
  /// code that has no table.
  bool endsSignal(const Reader &Stack) const;

  // These two return false if they fail, and the registers then mean nothing.

  /// Goes from the frame that ends a signal to the one that it interrupted.
  bool stepOverSignal(const Reader &Stack);

  /// Goes to the caller, by a rule that is Direct or Indirect.
  [[gnu::always_inline]] bool step(const Rule &How, const Reader &Stack) {
    if (!isKnown(How.Base))
      return false;
    uintptr_t Frame = Values[How.Base] + How.Offset;
    if (How.Kind == Rule::Indirect) {
      uintptr_t Stored;
      if (!Stack.read(Frame, Stored))
        return false;
      Frame = Stored + How.Addend;
    }
    uintptr_t Return, NewFrame = 0, NewBase = 0;
    if (!find(How.ReturnAddress, StackPointer, Frame, Stack, Return))
      return false;
    const uint32_t HasFrame =
        find(How.CallersFramePointer, FramePointer, Frame, Stack, NewFrame);
    const uint32_t HasBase =
        find(How.CallersBasePointer, BasePointer, Frame, Stack, NewBase);
    Known =
        1U << StackPointer | HasFrame << FramePointer | HasBase << BasePointer;
    Values[StackPointer] = Frame;
    Values[FramePointer] = NewFrame;
    Values[BasePointer] = NewBase;
    Address = withoutSignature(Return);
    IsInterrupted = false;
    return true;
  }

private:
  static constexpr uint32_t Followed =
      1U << StackPointer | 1U << FramePointer | 1U << BasePointer;

  static uintptr_t withoutSignature(uintptr_t Return) {
#ifdef __aarch64__
    // This is xpaclri, which does nothing without pointer authentication.
    register uintptr_t Link asm("x30") = Return;
    asm("hint 7" : "+r"(Link));
    return Link;
#else
    return Return;
#endif
  }

  bool isKnown(unsigned Register) const { return Known >> Register & 1; }

  /// Finds the caller's \p Value of \p Register.
  [[gnu::always_inline]] bool find(Saved Place, unsigned Register,
                                   uintptr_t Frame, const Reader &Stack,
                                   uintptr_t &Value) const {
    if (Place.Way == Saved::InFrame)
      return Stack.read(Frame + Place.Offset, Value);
    if (Place.Way != Saved::Unchanged)
      Register = Place.Register;
    if (Place.Way == Saved::Undefined || Place.Way == Saved::Lost ||
        !isKnown(Register))
      return false;
    Value = Values[Register];
    return Place.Way != Saved::NearRegister ||
           Stack.read(Value + Place.Offset, Value);
  }

  bool load(const Reader &Memory, uintptr_t Context);

  uintptr_t Address;
  /// It has a bit for each of Values.
  uint32_t Known;
  bool IsInterrupted;
  uintptr_t Values[NumRegisters];
};

} // namespace dwell

#endif
