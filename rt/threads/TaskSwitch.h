// Moves the calling thread into a task and back. In a task it has that task's
// context and phases, and the calls and phases that it had open are out of
// reach.

#ifndef DWELL_RT_THREADS_TASKSWITCH_H
#define DWELL_RT_THREADS_TASKSWITCH_H

#include "rt/threads/Scopes.h"

namespace dwell {

inline Task &taskOf(Thread &Self, const Row &Context) {
  return Self.Tasks.taskOf(Self.Measured.Tree, Context);
}

/// Begins an activation in \p Own, which is current or about to be. It returns
/// null if there is no room.
inline Activation *activate(Thread &Self, const void *Id, uintptr_t Stack,
                            Window &Caller, Window &Own) {
  const uintptr_t Scheduler = Self.Active.scheduler();
  Activation *Begun = Self.Active.push();
  if (DWELL_UNLIKELY(!Begun)) {
    warn(Warning::TasksTooDeep);
    return nullptr;
  }
  *Begun = {Id,
            &Caller,
            &Own,
            Stack,
            Scheduler,
            Self.Measured.PhaseTree.enterTask(),
            Self.Open.hideAll(),
            false,
            0};
  return Begun;
}

/// Adding rows can cost page faults, which are the runtime's time.
Row &addRowsOf(Thread &Self, Window &Current, Task &Wanted);

/// \p Caller is the thread's true window, and its clock is settled. Returns
/// null if the thread stays where it was.
inline Activation *enterTask(Thread &Self, Window &Caller, Task &Wanted,
                             const void *Id, uintptr_t Stack) {
  Row *Context = Self.Tasks.knownRow(Wanted);
  if (DWELL_UNLIKELY(!Context))
    Context = &addRowsOf(Self, Caller, Wanted);
  Window &Own = *Context->Entry.load();
  Activation *Begun = activate(Self, Id, Stack, Caller, Own);
  if (Begun) {
    // A generator, say, is most often resumed by the code that called it.
    if (const Row *From = Caller.Context.load();
        From != Context && From != Context->Parent)
      Begun->Scheduler = Stack;
    Self.Measured.PhaseTree.inherit(Wanted.Phase);
  }
  enterScope(Self, Begun ? Own : Caller);
  return Begun;
}

/// Ends the timed calls and phases that the newest activation has open. A phase
/// gets a warning.
void endOwnCalls(Thread &Self);

/// Ends the newest activation, and returns the window that it began in.
inline Window *deactivate(Thread &Self) {
  if (DWELL_UNLIKELY(Self.Open.hasOwn() || Self.Measured.PhaseTree.hasOwn()))
    endOwnCalls(Self);
  const Activation &Ended = *Self.Active.newest();
  Self.Measured.PhaseTree.leaveTask(Ended.OuterPhases);
  Self.Open.showFrom(Ended.OuterCalls);
  Window *Caller = Ended.Caller;
  Self.Active.pop();
  return Caller;
}

/// Returns false, and does nothing, if \p Id has no activation.
inline bool leaveTask(Thread &Self, const void *Id) {
  uint32_t Count = Self.Active.countFrom(Id);
  if (!Count)
    return false;
  settle(Self);
  while (--Count)
    deactivate(Self);
  enterScope(Self, inOpenPhase(Self, ownWindow(Self, deactivate(Self))));
  return true;
}

/// For a frame that setjmp has returned to again, and whose window has been
/// restored. It ends the activations and timed calls that the jump has skipped.
void afterJump(Thread &Self, uintptr_t Frame);

} // namespace dwell

#endif
