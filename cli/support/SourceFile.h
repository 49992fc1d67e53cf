// The source that a dump's lines refer to. All reading of source goes through
// here, because a dump may be out of date, and may name any file.

#ifndef DWELL_CLI_SUPPORT_SOURCEFILE_H
#define DWELL_CLI_SUPPORT_SOURCEFILE_H

#include "cli/model/SourceDigests.h"

#include "llvm/ADT/StringRef.h"

#include <vector>

namespace dwell {

/// From where a file that has no digest may be read.
enum class Unchecked : bool { OnlyUnderRoot, Anywhere };

struct SourceFile {
  /// The path at which a file was found, or empty.
  std::string Path;
  /// Line N is at index N - 1, in valid UTF-8 and without its line end.
  std::vector<std::string> Lines;
  /// Says why there is no text, or that it is unchecked. It follows the file's
  /// name in a sentence, and is empty if all is well.
  std::string Problem;
};

/// Gives the text of \p File only if that is what was \p Compiled. If \p Root
/// is given, it first looks under that folder, dropping the path's leading
/// folders one at a time. Only regular files of up to 64 MiB are read.
SourceFile loadSource(llvm::StringRef File, const Digests &Compiled,
                      llvm::StringRef Root, Unchecked Allowed);

/// Returns the digest that \p File has now, or nothing if loadSource would not
/// read it.
std::string digestOfSource(llvm::StringRef File);

} // namespace dwell

#endif
