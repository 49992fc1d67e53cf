// The spread of a timed function or phase, as a small histogram.

#ifndef DWELL_CLI_VIEW_SPREADVIEW_H
#define DWELL_CLI_VIEW_SPREADVIEW_H

#include "cli/model/Spread.h"
#include "cli/support/Terminal.h"

#include <string>

namespace dwell {

/// Returns a text such as `300 calls  min 501 µs  median 508 µs  p99 540 µs
/// max 151 ms`.
std::string summaryOf(const Spread &Durations);

/// Prints a few rows for the ranges of durations that hold calls. It prints
/// nothing if one row would hold them all.
void printHistogram(const Terminal &T, const Spread &Durations);

} // namespace dwell

#endif
