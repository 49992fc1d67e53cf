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
  /// If false, the thread was in no scope, and the two above are not filled in.
  bool HasOuter;
  bool IsCoroutine;
  /// The innermost call that was open, in a coroutine, when this one began.
  HistoryLink Link;
};

/// Whether a thread that enters \p Context from \p From has the context's true
/// callers on its stack. A generator, say, is most often resumed by its caller.
inline bool isOnPath(const Row &From, const Row &Context) {
  return &From == &Context || &From == Context.Parent;
}

/// Zeroed memory has none. Only the thread and its signal handlers use it.
class Activations {
public:
  static constexpr uint32_t MaxDepth = 65'536;

  Activation *newest() const { return Newest; }
  uintptr_t scheduler() const { return Newest ? Newest->Scheduler : 0; }

  /// Returns null if there is no room.
  Activation *push() {
    if (Node *&Next = Newest ? Newest->Newer : Oldest; DWELL_UNLIKELY(!Next))
      Next = makeNode();
    return pushIfRoom();
  }
  /// The same, but it makes no room.
  Activation *pushIfRoom() {
    Node *Next = Newest ? Newest->Newer : Oldest;
    if (Next)
      Newest = Next;
    orderStores();
    return Next;
  }
  void pop() {
    orderStores();
    Newest = Newest->Older;
  }

  /// Returns null unless \p Id is among the newest few. Newer ones were left by
  /// a jump or a fiber.
  Activation *find(const void *Id) const {
    unsigned Left = 4;
    for (Node *Each = Newest; Each && Left--; Each = Each->Older)
      if (DWELL_LIKELY(Each->Id == Id))
        return Each;
    return nullptr;
  }

  void clear() { Newest = nullptr; }

private:
  /// Nodes stay linked when they are not in use.
  struct Node : Activation {
    Node *Older, *Newer;
  };

  [[gnu::noinline]] Node *makeNode() {
    Node *Made = Nodes.size() < MaxDepth ? Nodes.append() : nullptr;
    if (Made)
      Made->Older = Newest;
    return Made;
  }

  Node *Newest, *Oldest;
  GrowingArray<Node> Nodes;
};

} // namespace dwell

#endif
