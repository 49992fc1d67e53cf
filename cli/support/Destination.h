// Where a path leads, once its symbolic links are followed as far as
// rt/abi/FileRules.h allows.

#ifndef DWELL_CLI_SUPPORT_DESTINATION_H
#define DWELL_CLI_SUPPORT_DESTINATION_H

#include "llvm/Support/Error.h"

#include <filesystem>
#include <optional>
#include <sys/stat.h>

namespace dwell {

struct Destination {
  /// For a process's dump, missing folders are made. The process may have fewer
  /// rights than this one, so its link at the end is foreign in any folder.
  enum Purpose : bool { ForUser, ForProcess };

  std::filesystem::path Path;
  /// It is empty if nothing has that name yet.
  std::optional<struct stat> Status;
  /// Whether it is another user's, in a folder that all users share.
  bool IsForeign = false;

  /// A foreign link is not followed. It is the result if it ends \p Wanted, and
  /// otherwise an error. An error's text is only its cause.
  static llvm::Expected<Destination> find(llvm::StringRef Wanted,
                                          Purpose Use = ForUser);

  std::filesystem::path folder() const { return Path.parent_path() / "."; }
  /// A pipe, a device, or an open descriptor such as /dev/stdout.
  bool isStream() const { return Status && !S_ISREG(Status->st_mode); }
};

} // namespace dwell

#endif
