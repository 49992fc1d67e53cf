// The gates of a diff: what fails one, and what one needs to judge.

#ifndef DWELL_CLI_ANALYSIS_GATE_H
#define DWELL_CLI_ANALYSIS_GATE_H

#include "cli/analysis/PairedPaths.h"
#include "cli/analysis/WorkGate.h"

#include "llvm/Support/Error.h"

namespace dwell {

struct Gate {
  /// Its option, without dashes.
  llvm::StringRef Name;
  Metric Limited;
  double Percent;
  /// For work, the globs of the functions whose calls are limited too.
  std::vector<std::string> Each{};
};

/// A function, or the total, that grew by more than a gate allows.
struct Offender {
  const Change *Where;
  /// This is CPU time where the waits of idle threads hide growth in wall time.
  Metric Grown;
  /// The part of its growth that came from its callers or callees, and that was
  /// not held against it.
  double Moved = 0;
};

struct Verdict : Gate {
  bool hasOffenders() const {
    return !Offenders.empty() || !OfWork.Offenders.empty();
  }
  bool hasPassed() const { return !hasOffenders() && !LacksEvidence; }

  /// The functions come first, the worst of them first.
  std::vector<Offender> Offenders{};
  /// The gate on work has this in the place of Offenders.
  WorkFindings OfWork{};
  /// The new side may not have done all its work.
  bool LacksEvidence = false;
  /// The noise leaves open whether a time exceeds the limit.
  bool IsUndecided = false;
};

/// It is an error if a side lacks the figures that \p G limits.
llvm::Expected<Verdict> judge(const Gate &G, const Comparison &C,
                              const PairedPaths &Paths, bool LacksEvidence);

} // namespace dwell

#endif
