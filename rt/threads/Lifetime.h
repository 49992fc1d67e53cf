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
  uint64_t CyclesAtStart;
  /// These two are in the stopwatch's measured time.
  uint64_t MeasuredAtStart, MeasuredAtEnd;
  Usage UsageAtStart;
  /// The CPU time before its start that counts as well.
  uint64_t EarlierCpuNs;
  /// What the kernel last said of it, at its start or its end. Cycles and
  /// WaitMeter::leadNs are of that moment.
  struct {
    Usage Used;
    uint64_t Cycles, LeadNs;
  } Last;

  bool isRunning() const { return Stage.load() == Running; }

  /// These two are called by the thread itself. The first returns the reading
  /// that it took. With \p KeepsName it takes the name of the last thread that
  /// ended here for its own, which matters only without /proc.
  WaitMeter::Reading noteStart(bool KeepsName = false);
  void noteEnd(const WaitMeter &Waits);
  /// For a thread that has gone without calling noteEnd.
  void assumeEnd();

  /// What the thread has used, if the kernel says \p Now.
  Usage usedBy(const Usage &Now) const;
};

} // namespace dwell

#endif
