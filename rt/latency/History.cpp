#include "rt/latency/History.h"

#include "rt/support/ReuseStack.h"

namespace dwell {
namespace {

using Stack = ReuseStack<History, &History::Next>;

Stack UnusedHistories;
Atomic<uint32_t> NumHistories;

} // namespace

History *History::take(HistoryLink Outer, uint32_t Epoch) {
  History *Taken = UnusedHistories.take();
  if (!Taken && NumHistories.load() < MaxHistories) {
    NumHistories.fetchAdd(1);
    Taken = static_cast<History *>(allocateUnshared(sizeof(History)));
  }
  if (!Taken) {
    warn(Warning::TooManySuspended);
    return nullptr;
  }
  Taken->State.store(Taken->State.load() | Claimed);
  Taken->Outer.store(Outer);
  Taken->Epoch.store(Epoch);
  Taken->NumParts.store(0);
  Taken->NumEstimates.store(0);
  return Taken;
}

void History::giveBack() {
  State.store(State.load() / NextUse * NextUse + NextUse + Claimed);
  UnusedHistories.giveBack(*this);
}

HistoryLink History::link() const {
  return Stack::pack(this, State.load() / NextUse);
}

History *History::claimAndAdvance(HistoryLink &Link) {
  History &Found = *Stack::objectIn(Link);
  const HistoryLink Beyond = Found.Outer.load();
  const uint64_t Seen = Found.State.load();
  const bool IsSame = Stack::pack(&Found, Seen / NextUse) == Link;
  Link = IsSame ? Beyond : 0;
  return IsSame && !(Seen & Claimed) &&
                 Found.State.replace(Seen, Seen | Claimed)
             ? &Found
             : nullptr;
}

bool History::claim() {
  const uint64_t Seen = State.load();
  return !(Seen & Claimed) && State.replace(Seen, Seen | Claimed);
}

void History::release(uint64_t Now) {
  IdleSince = Now;
  const uint64_t Open = State.load() & ~Closed;
  if (!State.replace(Open, Open & ~Claimed))
    giveBack();
}

void History::close(bool HasClaim) {
  while (!HasClaim && !claim())
    // Whoever has the claim then gives it back.
    if (const uint64_t Seen = State.load() | Claimed;
        State.replace(Seen, Seen | Closed))
      return;
  giveBack();
}

void History::add(const Part &New, uint32_t Now) {
  if (Epoch.load() != Now) {
    NumParts.store(0);
    NumEstimates.store(0);
    Epoch.store(Now);
  }
  const uint32_t Count = NumParts.load();
  Part *Least = Parts;
  for (Part *Each = Parts; Each != Parts + Count; ++Each) {
    if (Each->Where == New.Where && Each->IsExact == New.IsExact)
      return copyWords(*Each, {New.Where, Each->Ns + New.Ns,
                               Each->WaitNs + New.WaitNs, New.IsExact});
    if (Each->Ns < Least->Ns)
      Least = Each;
  }
  if (Count != MaxParts) {
    copyWords(Parts[Count], New);
    NumParts.store(Count + 1);
  } else if (Least->Ns < New.Ns) {
    copyWords(*Least, New);
  }
}

} // namespace dwell
