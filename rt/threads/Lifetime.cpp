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
  Last = {UsageAtStart, CyclesAtStart, since(Now.CpuNs, Now.WallNs)};
  if (KeepsName && NameAtEnd.text().Size)
    NameAtStart.clear() << NameAtEnd.text();
  else
    readOwnName(NameAtStart);
  return Now;
}

void Lifetime::noteEnd(const WaitMeter &Waits) {
  const Moment Now = TheStopwatch.now();
  MeasuredAtEnd = Now.Measured;
  // A wait this short is not looked for in a row either.
  constexpr uint64_t BriefNs = 20'000;
  const uint64_t WallNs =
      Clock::toNs(since(CyclesAtStart, Now.Cycles), Now.Cycles);
  const Usage Used = WallNs < BriefNs ? Usage{UsageAtStart.CpuNs + WallNs,
                                              UsageAtStart.NoCoreNs}
                                      : usageOf(Id);
  if (Used.CpuNs)
    Last = {Used, Now.Cycles, Waits.leadNs()};
  readOwnName(NameAtEnd);
}

void Lifetime::assumeEnd() {
  MeasuredAtEnd = TheStopwatch.now().Measured;
  NameAtEnd.clear() << NameAtStart.text();
}

Usage Lifetime::usedBy(const Usage &Now) const {
  return {EarlierCpuNs + since(UsageAtStart.CpuNs, Now.CpuNs),
          since(UsageAtStart.NoCoreNs, Now.NoCoreNs)};
}

} // namespace dwell
