#ifndef DWELL_CLI_SUPPORT_FAILURE_H
#define DWELL_CLI_SUPPORT_FAILURE_H

#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

namespace dwell {

/// An error for the user. It is printed after `dwell: `, with status 2.
inline llvm::Error failure(const llvm::Twine &Message) {
  return llvm::make_error<llvm::StringError>(Message,
                                             llvm::inconvertibleErrorCode());
}

} // namespace dwell

#endif
