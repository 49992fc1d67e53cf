// Short names for functions, for use in tables and frames.

#ifndef DWELL_CLI_ANALYSIS_LABELS_H
#define DWELL_CLI_ANALYSIS_LABELS_H

#include "cli/model/Profile.h"

#include "llvm/ADT/ArrayRef.h"

namespace dwell {

/// A short name for each of \p Functions. Overloads and instantiations keep as
/// much as tells them apart. Equal labels remain for functions of one name,
/// which only their places tell apart.
std::vector<std::string> labelsOf(llvm::ArrayRef<const Function *> Functions);

/// The same for all functions, by index.
std::vector<std::string> labelsOf(const Profile &P);

/// Adds `(deleting)` or `(base)` to those of \p Labels that belong to variants
/// of one constructor or destructor, and would otherwise be equal.
void markVariants(llvm::ArrayRef<const Function *> Functions,
                  std::vector<std::string> &Labels);

/// Returns the locationOf each function. Where two of one kind would have the
/// same label and location, it adds their modules, their paths or a number.
std::vector<std::string> placesOf(llvm::ArrayRef<const Function *> Functions,
                                  llvm::ArrayRef<std::string> Labels);

/// Returns a location such as `parser.cpp:88`, or an empty string if it is
/// unknown.
std::string locationOf(const Function &F);

/// Returns `[libc.so.6]` for a library function, or nothing if its name already
/// says which module it is in.
std::string moduleNoteOf(const Function &F);

} // namespace dwell

#endif
