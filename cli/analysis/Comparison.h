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
  /// The sides have it under different names.
  bool IsRenamed = false;
  /// These are of the self amounts, for CPU time and the compared metrics.
  std::array<Trend, metric::NumMetrics> Trends{};
  /// These two describe the ranking metric.
  Trend Self = Trend::Same;
  Trend SelfPerCall = Trend::Same;

  bool hasChanged() const {
    // Whether samples find a small inside function is chance.
    const bool IsCounted = !Subject || !Subject->isInside();
    return (IsCounted && Old.IsUsed != New.IsUsed) ||
           Trends[metric::Calls] != Trend::Same || Self != Trend::Same;
  }
  double growthOf(Metric M) const { return New[M].mean() - Old[M].mean(); }
};

/// Refers to both sides, which must outlive it.
struct Comparison {
  Comparison(const Runs &Old, const Runs &New);

  bool allRunsHave(Metric M) const;
  /// Whether a side has several runs of a program, which show the noise.
  bool hasRepeats() const {
    return Old.WallNs.hasRepeats() || New.WallNs.hasRepeats();
  }

  /// Whether every change of the ranking metric counts, however small.
  bool isExact() const { return Ranking == metric::Work && !hasRepeats(); }

  /// Returns Same unless the self amounts of \p M differ by more than the
  /// noise, and by at least \p Least. \p Before stands for the old side of \p
  /// Each.
  /// \p Share is the relative change of a time that is of interest.
  Trend trendOf(const Change &Each, Metric M, const Series &Before,
                double Least, double Share = 0) const;

  /// The part of a change of \p M that may be the machine's doing. A thread
  /// that waits for another is blocked while that one has no core. So each
  /// thread's blocked time may change by the delay that a change of load has
  /// caused.
  double changeByLoad(const Change &Each, Metric M) const;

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
  /// Every function that either side called, by the size of its change.
  std::vector<Change> Functions;
  /// The timed functions of either side, and then the phases.
  std::vector<SpreadChange> Spreads;

private:
  void judge(Change &Each) const;
  void addPhases();

  /// The sides ran by turns, so that they met the same machine.
  bool AreInterleaved;
};

} // namespace dwell

#endif
