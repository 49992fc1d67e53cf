#include "rt/threads/Lifetime.h"

#include "rt/support/Kernel.h"

namespace dwell {

WaitMeter::Reading Lifetime::noteStart(bool KeepsName) {
  Id = threadId();
  CyclesAtStart = Clock::now();
  MeasuredAtStart = TheStopwatch.at(CyclesAtStart).Measured;
  const WaitMeter::Reading Now = WaitMeter::Reading::of(Id);
  UsageAtStart = usageOf(Id, Now.CpuNs);
  if (KeepsName && NameAtEnd.text().Size)
    NameAtStart.clear() << NameAtEnd.text();
  else
    readOwnName(NameAtStart);
  return Now;
}

void Lifetime::noteEnd() {
  const Moment Now = TheStopwatch.now();
  MeasuredAtEnd = Now.Measured;
  // A wait this short is not looked for in a row either.
  constexpr uint64_t BriefNs = 20'000;
  const uint64_t WallNs =
      Clock::toNs(since(CyclesAtStart, Now.Cycles), Now.Cycles);
  UsageAtEnd = WallNs < BriefNs
                   ? Usage{UsageAtStart.CpuNs + WallNs, UsageAtStart.WaitedNs}
                   : usageOf(Id);
  readOwnName(NameAtEnd);
}

void Lifetime::assumeEnd() {
  MeasuredAtEnd = TheStopwatch.now().Measured;
  UsageAtEnd = UsageAtStart;
  NameAtEnd.clear() << NameAtStart.text();
}

uint64_t Lifetime::usedCpuNs() const {
  return since(UsageAtStart.CpuNs,
               isRunning() ? kernelClock(cpuClockOf(Id)) : UsageAtEnd.CpuNs);
}

Usage Lifetime::used() const {
  const Usage Now = isRunning() ? usageOf(Id) : UsageAtEnd;
  return {since(UsageAtStart.CpuNs, Now.CpuNs),
          since(UsageAtStart.WaitedNs, Now.WaitedNs)};
}

} // namespace dwell
