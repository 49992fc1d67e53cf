// The parts of a track's rows, samples and work that lie in each path of
// phases. The track itself holds the sums, so only --phase has to look here.
// What no share holds lies outside all phases.

#ifndef DWELL_CLI_MODEL_PHASESHARES_H
#define DWELL_CLI_MODEL_PHASESHARES_H

#include "cli/model/LineWork.h"
#include "cli/model/Metric.h"
#include "cli/model/PhasePaths.h"
#include "cli/model/Places.h"

namespace dwell {

/// Returns \p S with the rows that \p MovedRows holds for its old ones.
inline Sample withRowsMoved(Sample S, llvm::ArrayRef<uint32_t> MovedRows) {
  S.Context = MovedRows[S.Context];
  if (S.Callee != NoIndex)
    S.Callee = MovedRows[S.Callee];
  return S;
}

struct PhaseShares {
  void add(const Sample &New, uint32_t Path) {
    Rows.try_emplace({New.Context, Path});
    Samples[Path].add(New);
  }

  void add(const LineWork &New, uint32_t Path) {
    Rows.try_emplace({New.Context, Path});
    WorkByLine[Path].add(New);
  }

  /// \p MovedRows holds the index here of each row of \p Other.
  void add(const PhaseShares &Other, llvm::ArrayRef<uint32_t> MovedRows) {
    for (const auto &[Key, Values] : Other.Rows)
      Rows[{MovedRows[Key.first], Key.second}] += Values;
    for (const auto &[Path, Sums] : Other.Samples)
      for (const Sample &Each : Sums.all())
        add(withRowsMoved(Each, MovedRows), Path);
    for (const auto &[Path, Sums] : Other.WorkByLine)
      WorkByLine[Path].add(Sums.all(), MovedRows);
    AreMissing |= Other.AreMissing;
  }

  /// The key is a row, and an index in PhasePaths or UnknownPath. The row of
  /// each sample and of all work has an entry.
  std::map<std::pair<uint32_t, uint32_t>, ColumnValues> Rows;
  /// The key of these two is the path.
  std::map<uint32_t, SampleSums> Samples;
  std::map<uint32_t, LineWorkSums> WorkByLine;
  /// The thread had phases, and its dump is older than the `phase` column.
  bool AreMissing = false;
};

} // namespace dwell

#endif
