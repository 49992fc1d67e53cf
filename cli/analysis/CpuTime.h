// What a profile says about CPU time, waiting and samples as a whole.

#ifndef DWELL_CLI_ANALYSIS_CPUTIME_H
#define DWELL_CLI_ANALYSIS_CPUTIME_H

#include "cli/analysis/Wording.h"
#include "cli/model/Profile.h"

namespace dwell {

inline bool isPartOfWallTime(Metric M) {
  return M == metric::Cpu || M == metric::Wait || M == metric::NoCore;
}

bool hasCpuTime(const Profile &P);

/// Whether several threads spent most of their time waiting, so that their
/// waits would hide the work in a ranking by wall time.
bool severalThreadsWaited(const Profile &P);

/// Whether \p P ranks by CPU time and so leaves out such waits, which a view
/// then lists apart.
bool ranksPastWaits(const Profile &P);

bool isShortRun(const Profile &P);

/// Whether \p Amount of \p M is rough because the run was short. A long wait is
/// not, since all of the run's CPU time would change it little.
bool isRoughInShortRun(const Profile &P, Metric M, int64_t Amount);

/// Says why some of the processes took no samples. It is empty if all did.
std::string whyNoSamples(const Profile &P);

/// Returns a sentence for a run that took no samples, or too few. If the user
/// turned them off, or the dump is older than they are, that is said only where
/// the output \p NeedsSamples.
std::vector<std::string> notesOnMissingSamples(const Profile &P,
                                               bool NeedsSamples);

/// Returns those sentences, one for a run that was short, and where the output
/// \p NeedsSamples, one for stacks that were cut short.
std::vector<std::string> notesOnSamples(const Profile &P, bool NeedsSamples);

} // namespace dwell

#endif
