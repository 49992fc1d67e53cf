// Kinds of code that stress a probe's lookup in different ways.

#ifndef DWELL_BENCH_CALLSHAPES_H
#define DWELL_BENCH_CALLSHAPES_H

struct CallShape {
  void (*Run)();
  /// The number of start and finish pairs, line probes, locks, suspensions or
  /// tasks that Run executes.
  int Probes;
};

struct CallShapes {
  CallShape OneCallee, BriefCallee, ManyCallees, ManyCallers, DeepStack,
      Recursion, Lines, Timed, Mutex, ReadWriteLock, Suspension,
      SuspensionElsewhere, Carry;
};

extern const CallShapes Probed, Plain;

#endif
