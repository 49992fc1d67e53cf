#include "rt/sampling/Unwinder.h"

#include "rt/sampling/Modules.h"

namespace dwell {

Stack unwind(Thread &Self, const ucontext_t &Interrupted) {
  static __thread Frame Innermost;
#ifdef __x86_64__
  const uintptr_t Address = Interrupted.uc_mcontext.gregs[REG_RIP];
#else
  const uintptr_t Address = Interrupted.uc_mcontext.pc;
#endif
  UnwindIndex Index;
  const Instruction Where =
      locate(Self.PausedIn ? Self.PausedIn : Address, Index);
  Innermost = {Where,
               Where.In ? ownerOf(*Where.In, Index, Where.Address) : nullptr};
  return {&Innermost, 1, false};
}

} // namespace dwell
