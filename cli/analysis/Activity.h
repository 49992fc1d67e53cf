// What a running program did in its last interval.

#ifndef DWELL_CLI_ANALYSIS_ACTIVITY_H
#define DWELL_CLI_ANALYSIS_ACTIVITY_H

#include "cli/model/FunctionIndex.h"

#include "llvm/ADT/ArrayRef.h"

#include <map>

namespace dwell {

struct FunctionActivity {
  /// Its figures are those since the start.
  Function SoFar;
  double CallsPerSecond = 0;
  /// Self and inclusive amounts of the ranking metric for each nanosecond of
  /// the interval. For a time, one busy thread gives 1.
  double SelfLoad = 0;
  double InclusiveLoad = 0;
  /// The same for its own waiting.
  double WaitLoad = 0;
};

struct Activity {
  /// Sorted by SelfLoad, the greatest first.
  std::vector<FunctionActivity> Functions;
  std::vector<Process> Processes;
  /// The longest of the processes' intervals.
  uint64_t IntervalNs = 0;
  Metric Ranking = metric::Wall;
  /// It ranks by CPU time, and several threads mostly waited.
  bool ListsWaits = false;
  /// For checkpoints, what they left out is counted since the start.
  ChoiceList ChoicesInForce;
  std::vector<std::string> Warnings;
};

/// \p Recent is the last \p IntervalNs of \p SoFar.
Activity activityOf(const Profile &Recent, uint64_t IntervalNs,
                    const Profile &SoFar);

/// Processes write checkpoints at their own times, so each dump is compared
/// with its own last version and the rates are added up.
class ActivityTracker {
public:
  /// \p P is what \p File holds now.
  void update(const std::string &File, const Profile &P);

  /// Returns the combined activity of \p Files. While any process is running,
  /// those that have ended add nothing to the rates.
  Activity current(llvm::ArrayRef<std::string> Files) const;

private:
  struct Entry {
    Function SoFar;
    /// The growth of its amounts in the interval.
    Amounts Self;
    Amounts Inclusive;
  };
  struct Dump {
    std::vector<Process> Processes;
    uint64_t WallNs = 0;
    int64_t Calls = 0;
    uint64_t IntervalNs = 0;
    Metric Ranking = metric::Wall;
    bool ListsWaits = false;
    bool HasCpuTime = false;
    ChoiceList ChoicesInForce{};
    std::vector<Entry> Functions{};
    FunctionIndex Indexes{};
  };
  std::map<std::string, Dump> Dumps;
};

/// Whether \p P may write another dump.
bool isRunning(const Process &P);

} // namespace dwell

#endif
