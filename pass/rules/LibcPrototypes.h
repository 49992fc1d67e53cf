// The types of libc's functions. A program may have a function of its own with
// the name of one, and other types show that it does.

#ifndef DWELL_PASS_RULES_LIBCPROTOTYPES_H
#define DWELL_PASS_RULES_LIBCPROTOTYPES_H

namespace llvm {
class CallBase;
class Function;
} // namespace llvm

namespace dwell {

/// Whether the declared types could be those of the library function with the
/// name of \p F. That is so for a name whose types are not known.
bool fitsLibc(const llvm::Function &F);

/// The same for the types in a direct call, which are known even if the callee
/// has no prototype.
bool fitsLibc(const llvm::CallBase &Call);

} // namespace dwell

#endif
