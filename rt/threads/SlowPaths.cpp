#include "rt/threads/SlowPaths.h"

#include "rt/base/Settings.h"
#include "rt/threads/Offsets.h"
#include "rt/threads/SiblingChains.h"
#include "rt/tree/SiteLists.h"

namespace dwell {

static_assert(offsetof(ThreadLocals, Current) == LOCALS_CURRENT &&
              offsetof(ThreadLocals, Latch) == LOCALS_LATCH &&
              offsetof(ThreadLocals, Self) == LOCALS_SELF &&
              offsetof(Window, Context) == WINDOW_CONTEXT &&
              offsetof(Window, Owner) == WINDOW_OWNER &&
              offsetof(Window, LastTally) == WINDOW_TALLY &&
              offsetof(Row, Scope) == ROW_SCOPE &&
              offsetof(abi::WorkMap, Hash) == MAP_HASH &&
              offsetof(abi::Tally, Window) == TALLY_WINDOW &&
              offsetof(abi::Tally, MapHash) == TALLY_MAP_HASH &&
              offsetof(abi::SiteCell, Place) == CELL_PLACE &&
              offsetof(abi::Slot, Calls) == SLOT_CALLS &&
              offsetof(abi::Slot, Callee) == SLOT_CALLEE &&
              offsetof(Row, Columns[SelfCycles]) == ROW_CYCLES &&
              offsetof(Row, Columns[ScaledProbeCycles]) == ROW_PROBE_CYCLES);
// Thread has no base class and no virtual function, so offsetof is sound.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Winvalid-offsetof"
static_assert(offsetof(Thread, Time) == 0 &&
              offsetof(Thread, Place.Parked) == THREAD_PARKED &&
              offsetof(Thread, Place.Recalled) == THREAD_RECALLED &&
              offsetof(Thread, Windows) == THREAD_WINDOWS);
#pragma GCC diagnostic pop

bool settleLongStretch(Thread &Self, Row &Current, ThreadClock::Stamp Seen) {
  const uint64_t Now = Clock::now();
  const bool HasReads = chargeLongStretch(Self, Current, Seen, Now);
  TheTickSource.OnActivity();
  chargeReading(Self, Current,
                ThreadClock::Stamp::of(Now, ThreadClock::Precise));
  return HasReads;
}

Window &settleSlow(Thread &Self) {
  Window &Current = currentWindow(Self);
  const ThreadClock::Stamp Seen = Self.Time.stamp();
  if (Seen.mode() == ThreadClock::Precise) {
    // A signal handler made the thread precise in the middle of an inline
    // probe, which then overwrote the empty window.
    settleLongStretch(Self, *Current.Context.load(), Seen);
  } else if (Seen.mode() != ThreadClock::Ticking ||
             Locals.Latch.load() == latch::Closed) {
    becomePrecise(Self, Current);
    if (TheSettings.Clock == ClockChoice::Tick)
      reconsiderClock(Self, Current);
  } else if (FibersMove.load()) {
    moveLatch(Current);
  }
  return Current;
}

Step callSlow(Thread &Self, Window &Caller, Site &Callee, uint64_t Hits) {
  CallTree &Tree = Self.Measured.Tree;
  // A look at a ticking thread that is parked counts for the runtime.
  if (Self.Time.isTicking())
    Self.Place.park(Caller);
  const uint32_t RowsBefore = Tree.rows().size();
  const Step Taken = Self.Windows.descendSlow(Tree, Caller, Callee, Hits);
  if (Tree.rows().size() != RowsBefore) {
    if (!Callee.Recurs.load() && mayComeRound(*Caller.Context.load(), Callee))
      Callee.Recurs.store(true);
    // A new row can cost a page fault, which is far longer than a short first
    // call.
    chargeRuntime(Self);
  }
  if (Hits && Taken.Callee->Context.load()->isClockedCall())
    clockCall(Self, Caller, *Taken.Callee);
  return Taken;
}

/// For a function that is only counted. Its caller becomes (unknown path), and
/// stays so until the context around that is left.
static Step countOnUnknownPath(Thread &Self, Window &Current, Site &Callee) {
  Window *Caller = &Current;
  // The body of an external is the call that is current.
  if (const Site *Own = functionOf(*Current.Context.load());
      !isUnknownPath(Own) && !(Own && Callee.isBodyOf(*Own)))
    if (Site *Unknown = unknownPathSite(Own ? nullptr : &Callee))
      Caller =
          count(Self, Current, Unknown->SlotOffset.load(), *Unknown, 0).Callee;
  return count(Self, *Caller, Callee.SlotOffset.load(), Callee, 1);
}

/// Only the primary copy of the runtime moves its empty windows.
static bool mayUse(const abi::SiteCell &Cell, uint32_t Offset) {
  return Offset < FirstSlotSites * sizeof(abi::Slot) ||
         !(__atomic_load_n(&Cell.Place, __ATOMIC_RELAXED) &
           abi::SiteCell::UsesOtherWords);
}

Step callSlow(Thread &Self, Window &Caller, abi::SiteCell &Cell,
              uint64_t Hits) {
  Site *Callee = siteOf(Cell);
  if (!Callee)
    return {&Caller, &Caller};
  const Step Taken = Callee->Kind == SiteKind::Counted
                         ? countOnUnknownPath(Self, Caller, *Callee)
                         : callSlow(Self, Caller, *Callee, Hits);
  uint32_t &Cached = Cell.SlotOffset;
  if (const uint32_t Offset = Callee->SlotOffset.load();
      Offset && __atomic_load_n(&Cached, __ATOMIC_RELAXED) != Offset &&
      mayUse(Cell, Offset))
    __atomic_store_n(&Cached, Offset, __ATOMIC_RELAXED);
  if (Callee->Recurs.load())
    Cell.set(abi::SiteCell::Recurs);
  return Taken;
}

} // namespace dwell
