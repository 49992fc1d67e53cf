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

/// Like settle. Tasks come here in every state of the clock, so a thread whose
/// latch is open, and which therefore ticks, takes a short cut.
inline Window &settleForTask(Thread &Self) {
  Window *Current = Locals.Current.load();
  return DWELL_LIKELY(Locals.Latch.load() > latch::CheckingOwners &&
                      Self.Windows.owns(*Current))
             ? *Current
             : settle(Self);
}

inline void switchTo(Thread &Self, const Window &From, Window &Target) {
  enter(Self, Target);
  if (DWELL_UNLIKELY(!haveOneScope(From, Target)))
    moveLatch(Target);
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
            true,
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
    if (!isOnPath(*Caller.Context.load(), *Context))
      Begun->Scheduler = Stack;
    Self.Measured.PhaseTree.inherit(Wanted.Phase);
  }
  switchTo(Self, Caller, Begun ? Own : Caller);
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
  Self.Measured.PhaseTree.leaveTask(Ended.HasOuter ? Ended.OuterPhases
                                                   : Phases::Surroundings());
  Self.Open.showFrom(Ended.HasOuter ? Ended.OuterCalls : 0);
  Window *Caller = Ended.Caller;
  Self.Active.pop();
  return Caller;
}

/// Returns false, and does nothing, if \p Id has no activation.
inline bool leaveTask(Thread &Self, const void *Id) {
  const Activation *Own = Self.Active.find(Id);
  if (DWELL_UNLIKELY(!Own))
    return false;
  const Window &From = settleForTask(Self);
  while (DWELL_UNLIKELY(Self.Active.newest() != Own))
    deactivate(Self);
  switchTo(Self, From, inOpenPhase(Self, ownWindow(Self, deactivate(Self))));
  return true;
}

/// For a frame that setjmp has returned to again, and whose window has been
/// restored. It ends the activations and timed calls that the jump has skipped.
void afterJump(Thread &Self, uintptr_t Frame);

} // namespace dwell

#endif
