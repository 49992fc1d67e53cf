// What both the terminal and the page of `dwell growth` say.

#ifndef DWELL_CLI_ANALYSIS_GROWTHWORDS_H
#define DWELL_CLI_ANALYSIS_GROWTHWORDS_H

#include "cli/analysis/Growth.h"

namespace dwell {

/// Such as `4,000` or `2.5`.
std::string formatSize(double Size);
/// Such as `2.01`, or `?` without a curve.
std::string formatExponent(const FunctionGrowth &F);
/// Such as `app.cpp:18`, or an empty string.
std::string locationOf(const FunctionGrowth &F);

/// Returns an empty string unless the largest run has nothing to judge.
std::string whyNothingToJudge(const Growth &G);

/// Short phrases, such as `4 sizes from 500 to 4,000`.
std::vector<std::string> summaryOf(const Growth &G);
std::vector<std::string> warningsOf(const Growth &G);
/// What each choice did to the largest run.
std::vector<std::string> choicesOf(const Growth &G);

/// Sentences that say how many suspects there are.
std::string findingOf(const Growth &G);
/// Sentences on the share of the suspect \p F, now and at larger sizes.
std::string outlookOf(const Growth &G, const FunctionGrowth &F);
/// Such as `--fail-above 1.5 passed`. It is empty unless \p G is a gate.
std::string verdictOf(const Growth &G);
/// Sentences on what was not judged.
std::vector<std::string> notesOf(const Growth &G);

} // namespace dwell

#endif
