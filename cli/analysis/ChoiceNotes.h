// What is said of the choices that are in force.

#ifndef DWELL_CLI_ANALYSIS_CHOICENOTES_H
#define DWELL_CLI_ANALYSIS_CHOICENOTES_H

#include "cli/model/Choice.h"

#include "llvm/Support/Error.h"

namespace dwell {

/// Returns a sentence such as `--thread worker left out 93.2 ms (61.0%) and 7
/// calls.`, whose first amount is of \p M.
std::string describe(const Choice &C, Metric M);

/// Adds to \p Sum what the same choices did to one more profile. A value stays
/// a miss only if it is one in both.
void addChoices(ChoiceList &Sum, const ChoiceList &More);

/// Fails with the message of the first value that matched nothing.
llvm::Error checkChoices(const ChoiceList &InForce);

} // namespace dwell

#endif
