#include "rt/threads/TimedCalls.h"

#include "rt/latency/History.h"

namespace dwell {
namespace {

using format::EventKind;

/// Added to TimedStart::Measured for a call that is not among the open ones.
constexpr uint64_t Unlisted = uint64_t{1} << 63;

Atomic<bool> HasReleasedCalls;

Call startOf(Thread &Self, const Site &What, const Row *Context,
             const Moment &Now) {
  const Phases &Open = Self.Measured.PhaseTree;
  return {&What, Context, Open.path(), Open.topic(), Now.Cycles, Now.Measured};
}

bool open(Thread &Self, const OpenCall &New) {
  const OpenCalls::Turn Own(Self.Open);
  Self.Time.startLooking();
  return Own && Self.Open.add(New);
}

const Spread *addToSpread(Thread &Self, const Site &Function, uint64_t Ns,
                          uint32_t Epoch) {
  auto *Known =
      Self.Measured.TimedFunctions.findOrAdd(nullptr, Function, Epoch);
  if (!Known)
    return nullptr;
  Known->figuresFor(Epoch).record(Ns);
  return &Known->Own;
}

/// \p Seen is the call's story or null.
void account(Thread &Self, const OpenCall &Ended, const Moment &Now,
             const Story *Seen, bool HasTurn) {
  const uint64_t Ns = Now.nsSince(Ended.StartMeasured);
  if (!Ns && Now.IsPaused)
    return;
  const Spread *Durations = Ended.Kind == EventKind::TimedCall
                                ? addToSpread(Self, *Ended.What, Ns, Now.Epoch)
                                : Ended.Durations;
  if (DWELL_UNLIKELY(!HasTurn))
    warn(Warning::TimingInterrupted);
  else if (Durations)
    Self.Measured.Slowest.offer(Ended, Ns, Now, Self.Life.Id, Seen, *Durations);
  if (TheTimeline.isOn())
    TheTimeline.add(Self.Events, Ended.Kind,
                    eventOf(Ended, Self.Life.Id, Now.Cycles));
}

/// Returns \p Latest, which may be null, with the call's earlier activations.
[[gnu::noinline]] const Story *wholeStory(Thread &Self, const Story *Latest,
                                          History &Earlier, uint32_t Epoch) {
  if (!Self.WholeStory)
    Self.WholeStory = static_cast<Story *>(allocateUnshared(sizeof(Story)));
  if (!Self.WholeStory)
    return Latest;
  Story &Whole = Self.WholeStory->clear();
  if (Latest)
    Whole.add(*Latest);
  Whole.countEstimates(Earlier.numEstimates());
  Earlier.forEachPart(Epoch, [&](const History::Part &Each) {
    Whole.addSum(
        {&Self.Tasks.rowOf(Self.Measured.Tree, Self.Windows, *Each.Where),
         Each.Ns, Each.WaitNs, Each.IsExact != 0});
  });
  return &Whole;
}

/// It needs the Turn.
void remove(Thread &Self, uint32_t Index) {
  const OpenCall &Ended = Self.Open[Index];
  if (DWELL_UNLIKELY(!Ended.What))
    releaseHistory(Self, Index, TheStopwatch.now());
  else if (DWELL_UNLIKELY(Ended.Earlier))
    Ended.Earlier->close(Ended.HasClaim);
  Self.Open.remove(Index);
}

/// It needs the Turn.
void close(Thread &Self, uint32_t Index, const Moment &Now) {
  OpenCalls &Open = Self.Open;
  Open.gather(Now.Epoch);
  if (const OpenCall &Ended = Open[Index]; DWELL_LIKELY(Ended.What)) {
    const Story *Seen = Open.storyOf(Index);
    if (DWELL_UNLIKELY(Ended.Earlier))
      Seen = wholeStory(Self, Seen, *Ended.Earlier, Now.Epoch);
    account(Self, Ended, Now, Seen, /*HasTurn=*/true);
  }
  remove(Self, Index);
}

/// Passes over phases, and stops at the newest call that has not \p Ended.
template <class Predicate> void closeNewest(Thread &Self, Predicate Ended) {
  const OpenCalls::Turn Own(Self.Open);
  for (uint32_t Index = Own ? Self.Open.size() : 0;
       Index-- > Self.Open.firstOwn();) {
    if (Self.Open[Index].Kind == EventKind::Phase)
      continue;
    if (!Ended(Self.Open[Index]))
      break;
    close(Self, Index, TheStopwatch.now());
  }
}

/// Forgets the open calls that \p Matches, without counting them.
template <class Predicate> void forget(Thread &Self, Predicate Matches) {
  const OpenCalls::Turn Own(Self.Open);
  for (uint32_t Index = Own ? Self.Open.size() : 0; Index--;)
    if (Matches(Self.Open[Index].Kind))
      remove(Self, Index);
}

/// Whether \p Context lies in a scope of \p Function.
bool isInside(const Row &Context, const Site &Function) {
  for (const Row *Scope = Context.Scope; Scope; Scope = Scope->Parent->Scope)
    if (Scope->Callee.load() == &Function)
      return true;
  return false;
}

/// An external has a scope for each function that calls it.
bool isInside(const Row &Context, const Row &Outer) {
  for (const Row *Scope = Context.Scope; Scope; Scope = Scope->Parent->Scope)
    if (Scope == &Outer)
      return true;
  return false;
}

/// For a call that is not the newest open one.
[[gnu::noinline]] void closeOutOfOrder(Thread &Self, const Site &Function,
                                       abi::TimedStart Start, const Moment &Now,
                                       bool HasTurn) {
  OpenCalls &Open = Self.Open;
  const bool IsListed = HasTurn && !(Start.Measured & Unlisted);
  for (uint32_t Index = IsListed ? Open.size() : 0; Index--;)
    if (Open[Index].StartCycles == Start.Cycles &&
        Open[Index].What == &Function) {
      for (uint32_t Inner = Open.size(); Inner-- > Index;)
        if (Open[Inner].Kind != EventKind::Phase)
          close(Self, Inner, Now);
      return;
    }
  if (IsListed && !HasReleasedCalls.load())
    return warn(Warning::TimedCallResumed);
  OpenCall Ended = {startOf(Self, Function, nullptr, Now),
                    0,
                    nullptr,
                    EventKind::TimedCall,
                    false,
                    false,
                    nullptr};
  Ended.StartCycles = Start.Cycles;
  Ended.StartMeasured = Start.Measured & ~Unlisted;
  account(Self, Ended, Now, nullptr, HasTurn);
}

} // namespace

[[gnu::flatten]] abi::TimedStart openTimedCall(Thread &Self,
                                               const Site &Function,
                                               const Row &Context,
                                               uintptr_t Frame) {
  const Moment Now = TheStopwatch.now();
  const bool IsWatched = isInside(Context, Function);
  const bool IsListed =
      open(Self, {startOf(Self, Function, &Context, Now), Frame, nullptr,
                  EventKind::TimedCall, IsWatched, false, nullptr});
  return {Now.Cycles, Now.Measured | (IsListed ? 0 : Unlisted)};
}

[[gnu::flatten]] void closeTimedCall(Thread &Self, const Site &Function,
                                     abi::TimedStart Start, uint64_t Cycles) {
  const Moment Now = TheStopwatch.at(Cycles);
  const OpenCalls::Turn Own(Self.Open);
  const uint32_t Count = Own ? Self.Open.size() : 0;
  if (DWELL_LIKELY(Count && Self.Open[Count - 1].StartCycles == Start.Cycles &&
                   Self.Open[Count - 1].What == &Function &&
                   !(Start.Measured & Unlisted)))
    close(Self, Count - 1, Now);
  else
    closeOutOfOrder(Self, Function, Start, Now, static_cast<bool>(Own));
}

void openExternalCall(Thread &Self, const Row &Context) {
  // A recursion through the external can come back to its row.
  for (uint32_t Index = Self.Open.size(); Index--;)
    if (Self.Open[Index].Kind == EventKind::ExternalCall &&
        Self.Open[Index].Context == &Context)
      return;
  open(Self,
       {startOf(Self, *Context.Callee.load(), &Context, TheStopwatch.now()), 0,
        nullptr, EventKind::ExternalCall, true, false, nullptr});
}

void openPhase(Thread &Self, const Row &Context, const Moment &Now) {
  const Phases &Open = Self.Measured.PhaseTree;
  const Phases::Phase &Begun = Open.newest();
  if (!Begun.Own.Path)
    return;
  OpenCall New = {startOf(Self, *Begun.Own.Path, &Context, Now),
                  Open.depth(),
                  &Begun.Own,
                  EventKind::Phase,
                  false,
                  false,
                  nullptr};
  New.Within = Begun.Parent ? Begun.Parent->Own.Path : nullptr;
  if (!open(Self, New))
    warn(Warning::TimingInterrupted);
}

void closeEndedPhases(Thread &Self, const Moment &Now) {
  const OpenCalls::Turn Own(Self.Open);
  for (uint32_t Index = Own ? Self.Open.size() : 0; Index--;) {
    if (Self.Open[Index].Kind != EventKind::Phase)
      continue;
    if (Self.Open[Index].Place <= Self.Measured.PhaseTree.depth())
      break;
    close(Self, Index, Now);
  }
}

void closeCallsOutside(Thread &Self, const Row &Context) {
  // A row past the limit does not know its callers.
  if (Context.IsPastLimit)
    return forget(
        Self, [](EventKind Kind) { return Kind == EventKind::ExternalCall; });
  closeNewest(Self, [&](const OpenCall &Open) {
    return Open.IsWatched && !(Open.Kind == EventKind::TimedCall
                                   ? isInside(Context, *Open.What)
                                   : isInside(Context, *Open.Context));
  });
}

void closeCallsBelow(Thread &Self, uintptr_t Frame) {
  closeNewest(Self, [Frame](const OpenCall &Open) {
    return Open.Kind == EventKind::TimedCall && Open.Place < Frame;
  });
}

[[gnu::noinline]] void releaseHistory(Thread &Self, uint32_t Index,
                                      const Moment &Now) {
  const OpenCall &Call = Self.Open[Index];
  if (!Call.HasClaim)
    return;
  if (const Story *Seen = Self.Open.storyOf(Index)) {
    for (const RowTime &Each : *Seen)
      if (Each.Context && Each.Context->Parent)
        Call.Earlier->add(
            {&Self.Tasks.taskOf(Self.Measured.Tree, *Each.Context), Each.Ns,
             Each.WaitNs, Each.IsExact},
            Now.Epoch);
    Call.Earlier->countEstimates(Seen->numEstimates());
  }
  Call.Earlier->release(Now.Measured);
}

void closeOwnCalls(Thread &Self, const Moment &Now) {
  const OpenCalls::Turn Own(Self.Open);
  while (Own && Self.Open.hasOwn())
    close(Self, Self.Open.size() - 1, Now);
}

void closeAllCalls(Thread &Self) {
  const OpenCalls::Turn Own(Self.Open);
  while (Own && Self.Open.size())
    close(Self, Self.Open.size() - 1, TheStopwatch.now());
}

void releaseOpenCalls(Thread &Self) {
  if (!Self.Open.size())
    return;
  HasReleasedCalls.store(true);
  forget(Self, [](EventKind Kind) { return Kind != EventKind::Phase; });
}

} // namespace dwell
