// One slow call beside a typical one.

#ifndef DWELL_CLI_VIEW_SLOWCALLVIEW_H
#define DWELL_CLI_VIEW_SLOWCALLVIEW_H

#include "cli/model/Profile.h"
#include "cli/support/Terminal.h"

#include "llvm/ADT/ArrayRef.h"

namespace dwell {

/// What the calls that were printed need explained.
struct SlowCallNotes {
  bool HasRough = false, HasUnseen = false, HasLockWait = false;
};

/// Returns a text such as `300 times the median`, or nothing if \p Ns is not
/// well above it.
std::string comparedWithMedian(uint64_t Ns, const Timing &Own);

/// Prints the difference from a typical call, when and where \p Call ran, and
/// the paths that matter. \p Labels has a label for each function.
void printSlowCall(const Terminal &T, const Profile &P,
                   llvm::ArrayRef<std::string> Labels, const Timing &Own,
                   const SlowCall &Call, SlowCallNotes &Remarks);

} // namespace dwell

#endif
