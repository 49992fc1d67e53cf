// Divides the inclusive time of profiled functions among the calls to them.
//
// What a function took below one caller is divided in proportion to the call
// samples between the two: its CPU time by those that found it running, and the
// time in which it was blocked by the others. So the calling lines add up to
// the measured figure. The tree does not keep a recursive call apart, so its
// samples are scaled as all those of its callee are.

#ifndef DWELL_CLI_ANALYSIS_CALLSHARES_H
#define DWELL_CLI_ANALYSIS_CALLSHARES_H

#include "cli/analysis/PathRules.h"

namespace dwell {

/// Returns the inclusive figures that each of Profile::CallSamples stands for,
/// without the contexts that are \p Decided against. The contexts' inclusive
/// amounts must not have been summed yet.
std::vector<Figures> sharesOfCalls(const Profile &P, Fates &Decided);

} // namespace dwell

#endif
