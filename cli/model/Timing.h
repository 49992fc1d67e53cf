// What a profile knows of single calls: their spread, the slowest ones and a
// typical one. These times include probe cost.

#ifndef DWELL_CLI_MODEL_TIMING_H
#define DWELL_CLI_MODEL_TIMING_H

#include "cli/model/Index.h"
#include "cli/model/Spread.h"

#include <optional>
#include <string>
#include <vector>

namespace dwell {

/// The self time that one path of calls had within a call.
struct StoryTime {
  uint64_t SelfNs = 0;
  /// These two are parts of SelfNs, and may overlap.
  uint64_t WaitNs = 0, EstimatedNs = 0;

  StoryTime &operator+=(const StoryTime &Other) {
    SelfNs += Other.SelfNs;
    WaitNs += Other.WaitNs;
    EstimatedNs += Other.EstimatedNs;
    return *this;
  }
};

struct StoryRow : StoryTime {
  uint32_t Parent = NoIndex;
  /// An index in Profile::Functions. The root of a phase has none.
  uint32_t Function = NoIndex;
};

/// Where the time of one call went.
struct Breakdown {
  /// The self times of the parts, UnseenNs and LeftOutNs add up to this.
  uint64_t DurationNs = 0;
  /// A tree in depth-first order, with siblings in the order of their
  /// functions. The first part is the timed function or the phase. Below a
  /// phase, paths start at the thread's root.
  std::vector<StoryRow> Parts;
  /// The time that the runtime could not give to any function.
  uint64_t UnseenNs = 0;
  /// The time in the paths that --ignore and --focus dropped.
  uint64_t LeftOutNs = 0;
  /// How many looks at the thread the estimates rest on.
  uint64_t Looks = 0;

  StoryTime seen() const {
    StoryTime Sum;
    for (const StoryRow &Each : Parts)
      Sum += Each;
    return Sum;
  }
};

/// When and where a slow call ran.
struct Occasion {
  /// These three count from the Unix epoch.
  uint64_t StartNs = 0, EndNs = 0, ProcessStartNs = 0;
  /// It had not ended, and EndNs is the time of the dump.
  bool IsOpen = false;
  /// Pid is 0 where it is unknown.
  uint64_t Pid = 0, Tid = 0;
  std::string ThreadName;
  std::string Subject;
};

struct SlowCall : Breakdown, Occasion {
  /// The phase in which it began, as an index in Profile::Phases, or NoIndex.
  uint32_t Within = NoIndex;
};

/// One timed function, or one phase. The other index is NoIndex.
struct Timing {
  uint32_t Function = NoIndex;
  uint32_t Phase = NoIndex;
  /// An open call counts up to the time of the dump.
  Spread Durations;
  /// The mean of some calls whose durations were near the median. Its looks are
  /// those of all of them.
  std::optional<Breakdown> Typical;
  /// The open calls and the ten longest that ended, the longest first.
  std::vector<SlowCall> Slowest;

  bool isPhase() const { return Function == NoIndex; }
};

} // namespace dwell

#endif
