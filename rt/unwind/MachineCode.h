// What the instructions around an address say about its frame.

#ifndef DWELL_RT_UNWIND_MACHINECODE_H
#define DWELL_RT_UNWIND_MACHINECODE_H

#include "rt/unwind/Rule.h"

namespace dwell {

/// These functions read no further than this from their address.
inline constexpr size_t CodeReach = 24;

/// Whether a call may end just before \p Address. It is true of every return
/// address that can be read, and false of most other numbers.
bool followsCall(const Reader &Code, uintptr_t Address);

/// For an interrupted instruction that has no table. The rule is Unknown unless
/// the code is of a kind that is known to have no frame, such as a PLT's.
Rule ruleFromCode(const Reader &Code, uintptr_t Address);

} // namespace dwell

#endif
