// An alternate stack for dwell's signal handlers, so that they can run after
// the thread's own stack has overflowed, and a sample needs no room on it.
//
// A program may give a thread an alternate stack that other threads have too,
// or free it, and come to no harm unless it crashes. So no sample may run
// there. The kernel keeps dwell's stack, and the program's is only noted: the
// program is shown it, and its handlers are moved to it.

#ifndef DWELL_RT_THREADS_SIGNALSTACK_H
#define DWELL_RT_THREADS_SIGNALSTACK_H

#include <signal.h>
#include <stdint.h>

namespace dwell {

/// SS_AUTODISARM, which libc's headers lack. A handler on such a stack may be
/// put aside and resumed later, so dwell's stack cannot take its place.
inline constexpr int DisarmsItself = INT32_MIN;

inline bool isWithin(const stack_t &Stack, uintptr_t Address) {
  return Address - reinterpret_cast<uintptr_t>(Stack.ss_sp) < Stack.ss_size;
}

/// Its memory is mapped once and passes to each thread that reuses the Thread.
/// Only that thread calls it, with signals blocked.
class SignalStack {
public:
  /// Gives dwell's stack to the kernel, and notes the one that was there.
  /// Returns false if the kernel keeps that one, as it does while it is in use.
  bool install();
  /// Gives the program's stack back to the kernel.
  bool remove() const;

  /// Does what install does, for a handler that is about to return. The kernel
  /// then takes its stack from \p Saved.
  bool installOnReturn(stack_t &Saved);

  /// The same for a handler that may be running on the program's stack, while
  /// dwell's is not in use.
  bool installFromHandler(stack_t &Saved);

  /// Does what sigaltstack would without dwell, for a thread on which dwell's
  /// stack is installed. Returns 0 or an errno value.
  int change(const stack_t *New, stack_t *Old);

  /// The program's SA_ONSTACK handlers run on dwell's stack where the thread
  /// has no other, and may need more room than dwell's own. This returns a
  /// large stack, which is dwell's from then on, or null if there is no memory.
  const stack_t *enlarge();
  bool isSmall(const stack_t &Stack) const { return Stack.ss_sp == Small; }

  /// Keeps later signals off the frames at and above \p Address, while their
  /// handler runs on another stack. Returns the argument for release. If the
  /// handler never returns, its frames are reused once half the stack is kept.
  size_t keep(uintptr_t Address);
  void release(size_t EarlierBytes);

  bool isOwn(const stack_t &Stack) const {
    return Stack.ss_sp && (Stack.ss_sp == Own.ss_sp || isSmall(Stack));
  }
  /// Its size is 0 if the program has none.
  const stack_t &ofProgram() const { return Program; }

private:
  /// Returns false if dwell needs no stack, or has no memory for one.
  bool reserve();
  void note(const stack_t &Stack);

  /// Own is the part of dwell's stack that the kernel may use.
  stack_t Own, Program;
  void *Small;
};

} // namespace dwell

#endif
