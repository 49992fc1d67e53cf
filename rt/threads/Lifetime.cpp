#include "rt/threads/Lifetime.h"

#include "rt/support/Kernel.h"

namespace dwell {

WaitMeter::Reading Lifetime::noteStart(bool KeepsName) {
  Id = threadId();
  CyclesAtStart = Clock::now();
  const Moment Start = TheStopwatch.at(CyclesAtStart);
  MeasuredAtStart = Start.Measured;
  const WaitMeter::Reading Now = WaitMeter::Reading::of(Id);
  UsageAtStart = usageOf(Id, Now.CpuNs);
  // What came before the profile's start or last reset does not count.
  EarlierCpuNs = min(Now.CpuNs, Start.nsSince(0));
  LeadNsAtEnd = since(Now.CpuNs, Now.WallNs);
  if (KeepsName && NameAtEnd.text().Size)
    NameAtStart.clear() << NameAtEnd.text();
  else
    readOwnName(NameAtStart);
  return Now;
}

void Lifetime::noteEnd(const WaitMeter &Waits) {
  const Moment Now = TheStopwatch.now();
  CyclesAtEnd = Now.Cycles;
  LeadNsAtEnd = Waits.leadNs();
  MeasuredAtEnd = Now.Measured;
  // A wait this short is not looked for in a row either.
  constexpr uint64_t BriefNs = 20'000;
  const uint64_t WallNs =
      Clock::toNs(since(CyclesAtStart, Now.Cycles), Now.Cycles);
  UsageAtEnd = WallNs < BriefNs
                   ? Usage{UsageAtStart.CpuNs + WallNs, UsageAtStart.NoCoreNs}
                   : usageOf(Id);
  readOwnName(NameAtEnd);
}

void Lifetime::assumeEnd() {
  MeasuredAtEnd = TheStopwatch.now().Measured;
  CyclesAtEnd = CyclesAtStart;
  UsageAtEnd = UsageAtStart;
  NameAtEnd.clear() << NameAtStart.text();
}

Usage Lifetime::used(uint64_t CpuClockNs) const {
  const Usage Now = !isRunning() ? UsageAtEnd
                    : CpuClockNs ? usageOf(Id, CpuClockNs)
                                 : usageOf(Id);
  return {EarlierCpuNs + since(UsageAtStart.CpuNs, Now.CpuNs),
          since(UsageAtStart.NoCoreNs, Now.NoCoreNs)};
}

} // namespace dwell
