// A rule says how to find a frame's caller, at one address in the code.

#ifndef DWELL_RT_UNWIND_RULE_H
#define DWELL_RT_UNWIND_RULE_H

#include "rt/unwind/Tables.h"

namespace dwell {

/// Registers have DWARF's numbers. Of those that a call preserves, an unwind
/// follows the frame pointer and one more, from which the loader's code for
/// lazy binding finds its frame on x86-64.
#ifdef __x86_64__
inline constexpr unsigned NumRegisters = 16, StackPointer = 7;
inline constexpr unsigned FramePointer = 6, BasePointer = 3;
#else
inline constexpr unsigned NumRegisters = 32, StackPointer = 31;
inline constexpr unsigned FramePointer = 29, BasePointer = 19;
inline constexpr unsigned LinkRegister = 30;
#endif

/// Where a value of the caller's is.
struct Saved {
  enum Ways : uint8_t {
    Unchanged,
    /// The table says that there is no such value.
    Undefined,
    /// The table says something that a Rule cannot hold.
    Lost,
    /// It is in memory, at Offset from the caller's stack pointer.
    InFrame,
    /// It is in memory, at Offset from where Register points.
    NearRegister,
    InRegister
  };
  static constexpr unsigned OffsetBits = 24;

  uint32_t Way : 3;
  uint32_t Register : 5;
  int32_t Offset : OffsetBits;
};

struct Rule {
  enum Kinds : uint8_t {
    /// The caller cannot be found.
    Unknown,
    /// The caller's stack pointer (DWARF's CFA) is Base plus Offset.
    Direct,
    /// It is the word in memory at that sum, plus Addend.
    Indirect,
    /// The kernel has saved all registers on the stack, for a signal.
    Signal,
    /// It is the first frame of a thread or fiber.
    First
  };

  Kinds Kind;
  uint8_t Base;
  int16_t Addend;
  int32_t Offset;
  Saved ReturnAddress, CallersFramePointer, CallersBasePointer;
};

/// Returns the rule at \p Address, which is in the code of \p Function.
Rule ruleAt(const Reader &Memory, const FunctionRecord &Function,
            uintptr_t Address);

} // namespace dwell

#endif
