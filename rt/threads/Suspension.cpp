#include "rt/threads/Suspension.h"

#include "rt/threads/TaskSwitch.h"

namespace dwell {
namespace {

using format::EventKind;

/// A coroutine adds to the stories of this many calls around it, at most.
constexpr unsigned MostOuterCalls = 8;

/// Whether the call can last through a suspension.
bool maySuspend(const OpenCall &Call) {
  return Call.What &&
         (Call.Kind == EventKind::Phase || Call.Place == InNoFrame);
}

/// Gives each such call of the newest activation a history, and returns the
/// link to the innermost. It needs the Turn.
HistoryLink ensureHistories(Thread &Self) {
  OpenCalls &Open = Self.Open;
  HistoryLink Link = Self.Active.newest()->Link;
  for (uint32_t I = Open.firstOwn(); I < Open.size(); ++I) {
    if (!maySuspend(Open[I]))
      continue;
    if (!Open[I].Earlier)
      Open.giveHistory(I, History::take(Link, TheStopwatch.epoch()));
    if (Open[I].Earlier)
      Link = Open[I].Earlier->link();
  }
  return Link;
}

/// Moves the newest open call to its history, and returns that or null.
History *suspendNewest(Thread &Self, const Moment &Now) {
  OpenCalls &Open = Self.Open;
  const uint32_t Index = Open.size() - 1;
  const OpenCall &Call = Open[Index];
  History *Held = Call.What ? Call.Earlier : nullptr;
  if (Held) {
    Held->Call = Call;
    Held->Context = Call.Context ? &taskOf(Self, *Call.Context) : nullptr;
    if (Call.About.Passing) {
      copyWords(Held->Subject, *Call.About.Passing);
      Held->Call.About.Passing = &Held->Subject;
    }
  }
  if (Phases &OpenPhases = Self.Measured.PhaseTree;
      Call.Kind == EventKind::Phase) {
    // A phase for which there was no open call cannot be held.
    while (OpenPhases.depth() > Call.Place)
      OpenPhases.suspendNewest();
    const HeldPhase Phase = OpenPhases.suspendNewest();
    if (Held)
      Held->Phase = Phase;
  }
  releaseHistory(Self, Index, Now);
  // Its story so far is also part of the call that resumed the coroutine.
  Open.remove(Index);
  return Held;
}

void addSuspension(History &Claimed, Task *Await, const Moment &Now) {
  if (const uint64_t Ns = Now.nsSince(Claimed.idleSince()); Await && Ns)
    Claimed.add({Await, Ns, Ns, true}, Now.Epoch);
}

/// It is an open call only so that it collects a story.
void claimOuter(Thread &Self, HistoryLink Link, Task *Await,
                const Moment &Now) {
  for (unsigned Left = MostOuterCalls; Link && Left; --Left)
    if (History *Outer = History::claimAndAdvance(Link)) {
      addSuspension(*Outer, Await, Now);
      if (!Self.Open.add(
              {{nullptr, nullptr, nullptr, {}, Now.Cycles, Now.Measured},
               InNoFrame,
               nullptr,
               EventKind::TimedCall,
               false,
               true,
               Outer}))
        Outer->release(Now.Measured);
    }
}

/// Returns false if there is no room for the call.
bool resume(Thread &Self, History &Held) {
  OpenCall &Call = Held.Call;
  Call.Context = Held.Context ? &Self.Tasks.rowOf(Self.Measured.Tree,
                                                  Self.Windows, *Held.Context)
                              : nullptr;
  if (Phases &Open = Self.Measured.PhaseTree; Call.Kind == EventKind::Phase) {
    Call.Durations = Open.resume(Held.Phase, Call.About);
    if (!Call.Durations)
      return false;
    Call.Place = Open.depth();
  }
  return Self.Open.add(Call);
}

} // namespace

HistoryLink linkForNewCoroutine(Thread &Self) {
  const Activation *Around = Self.Active.newest();
  if (DWELL_LIKELY(!Around || !Self.Open.hasOwn()))
    return Around ? Around->Link : 0;
  const OpenCalls::Turn Own(Self.Open);
  return Own && Around->IsCoroutine ? ensureHistories(Self) : Around->Link;
}

History *suspendOwnCalls(Thread &Self) {
  const OpenCalls::Turn Own(Self.Open);
  if (!Own)
    return nullptr;
  const Moment Now = TheStopwatch.now();
  Self.Open.gather(Now.Epoch);
  ensureHistories(Self);
  History *Oldest = nullptr;
  while (Self.Open.hasOwn())
    if (History *Held = suspendNewest(Self, Now)) {
      Held->Next = Oldest;
      Oldest = Held;
    }
  return Oldest;
}

void resumeCalls(Thread &Self, History *Oldest, Task *Await) {
  const OpenCalls::Turn Own(Self.Open);
  const Moment Now = TheStopwatch.now();
  if (Own) {
    // The calls began before the looks that are waiting, which are not theirs.
    Self.Open.gather(Now.Epoch);
    Self.Time.startLooking();
    claimOuter(Self, Self.Active.newest()->Link, Await, Now);
  }
  for (History *Next; Oldest; Oldest = Next) {
    History &Held = *Oldest;
    Next = Held.Next;
    Held.Call.HasClaim = Held.claim();
    if (Held.Call.HasClaim)
      addSuspension(Held, Await, Now);
    if (!Own || !resume(Self, Held)) {
      warn(Warning::TimingInterrupted);
      Held.close(Held.Call.HasClaim);
    }
  }
}

} // namespace dwell
