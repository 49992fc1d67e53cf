#include "rt/threads/TaskSwitch.h"

#include "rt/threads/Stretches.h"

namespace dwell {

Row &addRowsOf(Thread &Self, Window &Current, Task &Wanted) {
  if (Self.Time.isTicking())
    Self.Place.park(Current);
  Row &Added = Self.Tasks.rowOf(Self.Measured.Tree, Self.Windows, Wanted);
  chargeRuntime(Self);
  return Added;
}

void endOwnCalls(Thread &Self) {
  const Moment Now = TheStopwatch.now();
  Self.Measured.PhaseTree.endOwn(Now);
  closeOwnCalls(Self, Now);
}

void afterJump(Thread &Self, uintptr_t Frame) {
  Self.Open.noteJump(Frame);
  // The function that began an activation may also be the one that called
  // setjmp.
  for (const Activation *Newest;
       (Newest = Self.Active.newest()) && Newest->Stack < Frame &&
       functionOf(*ownWindow(Self, Newest->Own).Context.load()) !=
           functionOf(*currentWindow(Self).Context.load());)
    deactivate(Self);
  if (!Self.Open.size() && !Self.Measured.PhaseTree.wasUsed())
    return;
  closeCallsBelow(Self, Frame);
  Window &Landed = inOpenPhase(Self, settle(Self));
  enterScope(Self, Landed);
  // A call that was inlined into this frame does not lie below it.
  closeCallsOutside(Self, *Landed.Context.load());
}

} // namespace dwell
