// All that an output of a diff is made of.

#ifndef DWELL_CLI_ANALYSIS_DIFFRESULT_H
#define DWELL_CLI_ANALYSIS_DIFFRESULT_H

#include "cli/analysis/Cause.h"
#include "cli/analysis/Gate.h"

namespace dwell {

struct DiffResult {
  /// It is an error if a side lacks the figures that one of \p Gates limits.
  static llvm::Expected<DiffResult> make(const Comparison &Changes,
                                         llvm::ArrayRef<Gate> Gates,
                                         bool IsMetricChosen);

  bool hasPassed() const;
  const Change &changeOf(const CauseStep &Step) const {
    return Changes.Functions[Step.Function];
  }

  const Comparison &Changes;
  PairedPaths Paths;
  /// Each fails every gate.
  std::vector<Shortfall> Shortfalls;
  std::vector<Verdict> Verdicts{};
  /// It explains the total that a failed gate limits, or else that of the
  /// ranking metric, or else that of work or of calls: the first that changed
  /// by more than the noise. CPU time may stand in for wall time.
  std::optional<Cause> Why{};
  llvm::StringRef OldName{}, NewName{};
  /// CPU time ranks although the user did not ask for it.
  bool HasPassedOverWaits = false;
};

} // namespace dwell

#endif
