// Writes output files so that a failure never leaves a partial one.

#ifndef DWELL_CLI_SUPPORT_OUTPUTFILE_H
#define DWELL_CLI_SUPPORT_OUTPUTFILE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

#include <string>

namespace dwell {

/// Fails if \p Path is one of \p Inputs, under any name.
llvm::Error checkNotAnInput(llvm::StringRef Path,
                            llvm::ArrayRef<std::string> Inputs);

/// Whether an output to \p Path would take the place of a file.
bool wouldReplace(llvm::StringRef Path);

/// Has \p Write fill a temporary file, which becomes \p Path only if all went
/// well. It refuses a path that is one of \p Inputs, or that is or leads
/// through another user's link or file in a shared folder. A file keeps its
/// owner and mode. A pipe or device is written through, and `-` means
/// \p Standard.
llvm::Error
writeOutput(llvm::StringRef Path, llvm::ArrayRef<std::string> Inputs,
            llvm::raw_ostream &Standard,
            llvm::function_ref<llvm::Error(llvm::raw_ostream &)> Write);

/// The same for a dump that takes the place of the dumps \p Sources, and has no
/// right that one of them lacks. Missing folders are made, and a file at \p
/// Path is replaced whoever owns it.
llvm::Error
writeDumpOf(llvm::ArrayRef<std::string> Sources, llvm::StringRef Path,
            llvm::raw_ostream &Standard,
            llvm::function_ref<llvm::Error(llvm::raw_ostream &)> Write);

} // namespace dwell

#endif
