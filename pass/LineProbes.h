// A probe wherever control comes to another source line. They go in before
// optimisation, so hits are the source's own.

#ifndef DWELL_PASS_LINEPROBES_H
#define DWELL_PASS_LINEPROBES_H

#include "pass/SourceLines.h"

namespace dwell {

/// Wraps the body as well.
void wrapBodyAndLines(llvm::Function &F, SiteTable &Sites, SourceFiles &Files,
                      bool WholeLoops);

} // namespace dwell

#endif
