// Finds the functions whose symbols changed between the sides of a diff.

#ifndef DWELL_CLI_ANALYSIS_RENAMES_H
#define DWELL_CLI_ANALYSIS_RENAMES_H

#include "cli/analysis/Runs.h"

namespace dwell {

using EntryList = llvm::SmallVector<const Runs::Entry *, 1>;

struct FunctionPair {
  const Runs::Entry *Old, *New;
};

struct Unpaired {
  EntryList Old, New;
};

/// Returns the name of \p F without the numbers that the compiler gives to
/// lambdas, unnamed types, initialisers and OpenMP's constructs. Those change
/// when another is added before them.
std::string nameWithoutNumbers(const Function &F);

/// Moves those of \p Left that are one function under two symbols to \p Pairs,
/// which holds the functions that kept their symbols.
void pairRenamed(const Runs &Old, const Runs &New, Unpaired &Left,
                 std::vector<FunctionPair> &Pairs);

} // namespace dwell

#endif
