#ifndef DWELL_PASS_OPTIONS_H
#define DWELL_PASS_OPTIONS_H

#include "pass/Rules.h"

namespace dwell {

/// The -dwell- options, with the list files that they name.
llvm::Expected<Rules> rulesFromOptions();

} // namespace dwell

#endif
