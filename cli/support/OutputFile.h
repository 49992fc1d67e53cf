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
/// well. It refuses a path that is one of \p Inputs. A pipe or device is
/// written through, and `-` means \p Standard.
llvm::Error
writeOutput(llvm::StringRef Path, llvm::ArrayRef<std::string> Inputs,
            llvm::raw_ostream &Standard,
            llvm::function_ref<llvm::Error(llvm::raw_ostream &)> Write);

} // namespace dwell

#endif
