#include "rt/threads/WaitMeter.h"

#include "rt/support/Clock.h"
#include "rt/support/Kernel.h"

namespace dwell {
namespace {

/// Each tick makes up for one part in this many of the drift. That keeps the
/// total true and moves little time between rows.
constexpr int64_t DriftParts = 64;
/// A virtual machine can lose its core without a switch that its kernel counts,
/// so a reading is due after this long in any case.
constexpr uint64_t LongestGapNs = 10 * Millisecond;
constexpr uint32_t TicksToRememberBlocking = 32;
/// Two readings of a thread that did not run differ by less than this.
constexpr uint64_t JitterNs = 2000;

} // namespace

WaitMeter::Reading WaitMeter::Reading::of(int ThreadId) {
  // The kernel may take the core away at the end of the system call. The wall
  // clock is read first, which leaves that wait for the next reading.
  const uint64_t WallNs = Clock::monotonicNs();
  return {WallNs, kernelClock(cpuClockOf(ThreadId))};
}

void WaitMeter::start(const Reading &Now) {
  LastWallNs.store(Now.WallNs);
  LastLeadNs.store(since(Now.CpuNs, Now.WallNs));
  DriftNs.store(0);
  MaxDriftNs.store(DriftParts * Millisecond);
  BlockedLately.store(0);
  BlockedIn.store(nullptr);
  HasJustWaited = false;
}

uint64_t WaitMeter::pending(const Reading &Now) const {
  return Now.CpuNs ? since(LastLeadNs.load() + Now.CpuNs, Now.WallNs) : 0;
}

/// If a signal handler or the ticker takes the same wait first, this gets none.
uint64_t WaitMeter::take(const Reading &Now) {
  const uint64_t Lead = LastLeadNs.load(), Waited = pending(Now);
  LastWallNs.store(Now.WallNs);
  return Waited && LastLeadNs.replace(Lead, Lead + Waited) ? Waited : 0;
}

void WaitMeter::addDrift(int64_t Ns) {
  const int64_t Most = MaxDriftNs.load();
  DriftNs.store(clamp(DriftNs.load() + Ns, -Most, Most));
}

bool WaitMeter::isReadingDue(uint64_t WallNs, uint64_t Switches) {
  const bool HasSwitched = Switches != LastSwitches;
  LastSwitches = Switches;
  return HasSwitched || since(LastWallNs.load(), WallNs) >= LongestGapNs;
}

uint64_t WaitMeter::endStretch(const Reading &Now, uint64_t StretchNs) {
  const uint64_t Waited = take(Now), Given = min(Waited, StretchNs);
  addDrift(static_cast<int64_t>(Waited - Given));
  HasJustWaited = Waited > JitterNs;
  return Given;
}

uint64_t WaitMeter::tick(const Reading &Now, uint64_t TickNs,
                         const Row *Current, State (*StateOf)(int),
                         int ThreadId) {
  const uint64_t Span = since(LastWallNs.load(), Now.WallNs);
  const uint64_t Waited = take(Now);
  // The row at this instant stands for the whole tick. So where the thread has
  // both run and waited, the state at this instant must too. Otherwise short
  // waits would be spread over the rows that ran between them.
  uint64_t Share = min(Waited, TickNs);
  if (Waited + JitterNs >= Span) {
    Share = Waited ? TickNs : 0;
  } else if (Waited > Span / 32) {
    const State Seen = StateOf(ThreadId);
    if (Seen == State::Blocked) {
      BlockedLately.store(TicksToRememberBlocking);
      BlockedIn.store(Current);
      Share = TickNs;
    } else if (Seen == State::Ready && Current == BlockedIn.load()) {
      // It has most likely woken and not yet got a core.
      Share = TickNs;
    } else if (Seen == State::Running ? BlockedIn.load() != nullptr
                                      : BlockedLately.load() != 0) {
      // The waits are most likely those of the row that blocks.
      Share = 0;
    }
  }
  BlockedLately.store(max(BlockedLately.load(), 1U) - 1);
  const int64_t Given =
      clamp<int64_t>(static_cast<int64_t>(Share) + DriftNs.load() / DriftParts,
                     0, static_cast<int64_t>(TickNs));
  MaxDriftNs.store(DriftParts * static_cast<int64_t>(
                                    clamp(TickNs, Millisecond, LongestGapNs)));
  addDrift(static_cast<int64_t>(Waited) - Given);
  return Given;
}

} // namespace dwell
