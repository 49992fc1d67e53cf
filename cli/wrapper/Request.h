// A wrapper's command line, split into dwell's part and clang's.

#ifndef DWELL_CLI_WRAPPER_REQUEST_H
#define DWELL_CLI_WRAPPER_REQUEST_H

#include "cli/wrapper/Toolchain.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace dwell {

struct Request {
  /// The user's arguments for clang, with response files expanded.
  Flags ClangArguments;
  /// dwell's options as the plugin spells them: -dwell-NAME[=VALUE].
  Flags PluginOptions;
  /// The files named by --dwell-list, as given.
  std::vector<std::string> ListFiles;
  /// Empty for the prefix's own runtime.
  std::string RuntimeFolder;
  bool LinksHeapRecorder = false;
  /// The value of -o; "-" without one.
  std::string Output = "-";

  /// Whether clang itself is given one of \p Names. The values of options
  /// that pass words on to other tools, such as -Xlinker -E, do not count.
  bool has(llvm::ArrayRef<llvm::StringRef> Names) const;

  /// Returns false if it was there already.
  bool addPluginOption(const std::string &Option);
};

/// \p Arguments start with the program's name, as main's do.
llvm::Expected<Request> parseRequest(llvm::ArrayRef<const char *> Arguments);

void printOptionHelp(llvm::raw_ostream &Out);

} // namespace dwell

#endif // DWELL_CLI_WRAPPER_REQUEST_H
