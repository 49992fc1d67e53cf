// How every view spells a time, a share and a function.

#ifndef DWELL_CLI_VIEW_CELLS_H
#define DWELL_CLI_VIEW_CELLS_H

#include "cli/model/Profile.h"
#include "cli/view/Table.h"

namespace dwell {

Cell timeCell(double Ns, bool IsRough = false);
Cell selfCell(const Figures &F);
Cell inclusiveCell(const Figures &F);
/// Inclusive time for one call, or nothing without calls.
Cell perCallCell(const Figures &F);
Cell countCell(uint64_t Count);
Cell percentCell(double Percent);
Cell barCell(double Percent, bool IsExternal = false);

inline constexpr Column BarColumn{"", Column::Words, 48};

/// The last cell of a row for each of \p Functions.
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
