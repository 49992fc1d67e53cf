// What the processes of `dwell run` tell it: dumps that they may not write
// themselves, as after they have given up root, and why a dump is missing.

#ifndef DWELL_CLI_LIVE_RUNINBOX_H
#define DWELL_CLI_LIVE_RUNINBOX_H

#include "cli/live/Inbox.h"
#include "cli/model/Process.h"

#include "llvm/Support/raw_ostream.h"

#include <set>

namespace dwell {

struct RunNews {
  /// The dumps that were put in place for their processes.
  std::vector<std::string> Delivered;
  std::set<std::string> Warnings;
  std::vector<UnsavedProcess> Unsaved;
  bool HasSaved = false;
  bool HadPrivileged = false;
};

class RunInbox {
public:
  /// \p Pattern is an absolute value of DWELL_OUT, and \p Standard is where
  /// /dev/stdout leads. If no folder will take an inbox, nothing is learnt.
  RunInbox(std::string Pattern, llvm::raw_ostream &Standard);

  /// The value for abi::InboxVariable.
  std::string address() const { return Box ? Box->address() : ""; }

  /// Puts the dumps that have come in their places.
  void deliver();
  /// Does so for the last time, and removes the inbox. A process that goes on
  /// then uses its spare folder.
  RunNews finish();

private:
  void deliver(const std::string &File, const Process &Writer);
  llvm::Error copy(const std::string &File, const Process &Writer,
                   llvm::StringRef ToPattern, std::string &Path);

  std::string Pattern;
  llvm::raw_ostream &Standard;
  std::unique_ptr<Inbox> Box;
  RunNews News;
};

} // namespace dwell

#endif
