// The instructions at which each function's samples fell, and the calls that
// they found it making.

#ifndef DWELL_CLI_ANALYSIS_SAMPLEDCODE_H
#define DWELL_CLI_ANALYSIS_SAMPLEDCODE_H

#include "cli/model/Profile.h"

#include <map>

namespace dwell {

struct SampledInstruction {
  /// Its part of the self CPU time of contexts.
  Figures Time;
  /// The part of that in which the kernel ran.
  uint64_t KernelNs = 0;
};

/// The machine code that one profiled or library function has in one module.
struct SampledCode {
  uint32_t Function = NoIndex;
  /// An index into the modules of Profile::Places.
  uint32_t Module = NoIndex;
  uint64_t CpuNs = 0;
  /// By address.
  std::map<uint64_t, SampledInstruction> Instructions;
  /// The inclusive CPU time of its calls, by the address of their last byte. A
  /// wait is left out, since it is found at the probe after its call.
  std::map<uint64_t, Figures> Calls;
  /// The function itself, and those that samples found inlined into it.
  std::vector<uint32_t> Functions;
};

/// The costliest comes first. Code that lies in no module is left out.
std::vector<SampledCode> sampledCodeOf(const Profile &P);

} // namespace dwell

#endif
