// The marks on a function. They are string attributes, so they follow it
// through cloning and into an LTO link, where options are not to be had.

#ifndef DWELL_PASS_MARKS_H
#define DWELL_PASS_MARKS_H

#include "llvm/IR/Function.h"

namespace dwell {

namespace mark {
inline constexpr char External[] = "dwell-external";
inline constexpr char Keep[] = "dwell-keep";
inline constexpr char Lines[] = "dwell-lines";
/// Its value is the reason, for the remark.
inline constexpr char Skip[] = "dwell-skip";
/// The rules have been applied to it.
inline constexpr char Selected[] = "dwell-selected";
/// Its body has StartCall and FinishCall.
inline constexpr char Wrapped[] = "dwell-wrapped";
/// A coroutine that had not been split when its file was compiled.
inline constexpr char Deferred[] = "dwell-deferred";
/// The pass has finished with it.
inline constexpr char Done[] = "dwell-done";
} // namespace mark

/// Turns the source's annotations into marks and removes them, because they
/// would keep unused bodies alive. Other tools' annotations stay.
void takeAnnotations(llvm::Module &M);

} // namespace dwell

#endif
