#include "rt/threads/ProfileLock.h"

#include "rt/support/Clock.h"

namespace dwell {
namespace {

Atomic<uint32_t> Taken;
Atomic<int> Waiters;

} // namespace

ProfileLock::ProfileLock(uint64_t PatienceNs) {
  // Letting waiters go first keeps a loop of snapshots from holding up exit.
  const bool OthersWait = Waiters.load();
  IsHeld = !OthersWait && Taken.replace(0, 1);
  if (IsHeld || !PatienceNs)
    return;
  if (OthersWait)
    sleepFor(Millisecond / 10);
  const uint64_t Start = Clock::monotonicNs();
  Waiters.fetchAdd(1);
  for (;;) {
    IsHeld = Taken.replace(0, 1);
    if (IsHeld || Clock::monotonicNs() - Start > PatienceNs)
      break;
    waitForChange(Taken, 1, 10 * Millisecond);
  }
  Waiters.fetchAdd(-1);
}

ProfileLock::~ProfileLock() {
  if (!IsHeld)
    return;
  Taken.exchange(0);
  if (Waiters.load())
    wakeWaiters(Taken);
}

bool ProfileLock::mayBeHeld() { return Taken.load() && areSignalsBlocked(); }

void ProfileLock::breakInChild() {
  Taken.store(0);
  Waiters.store(0);
}

} // namespace dwell
