// Moves what a track has by place in the code, which is samples and the work of
// lines, from its rows to the contexts of a profile.

#ifndef DWELL_CLI_ANALYSIS_CONTEXTPLACES_H
#define DWELL_CLI_ANALYSIS_CONTEXTPLACES_H

#include "cli/model/Profile.h"
#include "cli/model/Recording.h"

namespace dwell {

/// Returns a sample of a track as one of a profile. It is its callee's if that
/// was running without being current.
Sample inContexts(Sample OfRows, llvm::ArrayRef<uint32_t> ContextOfRow);

/// These two set the lists of \p P, sorted. Its contexts must be complete.
void addSamples(llvm::ArrayRef<Sample> OfRows,
                llvm::ArrayRef<uint32_t> ContextOfRow, bool WithCalls,
                Profile &P);
void addWorkByLine(llvm::ArrayRef<LineWork> OfRows,
                   llvm::ArrayRef<uint32_t> ContextOfRow, Profile &P);

} // namespace dwell

#endif
