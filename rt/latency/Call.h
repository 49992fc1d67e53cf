#ifndef DWELL_RT_LATENCY_CALL_H
#define DWELL_RT_LATENCY_CALL_H

#include "rt/phases/Phases.h"

namespace dwell {

struct Row;

/// How a call began, whether of a timed function, an external or a
/// phase.
struct Call {
  /// The function, or the path of phases.
  const Site *What;
  /// The row that was current. It and Within may be null.
  const Row *Context;
  /// The path of the phases that were open.
  const Site *Within;
  Topic About;
  /// By the precise clock, and in the stopwatch's measured time.
  uint64_t StartCycles, StartMeasured;
};

} // namespace dwell

#endif
