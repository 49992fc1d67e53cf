// What a call may do that its caller's counters must allow for. Most of the
// cost of counting work lies in the counter and the check that follow a call,
// so the pass proves where it can that they are not needed.

#ifndef DWELL_PASS_WORK_CALLEFFECTS_H
#define DWELL_PASS_WORK_CALLEFFECTS_H

#include "llvm/ADT/DenseMap.h"

#include "pass/work/Library.h"

namespace dwell {

/// Each includes those before it.
enum class CallEffect : uint8_t {
  /// It returns once, unless the process crashes.
  Returns,
  /// It may throw, jump or end the process.
  MayNotReturn,
  /// It may also return twice, or in another phase, thread or process. The
  /// profile may be paused, reset or written meanwhile.
  MaySwitch,
};

class CallEffects {
public:
  /// It must see \p M before any function has got its last probes.
  CallEffects(const llvm::Module &M, const Library &Known);

  CallEffect of(const llvm::CallBase &Call) const;

private:
  const Library &Known;
  /// The definitions that no other can replace.
  llvm::DenseMap<const llvm::Function *, CallEffect> Defined;
};

} // namespace dwell

#endif
