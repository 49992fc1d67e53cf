// The calls that the pass adds to a coroutine before it is split. Any change
// needs a new ABI version. docs/following-tasks.md gives the method.

#ifndef DWELL_RT_ABI_COROUTINES_H
#define DWELL_RT_ABI_COROUTINES_H

#include "rt/abi/Probes.h"
#include "rt/include/dwell.h"

namespace dwell::abi {

/// It lies in the coroutine's frame.
struct Coroutine {
  dwell_task *Task;
  /// Null unless timed calls or phases are waiting for it to go on.
  void *Held;
  /// Leads to the timed calls and phases that it works for, or is 0.
  uint64_t Link;
};

/// Where the program called the runtime: its return address and stack pointer.
struct Caller {
  uintptr_t Address, Stack;
};

/// The functions of one copy of the runtime for tasks. Symbols.h describes
/// those of coroutines.
struct TaskEntryPoints {
  dwell_task *(*Here)();
  void *(*Enter)(dwell_task *, Caller);
  void (*Begin)(Coroutine *, void *Frame, SiteCell *, Caller);
  void (*Suspend)(Coroutine *, void *Frame);
  void (*Leave)(void *Frame);
  void (*Resume)(Coroutine *, void *Frame, SiteCell *, SiteCell *Await, Caller);
  void (*Stay)(Coroutine *, void *Frame);
  void (*End)(void *Frame);
};

} // namespace dwell::abi

#endif
