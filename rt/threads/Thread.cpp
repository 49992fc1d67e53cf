#include "rt/threads/Thread.h"

#include "rt/Settings.h"
#include "rt/machine/Offsets.h"
#include "rt/threads/HelperThread.h"
#include "rt/threads/Ticker.h"

namespace dwell {

Window EmptyWindows[MaxSlotSites + 2];

extern "C" {
__thread ThreadLocals DWELL_THREAD_WORDS
    __attribute__((tls_model("initial-exec"), visibility("default"))) = {
        {&EmptyWindows[0]}, {Thread::Closed}, nullptr, nullptr, nullptr};
// NOLINTNEXTLINE(readability-identifier-naming)
extern __thread ThreadLocals DWELL_PROGRAM_WORDS __attribute__((
    alias(DWELL_SYMBOL_NAME(DWELL_THREAD_WORDS)), visibility("default")));
}
// Probes may bind to another copy's words; this copy's code never does.
extern __thread ThreadLocals Locals
    __attribute__((alias(DWELL_SYMBOL_NAME(DWELL_THREAD_WORDS))));

static_assert(offsetof(ThreadLocals, Current) ==
                  offsetof(abi::ThreadWords, Current) &&
              offsetof(ThreadLocals, Gate) == offsetof(abi::ThreadWords, Gate));
static_assert(offsetof(ThreadLocals, Current) == LOCALS_CURRENT &&
              offsetof(ThreadLocals, Self) == LOCALS_SELF &&
              offsetof(ProbeState, Time) == 0 &&
              offsetof(ProbeState, Parked) == THREAD_PARKED &&
              offsetof(ProbeState, Windows) == THREAD_WINDOWS &&
              offsetof(Window, Context) == WINDOW_CONTEXT &&
              offsetof(Window, Owner) == WINDOW_OWNER &&
              offsetof(abi::Slot, Calls) == SLOT_CALLS &&
              offsetof(abi::Slot, Callee) == SLOT_CALLEE &&
              offsetof(Row, Columns[PreciseCycles]) == ROW_CYCLES &&
              offsetof(Row, Columns[ClockReads]) == ROW_READS);

namespace {

/// Once a fiber has changed threads, any frame may hold another thread's
/// window, and two threads counting in one slot would lose counts.
Atomic<bool> FibersMove;

} // namespace

bool Thread::begin(uint32_t PreciseReads) {
  Window *Root = Windows.entryOf(Tree.root());
  if (!Root)
    return false;
  Parked.store(Root);
  Time.start(Clock::now(), PreciseReads);
  Locals.Gate.store(Closed);
  Locals.Current.store(&EmptyWindows[0]);
  return true;
}

void Thread::unshare() {
  Shared.exchange(nullptr);
  while (IsVisited.load())
    sleepFor(Millisecond / 20);
}

void Thread::withdraw() {
  unshare();
  becomePrecise();
  settle();
  enter(own(Tree.root().Entry.load()));
}

void Thread::clear() {
  Figures::clear();
  Windows.clear();
  RowAdjustments.clear();
  UsageAdjustment = {};
}

Window *Thread::resolve(Window *Current) const {
  return Current == &EmptyWindows[0]   ? Parked.load()
         : Current == &EmptyWindows[1] ? Interrupted.load()
                                       : Current;
}

Window &Thread::settleSlow() {
  Window &Current = own(resolve(Locals.Current.load()));
  const ThreadClock::Stamp Seen = Time.stamp();
  if (Seen.mode() == ThreadClock::Precise) {
    // A handler changed clocks under an inline probe, which then went on.
    Time.charge(*Current.Context.load(), Seen, Clock::now());
  } else if (Seen.mode() == ThreadClock::Dozing ||
             Locals.Gate.load() == Closed) {
    stopTicking(Current);
    if (TheSettings.Clock == ClockChoice::Tick)
      reconsiderClock(Current);
  } else if (FibersMove.load()) {
    Locals.Gate.replace(Open, CheckingOwners);
  }
  return Current;
}

void Thread::stopTicking(Window &Current) {
  const SignalsBlocked Blocked;
  if (Time.stamp().mode() == ThreadClock::Precise)
    return;
  Parked.store(&Current);
  Locals.Gate.store(Closed);
  Locals.Current.store(&EmptyWindows[0]);
  Time.stopTicking(*Current.Context.load(), Clock::now());
  Time.grantReads(ThreadClock::TrialReads);
}

void Thread::becomePrecise() {
  stopTicking(own(resolve(Locals.Current.load())));
}

void Thread::forgetTicker() {
  IsVisited.store(false);
  IsEnlisted.store(false);
  becomePrecise();
}

void Thread::reconsiderClock(Window &Current) {
  HelperThread::reviveForCheckpoints();
  if (TheSettings.Clock == ClockChoice::Auto &&
      Time.drawReads(Clock::now(),
                     max<uint64_t>(ScaledReadCost / CostScale, 1)))
    return;
  Time.grantReads(ThreadClock::TrialReads);
  if (TheSettings.Clock == ClockChoice::Precise || !Shared.load() ||
      !HelperThread::mayRun())
    return;

  const SignalsBlocked Blocked;
  if (Time.stamp().mode() != ThreadClock::Precise)
    return;
  Locals.Current.store(&Current);
  Locals.Gate.store(FibersMove.load() ? CheckingOwners : Open);
  Time.startTicking();
  if (!Ticker::enlist(*this))
    stopTicking(Current);
}

Window &Thread::adopt(const Window *Foreign) {
  Window &Root = *Tree.root().Entry.load();
  const Row *Theirs = Foreign ? WindowTable::contextOf(*Foreign) : nullptr;
  if (!Theirs)
    return Root;
  if (!FibersMove.load()) {
    FibersMove.store(true);
    warnOnce(Warning::FiberMoved);
  }
  Locals.Gate.replace(Open, CheckingOwners);
  // Its thread may have ended and its rows be in use again, so trust no more
  // than one step: the function goes on at this thread's root.
  Site *Function = Theirs->Callee.load();
  if (!Function || Function->isLine())
    return Root;
  return *Windows.descendSlow(Tree, Root, *Function, 0).Callee;
}

Step Thread::callSlow(Window &Caller, Site &Callee, uint64_t Hits) {
  const uint32_t RowsBefore = Tree.rows().size();
  const Step Taken = Windows.descendSlow(Tree, Caller, Callee, Hits);
  // A new row can cost a page fault, which would swamp a short first call.
  if (Tree.rows().size() != RowsBefore)
    if (const ThreadClock::Stamp Seen = Time.stamp();
        Seen.mode() == ThreadClock::Precise)
      Time.discard(Seen, Clock::now());
  return Taken;
}

Step Thread::callSlow(Window &Caller, const abi::SiteRecord &Record,
                      uint64_t Hits) {
  Site *Callee = siteOf(Record);
  if (!Callee)
    return {&Caller, &Caller};
  const Step Taken = callSlow(Caller, *Callee, Hits);
  uint32_t &Cached = Record.Cell.get()->SlotOffset;
  if (const uint32_t Offset = Callee->SlotOffset.load();
      Offset && __atomic_load_n(&Cached, __ATOMIC_RELAXED) != Offset)
    __atomic_store_n(&Cached, Offset, __ATOMIC_RELAXED);
  return Taken;
}

bool Thread::tick(const ThreadClock::Tick &When, bool IsLast) {
  IsVisited.exchange(true);
  ThreadLocals *Theirs = Shared.load();
  const bool GoesOn = Theirs && sample(*Theirs, When, IsLast);
  IsVisited.store(false);
  return GoesOn;
}

bool Thread::sample(ThreadLocals &Theirs, const ThreadClock::Tick &When,
                    bool IsLast) {
  if (Time.stamp().mode() != ThreadClock::Ticking)
    return false;
  Window *Seen = Theirs.Current.load();
  Window *Current = resolve(Seen);
  // A fiber came by a switch that dwell did not see. Recall deals with it.
  const bool IsForeign = !Windows.owns(*Current);
  const ThreadClock::Verdict Next =
      Time.sample(IsForeign ? Tree.root() : *Current->Context.load(), When,
                  Seen == &EmptyWindows[1]);
  if (Next == ThreadClock::Verdict::Drop)
    return false;
  if (Next == ThreadClock::Verdict::Recall || IsForeign || IsLast) {
    // The gate stops the next FinishCall and the empty window the next
    // StartCall. If a probe under way overwrites the latter, ticks go on.
    Theirs.Gate.exchange(Closed);
    Interrupted.store(Current);
    Theirs.Current.replace(Seen, &EmptyWindows[1]);
  }
  return true;
}

const Row *Thread::openRow(Counts &Out) const {
  // A thread that keeps moving has next to no time open.
  for (int Try = 0; Try < 4; ++Try) {
    const ThreadClock::Stamp Seen = Time.stamp();
    if (Seen.mode() == ThreadClock::Ticking)
      break;
    const Window &Current =
        *(Seen.mode() == ThreadClock::Dozing ? Interrupted : Parked).load();
    if (!Windows.owns(Current))
      break;
    const Row *Open = Current.Context.load();
    Out = Open->counts();
    Out[PreciseCycles] += since(Seen.time(), Clock::now());
    if (Time.stamp().Bits == Seen.Bits)
      return Open;
  }
  return nullptr;
}

} // namespace dwell
