// What changed between two builds or two runs.

#ifndef DWELL_CLI_ANALYSIS_COMPARISON_H
#define DWELL_CLI_ANALYSIS_COMPARISON_H

#include "cli/analysis/Runs.h"

namespace dwell {

/// One function, or the total, on both sides. A trend is Same unless the change
/// exceeds the noise.
struct Change {
  /// The function as the new side has it, or else the old.
  const Function *Subject = nullptr;
  /// It is null if the old side lacks the function.
  const Function *OldSubject = nullptr;
  Measures Old;
  Measures New;
  Trend Calls = Trend::Same;
  /// These two describe the ranking metric.
  Trend Self = Trend::Same;
  Trend SelfPerCall = Trend::Same;

  bool hasChanged() const {
    // Whether samples find a small inside function is chance.
    const bool IsCounted = !Subject || !Subject->isInside();
    return (IsCounted && Old.IsUsed != New.IsUsed) || Calls != Trend::Same ||
           Self != Trend::Same;
  }
  double growthOf(Metric M) const { return New[M].mean() - Old[M].mean(); }
};

/// Returns a few words on a marked change, such as `called more often`. \p M
/// is the ranking metric.
std::string reasonFor(const Change &C, Metric M);

std::string whyNotCompared(Metric Incomplete);

inline constexpr char OneRunASideNote[] =
    "With one run a side, a time must change by a tenth to count. Folders of "
    "runs let dwell measure the noise.";

/// Refers to both sides, which must outlive it.
struct Comparison {
  Comparison(const Runs &Old, const Runs &New);

  /// The functions whose self amount of \p M grew by more than \p Percent. A
  /// new function has no old amount, so its growth is a share of the old run.
  ///
  /// For a time, Total or else Work can be an offender too. Growth passes if it
  /// is within the noise, under 1% of the function's ScaleNs or under 1 ms.
  std::vector<const Change *> offenders(Metric M, double Percent) const;

  const Runs &Old;
  const Runs &New;
  Metric Ranking;
  /// The metrics that all runs of both sides have, the ranking one first. CPU
  /// time and waiting are compared only where they rank.
  /// Blocking is left out if it is zero and does not rank.
  MetricList Metrics;
  /// The metrics that only some runs have and that are not all zero. They are
  /// not compared.
  MetricList Incomplete;
  /// Its Subject is null.
  Change Total;
  /// The total with CPU time in the place of wall time, if all runs have that.
  /// It shows growth that the waits of idle threads hide.
  std::optional<Change> Work;
  /// Every function that either side called, by the size of its change.
  std::vector<Change> Functions;
  /// The timed functions of either side, and then the phases.
  std::vector<SpreadChange> Spreads;

private:
  void addPhases();
  bool exceeds(const Change &C, Metric M, double Percent) const;
};

/// What one gate of a diff found.
struct Verdict {
  /// The gate's option, without dashes.
  llvm::StringRef Gate;
  Metric Limited;
  double Percent;
  std::vector<const Change *> Offenders;
};

/// All that an output of a diff is made of.
struct DiffResult {
  bool hasPassed() const {
    return std::all_of(Verdicts.begin(), Verdicts.end(),
                       [](const Verdict &V) { return V.Offenders.empty(); });
  }

  const Comparison &Changes;
  llvm::StringRef OldName, NewName;
  std::vector<Verdict> Verdicts{};
};

} // namespace dwell

#endif
