// Adds a probe wherever control comes to another source line. These probes go
// in before optimisation, so hits do not depend on the optimisation level.

#ifndef DWELL_PASS_PROBES_LINEPROBES_H
#define DWELL_PASS_PROBES_LINEPROBES_H

#include "pass/probes/SiteTable.h"

namespace dwell {

/// Adds the line probes of \p F, and the probes of wrapBody.
void wrapBodyAndLines(llvm::Function &F, SiteTable &Sites, bool WholeLoops);

} // namespace dwell

#endif
