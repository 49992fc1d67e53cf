// Uses a profile's samples and work by line to divide its contexts' self
// amounts among source lines and inside rows.

#ifndef DWELL_CLI_ANALYSIS_INSIDE_H
#define DWELL_CLI_ANALYSIS_INSIDE_H

#include "cli/analysis/PathRules.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace dwell {

/// Returns the part of its context's self CPU time that each of \p Samples
/// stands for. Those in the probes have none. \p P has their contexts.
std::vector<uint64_t>
sharesOfSamples(const Profile &P, llvm::ArrayRef<Sample> Samples,
                llvm::function_ref<bool(const Sample &)> IsInProbes,
                llvm::function_ref<uint64_t(uint32_t)> CpuOfContext);

/// Returns the figures of \p Ns of CPU time that rest on \p Count samples.
Figures sampledFigures(bool HasCpu, uint64_t Ns, uint64_t Count);

/// Fills in the sampled lines, sampled calls and inside shares of \p P, and
/// takes out the samples and work that are \p Decided against. If the profile
/// shows inside rows, it also moves CPU time and work from each context to such
/// rows below it. The contexts' inclusive amounts must not have been summed
/// yet.
void divideContexts(Profile &P, Fates &Decided);

} // namespace dwell

#endif
