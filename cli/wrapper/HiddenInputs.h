// The plugin and the list files shape an object, yet no #include names them.
// Build tools and compiler caches learn of them in the two places where they
// look for a compilation's inputs.

#ifndef DWELL_CLI_WRAPPER_HIDDENINPUTS_H
#define DWELL_CLI_WRAPPER_HIDDENINPUTS_H

#include "cli/wrapper/Request.h"

namespace dwell {

class HiddenInputs {
public:
  HiddenInputs(const Toolchain &Tools, const Request &Asked);

  /// Flags that put them in the dependency file, if clang writes one.
  Flags dependencyFlags() const;

  /// Adds line markers near the top of preprocessed \p Source: their paths,
  /// which ccache then watches like headers, and a digest of their contents,
  /// for caches that hash the text. Output without markers stays as it is.
  std::string withMarkers(llvm::StringRef Source) const;

private:
  /// As the user gave them: a relative path is another file in another folder.
  std::vector<std::string> Paths;
};

} // namespace dwell

#endif // DWELL_CLI_WRAPPER_HIDDENINPUTS_H
