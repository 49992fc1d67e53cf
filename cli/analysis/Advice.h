// What to do when the probes are a large part of a run.

#ifndef DWELL_CLI_ANALYSIS_ADVICE_H
#define DWELL_CLI_ANALYSIS_ADVICE_H

#include "cli/model/Profile.h"

#include <optional>

namespace dwell {

struct Advice {
  struct Skip {
    uint32_t Function;
    /// The value for --dwell-skip. Among the functions that were called, it
    /// matches only this one and other instantiations of the same template.
    std::string Glob;
  };

  /// The probes' estimated share of all time.
  double ProbePercent = 0;
  /// The few functions with most calls, and their share of all probes. There
  /// are none if that would be too little to matter.
  std::vector<Skip> Skips;
  double SkippedPercent = 0;
  bool LinesDominate = false;
  bool ClockIsPrecise = false;
};

/// Returns nothing if the probes cost little.
std::optional<Advice> adviseOn(const Profile &P);

} // namespace dwell

#endif
