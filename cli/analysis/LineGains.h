// Finds the source lines whose work grew between two builds. A line's number
// says little, since code may have been inserted above it. But work is exact,
// so a line that was not changed is known by its amount.

#ifndef DWELL_CLI_ANALYSIS_LINEGAINS_H
#define DWELL_CLI_ANALYSIS_LINEGAINS_H

#include "llvm/ADT/ArrayRef.h"

#include <string>
#include <vector>

namespace dwell {

struct CodeLine {
  /// The function in whose source it stands.
  std::string Symbol;
  std::string File;
  uint32_t Line = 0;
};

struct LineAmount {
  const CodeLine *At;
  double Work;
};

/// Returns by how much the work of each of \p New exceeds that of its
/// counterpart in \p Old. No line may be in a list twice.
std::vector<double> gainsOfLines(llvm::ArrayRef<LineAmount> Old,
                                 llvm::ArrayRef<LineAmount> New);

} // namespace dwell

#endif
