#include "rt/unwind/Registers.h"

#include <signal.h>

#include "rt/support/Machine.h"

namespace dwell {
namespace {

// ContextOffset is the distance of the kernel's ucontext_t from the stack
// pointer, once a handler has returned. The others are places in that context.
#ifdef __x86_64__
constexpr size_t ContextOffset = 0;
constexpr size_t AddressOffset =
    offsetof(ucontext_t, uc_mcontext.gregs[REG_RIP]);

size_t offsetOf(unsigned Register) {
  static constexpr uint8_t Places[NumRegisters] = {
      REG_RAX, REG_RDX, REG_RCX, REG_RBX, REG_RSI, REG_RDI, REG_RBP, REG_RSP,
      REG_R8,  REG_R9,  REG_R10, REG_R11, REG_R12, REG_R13, REG_R14, REG_R15};
  return offsetof(ucontext_t, uc_mcontext.gregs) +
         Places[Register] * sizeof(greg_t);
}
#else
constexpr size_t ContextOffset = sizeof(siginfo_t);
constexpr size_t AddressOffset = offsetof(ucontext_t, uc_mcontext.pc);

/// The stack pointer follows x30, as it does in DWARF's numbers.
size_t offsetOf(unsigned Register) {
  return offsetof(ucontext_t, uc_mcontext.regs) + Register * sizeof(uint64_t);
}
#endif

} // namespace

bool Registers::load(const Reader &Memory, uintptr_t Context) {
  for (unsigned I = 0; I < NumRegisters; ++I)
    if (!Memory.read(Context + offsetOf(I), Values[I]))
      return false;
  Known = UINT32_MAX >> (32 - NumRegisters);
  IsInterrupted = true;
  return Memory.read(Context + AddressOffset, Address);
}

void Registers::takeFrom(const ucontext_t &Interrupted) {
  const auto Context = reinterpret_cast<uintptr_t>(&Interrupted);
  load({{Context, sizeof Interrupted}, nullptr}, Context);
}

bool Registers::stepOverSignal(const Reader &Stack) {
  return load(Stack, stackPointer() + ContextOffset);
}

bool Registers::endsSignal([[maybe_unused]] const Reader &Stack) const {
#ifdef __x86_64__
  // libc's own code for this has a table.
  constexpr size_t CodeBytes = 9;
  return Address - reinterpret_cast<uintptr_t>(dwellReturnFromSignal) <
         CodeBytes;
#else
  // The kernel's code may lie in no module, so its frame is recognised instead.
  // The vector registers come first in the context's reserved part, and x29
  // points to a copy of the interrupted x29 and x30 above the context.
  const uintptr_t Context = stackPointer() + ContextOffset;
  auto IsCopied = [&](unsigned Register, uintptr_t To) {
    uintptr_t Original, Copy;
    return Stack.read(Context + offsetOf(Register), Original) &&
           Stack.read(To, Copy) && Original == Copy;
  };
  uint32_t Magic;
  return isKnown(FramePointer) && Values[FramePointer] > Context &&
         Stack.read(Context + offsetof(ucontext_t, uc_mcontext.__reserved),
                    Magic) &&
         Magic == FPSIMD_MAGIC &&
         IsCopied(FramePointer, Values[FramePointer]) &&
         IsCopied(LinkRegister, Values[FramePointer] + sizeof(uintptr_t));
#endif
}

} // namespace dwell
