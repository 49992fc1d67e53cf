// Where samples found one context calling another that is no inside row.

#ifndef DWELL_CLI_ANALYSIS_CALLPLACES_H
#define DWELL_CLI_ANALYSIS_CALLPLACES_H

#include "cli/analysis/SampleStacks.h"

namespace dwell {

struct CallPlace {
  /// These are contexts. For a recursive call, Callee is the one in which its
  /// function is first on the stack, and so no child of Caller.
  uint32_t Caller = NoIndex;
  uint32_t Callee = NoIndex;
  /// The place in the caller's own source, or null if that is unknown.
  const SourceFrame *Own = nullptr;
  /// The same, or the innermost place in the user's code that is inlined there.
  const SourceFrame *Nearest = nullptr;
  /// Only inclusive figures count.
  Figures Time;
};

/// Returns the inclusive figures of each of Profile::CallSamples, as lines have
/// them. The profile's samples must have been divided.
std::vector<Figures> timesOfCallSamples(const Profile &P);

/// Returns at least one entry for each call sample between two contexts. They
/// refer to \p P.
std::vector<CallPlace> callPlacesOf(const Profile &P);

} // namespace dwell

#endif
