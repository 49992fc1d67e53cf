// Finds the frames on a thread's stack, from the modules' unwind tables.

#ifndef DWELL_RT_SAMPLING_UNWINDER_H
#define DWELL_RT_SAMPLING_UNWINDER_H

#include <ucontext.h>

#include "rt/threads/Thread.h"

namespace dwell {

struct Frame {
  /// The instruction that was interrupted, or the last byte of the call that
  /// the frame is making.
  Instruction Where;
  /// The profiled function whose code that is, or null.
  Site *Owner;
};

struct Stack {
  /// The most frames that an unwind gives. A deeper stack is cut short.
  static constexpr uint32_t MaxDepth = 2048;

  /// The innermost comes first. Only that one can be in no known module.
  const Frame *Frames;
  /// It is 0 only if memory ran out.
  uint32_t Size;
  /// Whether the last frame is the first of its thread, fiber or task.
  bool IsWhole;
};

/// Its frames are valid until it is destroyed.
class BorrowedStack : public Stack {
public:
  BorrowedStack(const Stack &Found, UnwindSpace *Space)
      : Stack(Found), Space(Space) {}
  BorrowedStack(const BorrowedStack &) = delete;
  BorrowedStack &operator=(const BorrowedStack &) = delete;
  ~BorrowedStack();

private:
  UnwindSpace *Space;
};

// These are for the thread itself, with its signals blocked. They never fault
// or wait, whatever the tables and the stack hold.

BorrowedStack unwind(Thread &Self, const ucontext_t &Interrupted);

/// Lends \p Use the caller's stack. It is for a probe's slow path, so it
/// keeps the vector registers and needs little of the program's stack.
void unwindFromHere(Thread &Self, void (*Use)(Thread &, const Stack &, void *),
                    void *Argument);

} // namespace dwell

#endif
