// Short cuts for a coroutine's suspension and resumption, in the usual case:
// the thread ticks, and neither it nor the task has a phase or a timed call.
// Each does what TaskSwitch.h would, or else nothing and returns false.

#ifndef DWELL_RT_THREADS_QUICKSWITCH_H
#define DWELL_RT_THREADS_QUICKSWITCH_H

#include "rt/abi/Coroutines.h"
#include "rt/threads/Thread.h"

namespace dwell {

/// Returns the calling thread if it is in that case. Only a thread that ticks
/// has an open latch, and only the primary copy of the runtime has a thread.
inline Thread *threadOutsideScopes() {
  Thread *Self = Locals.Self;
  return Self && Locals.Latch.load() == latch::open() && !Self->Open.size() &&
                 !Self->Measured.PhaseTree.wasUsed()
             ? Self
             : nullptr;
}

inline bool suspendQuickly() {
  const Thread *Self = Locals.Self;
  return Self && !Self->Open.hasOwn();
}

inline bool resumeQuickly(const abi::Coroutine &State, const void *Frame,
                          const abi::SiteCell *Cell, uintptr_t Stack) {
  Thread *Self = threadOutsideScopes();
  if (!Self || State.Held || State.Link || !State.Task ||
      (Cell && __atomic_load_n(&Cell->Place, __ATOMIC_RELAXED) &
                   abi::SiteCell::StartsFunction))
    return false;
  Window *Caller = Locals.Current.load();
  const Row *Context =
      Self->Tasks.guessRow(*reinterpret_cast<Task *>(State.Task));
  // An empty window has no context.
  const Row *From = Caller->Context.load();
  if (!Context || Context->Scope || !From)
    return false;
  const uintptr_t Scheduler = Self->Active.scheduler();
  Activation *Begun = Self->Active.pushIfRoom();
  if (!Begun)
    return false;
  Begun->Id = Frame;
  Begun->Caller = Caller;
  Begun->Own = Context->Entry.load();
  Begun->Stack = Stack;
  Begun->Scheduler = isOnPath(*From, *Context) ? Scheduler : Stack;
  Begun->Link = 0;
  Begun->IsCoroutine = true;
  Begun->HasOuter = false;
  Locals.Current.store(Begun->Own);
  return true;
}

inline bool leaveQuickly(const void *Frame) {
  Thread *Self = threadOutsideScopes();
  const Activation *Own = Self ? Self->Active.newest() : nullptr;
  if (!Own || Own->Id != Frame || Own->HasOuter ||
      !Self->Windows.owns(*Own->Caller))
    return false;
  Locals.Current.store(Own->Caller);
  Self->Active.pop();
  return true;
}

} // namespace dwell

#endif
