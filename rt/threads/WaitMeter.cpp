#include "rt/threads/WaitMeter.h"

#include "rt/abi/Proportion.h"
#include "rt/support/Clock.h"
#include "rt/support/Kernel.h"

namespace dwell {
namespace {

/// A virtual machine can lose its core without a switch that its kernel counts,
/// so a reading is due after this long in any case.
constexpr uint64_t LongestGapNs = 10 * Millisecond;
/// Two readings of a thread that did not wait differ by less than this.
constexpr uint64_t JitterNs = 2000;

} // namespace

uint64_t Wait::likelyNoCoreNs() const {
  return Causes.Blocks ? partOf(Ns, Causes.Preemptions,
                                Causes.Blocks + Causes.Preemptions)
                       : 0;
}

WaitMeter::Reading WaitMeter::Reading::of(int ThreadId) {
  // The kernel may take the core away at the end of the system call. The wall
  // clock is read first, which leaves that wait for the next reading.
  const uint64_t WallNs = Clock::monotonicNs();
  return {WallNs, kernelClock(cpuClockOf(ThreadId))};
}

void WaitMeter::start(const Reading &Now) {
  LastWallNs.store(Now.WallNs);
  LastLeadNs.store(since(Now.CpuNs, Now.WallNs));
  LastBlocks.store(0);
  LastPreemptions.store(0);
  AssumedBlocks.store(0);
}

Switches WaitMeter::pendingSwitches(Switches SoFar) const {
  // An assumed block may have been a preemption, so any block may be this
  // stretch's.
  const uint64_t Blocks = since(LastBlocks.load(), SoFar.Blocks);
  return {max<uint64_t>(since(AssumedBlocks.load(), Blocks), Blocks != 0),
          since(LastPreemptions.load(), SoFar.Preemptions)};
}

Switches WaitMeter::switchesSoFar(int ThreadId) const {
  Switches SoFar = {LastBlocks.load() + 1, LastPreemptions.load()};
  readSwitches(ThreadId, SoFar);
  return SoFar;
}

bool WaitMeter::isReadingDue(uint64_t WallNs, Switches SoFar) const {
  return SoFar.Blocks != LastBlocks.load() + AssumedBlocks.load() ||
         SoFar.Preemptions != LastPreemptions.load() ||
         since(LastWallNs.load(), WallNs) >= LongestGapNs;
}

uint64_t WaitMeter::pendingNs(const Reading &Now, uint64_t StretchNs) const {
  return Now.CpuNs
             ? min(since(LastLeadNs.load() + Now.CpuNs, Now.WallNs), StretchNs)
             : 0;
}

uint64_t WaitMeter::take(const Reading &Now, uint64_t StretchNs) {
  const uint64_t Lead = LastLeadNs.load(), Waited = pendingNs(Now, UINT64_MAX);
  LastWallNs.store(Now.WallNs);
  // A signal handler or the ticker may have taken the same wait first.
  return Waited && LastLeadNs.replace(Lead, Lead + Waited)
             ? min(Waited, StretchNs)
             : 0;
}

Wait WaitMeter::endStretch(const Reading &Now, Switches SoFar,
                           uint64_t StretchNs, Switches Ongoing) {
  const Switches Causes = pendingSwitches(SoFar);
  LastBlocks.store(since(Ongoing.Blocks, SoFar.Blocks));
  LastPreemptions.store(since(Ongoing.Preemptions, SoFar.Preemptions));
  AssumedBlocks.store(0);
  return {take(Now, StretchNs), Causes};
}

Wait WaitMeter::endBlockingCall(const Reading &Now, uint64_t StretchNs) {
  const uint64_t Ns = take(Now, StretchNs), Blocks = Ns > JitterNs;
  AssumedBlocks.store(AssumedBlocks.load() + Blocks);
  return {Ns, {Blocks, 0}};
}

} // namespace dwell
