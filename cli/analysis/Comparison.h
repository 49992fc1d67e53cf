// What changed between two builds or two runs.

#ifndef DWELL_CLI_ANALYSIS_COMPARISON_H
#define DWELL_CLI_ANALYSIS_COMPARISON_H

#include "cli/analysis/Runs.h"

namespace dwell {

enum class Trend : int8_t { Down = -1, Same, Up };

/// Trends are Same unless the change exceeds the noise.
struct Change {
  const Function *Subject = nullptr;
  Measures Old;
  Measures New;
  Trend Calls = Trend::Same;
  Trend Self = Trend::Same;
  Trend SelfPerCall = Trend::Same;

  bool isMarked() const {
    return Old.IsUsed != New.IsUsed || Calls != Trend::Same ||
           Self != Trend::Same;
  }
  double selfChangeNs() const { return New.SelfNs.mean() - Old.SelfNs.mean(); }
  double callsChange() const { return New.Calls.mean() - Old.Calls.mean(); }
};

/// Refers to both sides, which must outlive it.
struct Comparison {
  Comparison(const Runs &Old, const Runs &New);

  /// The functions whose calls grew by more than \p Percent. One that is new
  /// has nothing to grow from, and is held against the old total.
  std::vector<const Change *> callOffenders(double Percent) const;

  /// The same for self time, with the total, whose Subject is null. A growth
  /// within the noise, under 1% of the total or under 1 ms passes.
  std::vector<const Change *> timeOffenders(double Percent) const;

  const Runs &Old;
  const Runs &New;
  Change Total;
  /// Every function that either side called, by the size of its change.
  std::vector<Change> Functions;
};

} // namespace dwell

#endif
