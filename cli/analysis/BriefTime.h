// Gives functions the time that they spent without being current.
//
// On a brief path, and just outside its probes, a function's time goes to its
// caller's row. The samples that were taken in that row say how much.

#ifndef DWELL_CLI_ANALYSIS_BRIEFTIME_H
#define DWELL_CLI_ANALYSIS_BRIEFTIME_H

#include "cli/model/Recording.h"
#include "rt/abi/Proportion.h"

namespace dwell {

class BriefTime {
public:
  /// \p HasCpu says whether the rows have a column for CPU time.
  BriefTime(const Track &T, bool HasCpu);

  /// The track's rows, with that time moved from callers to callees.
  const std::vector<Row> &rows() const {
    return Adjusted.empty() ? Source.rows() : Adjusted;
  }

  /// Notes in \p Own, the figures of row \p Index, what samples decided.
  void addEvidence(uint32_t Index, Figures &Own) const;

private:
  struct Decided {
    uint64_t GainedNs = 0, GainedBy = 0, LostNs = 0;
    /// All samples that were taken while the row was current.
    uint64_t Samples = 0, SampledNs = 0;
  };

  const Track &Source;
  std::vector<Row> Adjusted;
  llvm::DenseMap<uint32_t, Decided> ByRow;
};

/// Whether a row of a function with a brief path may lack much of its time.
bool mayLackBriefTime(const Figures &Own, bool HasSamples);

} // namespace dwell

#endif
