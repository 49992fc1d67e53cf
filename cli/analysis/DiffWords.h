// The sentences of a diff, which are the same in all its formats.

#ifndef DWELL_CLI_ANALYSIS_DIFFWORDS_H
#define DWELL_CLI_ANALYSIS_DIFFWORDS_H

#include "cli/analysis/DiffResult.h"

namespace dwell {

/// Such as `+54.3%` or `×250`. \p Old must be above 0.
std::string formatRatio(double Old, double New);

/// Such as `CPU time` or `allocations`.
std::string nounFor(Metric M);

/// Returns a few words on a marked change, such as `called more often`. \p M
/// is the ranking metric.
std::string reasonFor(const Change &C, Metric M);

/// Returns the sentence that a diff starts with. If there is a path to the
/// cause, it ends with a colon, and that path is to follow.
std::string leadOf(const DiffResult &Result);

/// Such as `--fail-calls 5 passed.` It ends with a colon if offenders are to
/// follow.
std::string headingOf(const Verdict &Found);

/// Says why the noise leaves a gate open. It is empty unless it does.
std::string doubtOf(const Verdict &Found, const Comparison &C);

/// Says what the gate on work judged and what it left out. These hold no text
/// of the user's.
std::vector<std::string> notesOf(const Verdict &Found);

/// Such as `did not change by more than the noise`.
std::string didNotChange(const Comparison &C);

/// Such as `app.cpp:22`.
std::string locationOf(const GrownLine &At);

/// Such as `parse › lex in app`. For a call it is only the last two words. The
/// program is left out unless a side has several.
std::string nameOf(const WorkOffender &Each, const Comparison &C);

/// Stands for the name of an offender that is no function.
llvm::StringRef nameOfTotal(const Offender &Total, const Verdict &Found);

/// Says how much of an offender's growth only moved to it, if any did.
std::string noteOnMove(const Offender &Each);

/// What the choices in force left out of each side.
std::vector<std::string> choicesInWords(const Comparison &C);

/// How the figures were made. These hold no text of the user's.
std::vector<std::string> notesOf(const DiffResult &Result);

/// Says how the sides differ in what they measured.
std::vector<std::string> warningsOfBoth(const Comparison &C);

/// Gives those, and at most \p Most of each side's own warnings, or all for 0.
std::vector<std::string> warningsOf(const DiffResult &Result, size_t Most);

} // namespace dwell

#endif
