// Everything the runtime says: warnings go into the dump, complaints to
// standard error.

#ifndef DWELL_RT_WARNINGS_H
#define DWELL_RT_WARNINGS_H

#include "rt/support/Text.h"

namespace dwell {

struct Name;

enum class Warning : uint8_t {
  OutOfMemory,
  TooManyContexts,
  TooManySites,
  TooManyCounters,
  TooManyPhaseNames,
  TooManyPhases,
  TooManySubjects,
  TooManyThreadNames,
  PhasesTooDeep,
  NameCut,
  FiberMoved,
  NoHelperThread,
  // These name a phase.
  StrayEnd,
  EndedByOuter,
  LeftOpen,
  MorePhaseMistakes,
};

/// Counts one more occurrence. Safe on any thread and in a signal handler.
void warn(Warning Kind);
void warn(Warning Kind, const Name &Phase);
/// For what is true of the run, however often it is noticed.
void warnOnce(Warning Kind);
bool hasWarned(Warning Kind);
void forgetWarnings();

using Message = FixedText<512>;

/// Words the next warning from \p Cursor on, which starts at 0. False when
/// there are no more.
bool nextWarning(unsigned &Cursor, Message &Out);
void describe(Warning Kind, const Name *Phase, uint64_t Times, Message &Out);

/// Notes which file standard error is, so that no complaint goes into another
/// that the program later opens in its place.
void noteStandardError();

void complainOfSetting(Text Variable, Text Value, Text Expected);
void complainOfDump(Text File, int Error);
void complainOfMemory();
void complainOfOtherAbi(unsigned Theirs, Text Library);

} // namespace dwell

#endif
