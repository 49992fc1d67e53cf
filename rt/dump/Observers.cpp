#include "rt/dump/Observers.h"

#include "rt/dump/Inbox.h"
#include "rt/latency/Cutoffs.h"
#include "rt/support/Clock.h"

namespace dwell {
namespace {

/// The latest request of each observer, in the place of its cutoff. A free
/// entry has no version. Further observers get answers, but no births, no last
/// dumps and no slowest calls of their own.
abi::Request Observers[Cutoffs::Count];

void forget(abi::Request &Ended) {
  Ended.Version = 0;
  TheCutoffs.set(&Ended - Observers, 0);
}

/// Returns the entry of the observer that sent \p Asked, or null if all are
/// taken. A new observer gets its cutoff.
abi::Request *entryFor(const abi::Request &Asked) {
  abi::Request *Free = nullptr;
  for (abi::Request &Each : Observers) {
    if (Each.Version && Each.Secret == Asked.Secret)
      return &Each;
    if (!Each.Version)
      Free = &Each;
  }
  if (Free)
    TheCutoffs.set(Free - Observers, Clock::now());
  return Free;
}

template <class Function> void forEachObserver(Function Visit) {
  for (abi::Request &Each : Observers) {
    if (!Each.Version)
      continue;
    if (Inbox Theirs(Each); Theirs.isAbandoned())
      forget(Each);
    else
      Visit(Theirs);
  }
}

} // namespace

bool isRecorded() {
  for (const abi::Request &Each : Observers)
    if (Each.Version)
      return true;
  return false;
}

void serveObserver(const abi::Request &Asked) {
  if (!Inbox::isAddress(Asked) || Asked.What > abi::Request::Finish)
    return;
  Inbox Theirs(Asked);
  if (Theirs.isAbandoned())
    return;
  abi::Request *Entry = entryFor(Asked);
  if (Entry)
    *Entry = Asked;
  Theirs.putAnswer(Asked.Serial);
  if (Entry && Asked.What == abi::Request::Finish)
    forget(*Entry);
}

void giveObserversLastDump(DumpReason Why) {
  forEachObserver([Why](Inbox &Theirs) { Theirs.putLastDump(Why); });
}

void announceBirth() {
  forEachObserver([](Inbox &Theirs) { Theirs.putBirth(); });
}

void forgetEndedObservers() {
  forEachObserver([](Inbox &) {});
}

} // namespace dwell
