// The table cells for amounts, shares and functions' names, which all views
// share.

#ifndef DWELL_CLI_VIEW_CELLS_H
#define DWELL_CLI_VIEW_CELLS_H

#include "cli/analysis/Series.h"
#include "cli/model/Profile.h"
#include "cli/view/Table.h"

namespace dwell {

Cell timeCell(double Ns, bool IsRough = false);
/// An amount of \p M in its unit. Only a thread's own time is marked as rough.
Cell amountCell(Metric M, double Amount, bool IsRough = false);
Cell selfCell(const Profile &P, const Figures &F, Metric M);
Cell inclusiveCell(const Profile &P, const Figures &F, Metric M);
/// The mean for one call: inclusive, if \p M has that form. It is empty if
/// there were no calls.
Cell perCallCell(const Profile &P, const Figures &F, Metric M);
/// The calls in \p F to \p Callee. It is empty for an inside row, whose calls
/// are not counted, and where calls rank and so have a column already.
Cell callsCell(const Profile &P, const Figures &F, const Function &Callee);
Cell countCell(uint64_t Count);
Cell percentCell(double Percent);
/// Gives \p Size the sign of \p Difference, and a colour unless \p Direction is
/// Same.
Cell signedCell(Cell Size, double Difference, Trend Direction);
/// Such a cell for the change in percent. It is empty if \p Old is 0.
Cell relativeChangeCell(double Old, double New, Trend Direction);
Cell barCell(double Percent, bool IsExternal = false);

inline constexpr Column BarColumn{"", Column::Words, 48};

/// The title of the self column, which names the metric unless it is wall time.
llvm::StringRef selfTitle(const Profile &P);

/// The columns for the metrics that do not rank, such as CPU time and waiting.
class OtherMetrics {
public:
  enum Form : uint8_t { Self, Inclusive };

  /// The columns go before the one at index \p At.
  OtherMetrics(const Profile &P, Form Shown, size_t At);

  void omit(Metric Unwanted);

  std::vector<Column> addTo(std::vector<Column> Columns) const;
  Cells addTo(Cells Row, const Figures &F) const;

private:
  const Profile &P;
  MetricList Metrics;
  Form Shown;
  size_t At;
};

/// Returns a cell with the name and location of each of \p Functions.
Cells nameCells(llvm::ArrayRef<const Function *> Functions);

/// The same, for the functions of \p P at \p Indexes, which may repeat.
class NameCells {
public:
  NameCells(const Profile &P, std::vector<uint32_t> Indexes);
  const Cell &operator[](uint32_t FunctionIndex) const;

private:
  std::vector<uint32_t> Sorted;
  Cells Names;
};

} // namespace dwell

#endif
