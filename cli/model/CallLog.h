// What a track knows of single calls: the spread of each timed function, and
// the slow and typical calls of timed functions and phases.

#ifndef DWELL_CLI_MODEL_CALLLOG_H
#define DWELL_CLI_MODEL_CALLLOG_H

#include "cli/model/Timing.h"

#include "llvm/ADT/ArrayRef.h"

#include <tuple>

namespace dwell {

/// What was called: a site, or an index in PhasePaths.
struct CallKey {
  bool IsPhase = false;
  uint32_t Index = NoIndex;

  bool operator<(const CallKey &Other) const {
    return std::tie(IsPhase, Index) < std::tie(Other.IsPhase, Other.Index);
  }
};

/// How the time of one or more calls divides among rows.
struct RowTimes {
  uint64_t DurationNs = 0;
  uint64_t Looks = 0;
  /// The key is the row. The self times add up to DurationNs at most.
  std::map<uint32_t, StoryTime> Parts;
};

struct KeptCall : RowTimes, Occasion {
  /// The row and the path of phases in which it began, or NoIndex.
  uint32_t Row = NoIndex, Within = NoIndex;
};

struct CallSum : RowTimes {
  uint64_t Calls = 0;

  void add(const CallSum &Other);
  uint64_t meanNs() const { return DurationNs / Calls; }
};

/// The calls of one timed function or phase.
class CallHistory {
public:
  void add(const CallSum &New);

  /// Returns the open calls and the ten longest that ended, the longest first.
  /// A call that was added twice comes once.
  std::vector<const KeptCall *> longest() const;

  /// Forgets the calls that longest() leaves out, once there are many. No
  /// span of time or phase can be chosen afterwards.
  void bound();

  /// These two describe the calls of a function that have ended. The spread of
  /// a phase is in its PhaseRow.
  Spread Ended;
  uint64_t EndedNs = 0;
  /// In no order.
  std::vector<KeptCall> Slow;
  /// Threads differ in their medians, so their typical calls are added up only
  /// within the histogram's bucket of their mean, which is the key.
  std::map<unsigned, CallSum> Typical;

private:
  size_t SizeWhenBounded = 0;
};

struct CallLog {
  /// Each list holds the index here of each row or site of \p Other, and
  /// \p MovedSites is empty if the sites stay. The time of a row that has no
  /// index becomes unseen.
  void add(const CallLog &Other, llvm::ArrayRef<uint32_t> MovedRows,
           llvm::ArrayRef<uint32_t> MovedSites = {});

  std::map<CallKey, CallHistory> Histories;
};

} // namespace dwell

#endif
