// Instructions with their samples, among the source lines that they came from.

#ifndef DWELL_CLI_VIEW_ASMVIEW_H
#define DWELL_CLI_VIEW_ASMVIEW_H

#include "cli/analysis/SampledCode.h"
#include "cli/symbols/Disassembly.h"
#include "cli/view/ListingChoice.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace dwell {

/// Returns the instructions around the sorted addresses in a module.
using ExcerptReader = llvm::function_ref<llvm::Expected<std::vector<Excerpt>>(
    const Module &, const std::vector<uint64_t> &)>;

/// Prints the \p Sampled code that holds a \p Chosen function. A module that
/// cannot be read gets a warning. If none can be, that is an error instead, and
/// nothing is printed.
llvm::Error printAsm(const Terminal &T, const Profile &P,
                     llvm::ArrayRef<SampledCode> Sampled,
                     const std::vector<bool> &Chosen,
                     const LinesOptions &Options, ExcerptReader Read);

} // namespace dwell

#endif
