// Which thread of the kernel's a Thread stands for, and how it began and ended.

#ifndef DWELL_RT_THREADS_LIFETIME_H
#define DWELL_RT_THREADS_LIFETIME_H

#include "rt/phases/Stopwatch.h"
#include "rt/threads/Usage.h"
#include "rt/threads/WaitMeter.h"

namespace dwell {

struct Lifetime {
  enum Stages : uint8_t { Free, Running, Ending };

  Atomic<Stages> Stage;
  int Id;
  ThreadName NameAtStart, NameAtEnd;
  uint64_t CyclesAtStart, CyclesAtEnd;
  /// These two are in the stopwatch's measured time.
  uint64_t MeasuredAtStart, MeasuredAtEnd;
  Usage UsageAtStart, UsageAtEnd;
  /// The CPU time before its start that counts as well.
  uint64_t EarlierCpuNs;
  /// WaitMeter::leadNs at its end.
  uint64_t LeadNsAtEnd;

  bool isRunning() const { return Stage.load() == Running; }

  /// These two are called by the thread itself. The first returns the reading
  /// that it took. With \p KeepsName it takes the name of the last thread that
  /// ended here for its own, which matters only without /proc.
  WaitMeter::Reading noteStart(bool KeepsName = false);
  void noteEnd(const WaitMeter &Waits);
  /// For a thread that has gone without calling noteEnd.
  void assumeEnd();

  /// What the thread has used, up to its end if that has been noted. \p
  /// CpuClockNs is a fresh reading of its CPU clock, or 0.
  Usage used(uint64_t CpuClockNs) const;
};

} // namespace dwell

#endif
