// Gives rows their figures, and functions the time that they spent without
// being current.
//
// On a brief path, and just outside its probes, a function's time goes to its
// caller's row. That of counted functions goes to (unknown path), and so does
// that of the externals which they call. The samples that were taken in such a
// row say how much is whose.

#ifndef DWELL_CLI_ANALYSIS_BRIEFTIME_H
#define DWELL_CLI_ANALYSIS_BRIEFTIME_H

#include "cli/model/Recording.h"
#include "rt/abi/Proportion.h"

namespace dwell {

class BriefTime {
public:
  /// The \p Samples name positions in \p Rows, which must outlive this object
  /// and have the \p Columns.
  BriefTime(llvm::ArrayRef<Row> Rows, llvm::ArrayRef<Sample> Samples,
            ColumnSet Columns);

  /// Returns row \p Index, with that time moved from callers to callees.
  ColumnValues valuesOf(uint32_t Index) const;

  /// Returns the figures of row \p Index, without those of the rows below it.
  /// \p IsRaw leaves probe cost in.
  Figures figuresOf(uint32_t Index, bool IsRaw) const;

private:
  struct Decided {
    uint64_t GainedNs = 0, GainedBy = 0, LostNs = 0;
    /// All samples that were taken while the row was current.
    uint64_t Samples = 0, BlockingWeight = 0;
    SampledTime Time;
    /// A loss wraps around here, and back again when it is added.
    ColumnValues Change;
  };

  /// \p Sum is that of like samples, which name a callee.
  void move(const Sample &Sum);

  llvm::ArrayRef<Row> Source;
  std::bitset<metric::NumMetrics> IsPresent;
  bool HasCpu;
  llvm::DenseMap<uint32_t, Decided> ByRow;
};

/// Whether a row of a function with a brief path may lack much of its time.
bool mayLackBriefTime(const Figures &Own, bool HasSamples);

} // namespace dwell

#endif
