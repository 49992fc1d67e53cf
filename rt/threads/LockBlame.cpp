#include "rt/threads/LockBlame.h"

#include "rt/support/Trie.h"
#include "rt/threads/OwnWindow.h"

namespace dwell {
namespace {

struct Release {
  const void *Lock;
  Thread *Holder;
  Row *Context;
  uint64_t Cycles;
};

/// Locks share notes, which matters only if two are released in the moment that
/// a waiter takes to wake.
struct alignas(64) Note {
  /// Odd while it is being written.
  Atomic<uint64_t> Version;
  Release Latest;
};

constexpr unsigned NumNotes = 1024;
Note Notes[NumNotes];

Note &noteFor(const void *Lock) {
  return Notes[mixHash(reinterpret_cast<uintptr_t>(Lock), 0) % NumNotes];
}

} // namespace

void beforeLockWait(Thread &Self) {
  const Moment Now = TheStopwatch.now();
  Self.Locks.WaitMeasured = Now.Measured;
  Self.Locks.WaitCycles = Now.Cycles;
}

void afterLockWait(Thread &Self, const void *Lock) {
  const Note &Place = noteFor(Lock);
  const uint64_t Version = Place.Version.load();
  Release Seen;
  copyWords(Seen, Place.Latest);
  orderLoads();
  if (Version % 2 || Place.Version.load() != Version || Seen.Lock != Lock ||
      Seen.Cycles < Self.Locks.WaitCycles)
    return;
  const uint64_t Ns = TheStopwatch.now().nsSince(Self.Locks.WaitMeasured);
  const Lifetime &Life = Seen.Holder->Life;
  if (!Seen.Holder->Locks.visitRows([&] {
        if (Life.Stage.load() == Lifetime::Free ||
            Life.CyclesAtStart > Seen.Cycles)
          return false;
        Seen.Context->Columns[BlockingNs].fetchAdd(Ns);
        return true;
      }))
    warn(Warning::HolderGone);
}

void beforeRelease(Thread &Self, const void *Lock) {
  Row *Context = currentWindow(Self).Context.load();
  // A wait on a condition is an external call, and its caller held the lock.
  if (Context->Parent && Context->Callee.load()->Kind == SiteKind::ExternalCall)
    Context = Context->Parent;
  Note &Place = noteFor(Lock);
  const uint64_t Version = Place.Version.load();
  if (Version % 2 || !Place.Version.replace(Version, Version + 1))
    return;
  const uint64_t Now = Clock::now();
  copyWords(Place.Latest, {Lock, &Self, Context, Now});
  Place.Version.store(Version + 2);
  Self.Locks.ReleaseCycles.store(Now);
}

} // namespace dwell
