// The windows and slots through which inline probes walk a thread's call tree;
// abi/Probes.h shows how.
//
// A context starts with a window that has no slots. A call that keeps taking
// the slow path is given one. If another window occupies that entry, the whole
// window moves to an address at which all its slots are free. So frequent calls
// never miss, and rare ones cost no slot. Slots are never taken back, and a
// window's old address stays valid for the stack frames that still hold it.
//
// Past the limit on contexts, a row can be an *alias*: it counts its calls, but
// they enter the window of the row that stands in for it.

#ifndef DWELL_RT_TREE_WINDOWTABLE_H
#define DWELL_RT_TREE_WINDOWTABLE_H

#include "rt/tree/CallTree.h"
#include "rt/tree/WindowPool.h"
#include "rt/tree/WindowSpace.h"

namespace dwell {

/// A call: the caller's window, which may have moved, and the callee's.
struct Step {
  Window *Caller, *Callee;
};

class WindowTable {
public:
  /// The window that calls of \p Context enter. Null if memory ran out.
  Window *entryOf(Row &Context);

  /// False for another thread's window, and for one from before the table was
  /// cleared or abandoned.
  bool owns(const Window &Candidate) const {
    return Candidate.Key.load() == Window::HeadKey &&
           Candidate.Owner.load() == Id.load();
  }

  /// Counts a call that missed. If memory ran out, it stays in the caller.
  Step descendSlow(CallTree &Tree, Window &Caller, Site &Callee, uint64_t Hits);

  /// The row of any thread's window, or null if its table has been cleared.
  static Row *contextOf(const Window &Candidate) {
    return Candidate.Key.load() == Window::HeadKey ? Candidate.Context.load()
                                                   : nullptr;
  }

  /// Whether \p Head was made before this process was forked.
  static bool isInherited(const Window &Head);
  /// For a forked child, before it has a second thread.
  static void noteFork();

  /// Sends the calls of \p Context to the slow path, which opens its slots
  /// again once the call is no longer clocked. The ticker may call it too.
  static void closeSlots(Row &Context);

  /// Empties the table, which no thread may be writing.
  void clear();

private:
  /// Added to the key of a closed slot, which then matches no offset.
  static constexpr uint32_t ClosedBit = 2;

  bool claimHead(Window &Head, Row &Context);
  Window *entryOfCall(CallTree &Tree, Row &Call);
  void makeAlias(Row &Alias, Window *OwnEntry, Row &Deputy);
  static bool addSlot(Window &Caller, uint32_t Offset, Row &Context);
  void giveSlot(Row &Parent, uint32_t Offset, Row &Context);
  Window *findRoom(Row &Parent, uint32_t NewOffset);

  /// No other table has the same. Offsets.h needs it first.
  Atomic<uint64_t> Id;
  /// Heads lie side by side in Slotless, and among the slots in Slotted.
  struct Pools {
    WindowPool Slotless, Slotted;
  } Tiers[LastTier + 1];
};

} // namespace dwell

#endif
