// An *activation* is one thread's stay in a task: from dwell_task_enter to its
// finish, or from a coroutine's start or resumption until it gives up control.
//
// What an activation must restore is kept here, and not in the coroutine's
// frame. Another thread may be running that frame, or have freed it, before the
// activation ends.

#ifndef DWELL_RT_THREADS_ACTIVATIONS_H
#define DWELL_RT_THREADS_ACTIVATIONS_H

#include "rt/latency/History.h"

namespace dwell {

struct Activation {
  /// Tells it from the others: a coroutine's frame, or a dwell_call.
  const void *Id;
  Window *Caller, *Own;
  /// The stack pointer of the function that began it.
  uintptr_t Stack;
  /// Frames above this place on the stack are a scheduler's, and not those of
  /// the context's callers. It is 0 if there are no such frames.
  uintptr_t Scheduler;
  Phases::Surroundings OuterPhases;
  uint32_t OuterCalls;
  bool IsCoroutine;
  /// The innermost call that was open, in a coroutine, when this one began.
  HistoryLink Link;
};

/// Zeroed memory has none. Only the thread and its signal handlers use it.
class Activations {
public:
  static constexpr uint32_t MaxDepth = 65'536;

  Activation *newest() const { return Size ? All.at(Size - 1) : nullptr; }
  uintptr_t scheduler() const { return Size ? newest()->Scheduler : 0; }

  /// Returns null if there is no room.
  Activation *push() {
    Activation *Place = Size < MaxDepth ? All.at(Size) : nullptr;
    if (DWELL_UNLIKELY(!Place) && Size < MaxDepth)
      Place = All.reach(Size);
    Size += Place != nullptr;
    orderStores();
    return Place;
  }
  void pop() {
    orderStores();
    --Size;
  }

  /// Returns how many there are from the one with \p Id on, or 0 if it is not
  /// among the newest few. Newer ones were left by a jump or a fiber.
  uint32_t countFrom(const void *Id) const {
    constexpr uint32_t Few = 4;
    for (uint32_t Count = 1; Count <= min(Size, Few); ++Count)
      if (All.at(Size - Count)->Id == Id)
        return Count;
    return 0;
  }

  void clear() { Size = 0; }

private:
  uint32_t Size;
  GrowingArray<Activation> All;
};

} // namespace dwell

#endif
