// What the processes of `dwell run` tell it: dumps that they may not write
// themselves, as after they have given up root, the dumps of plain processes,
// and why a dump is missing.

#ifndef DWELL_CLI_LIVE_RUNINBOX_H
#define DWELL_CLI_LIVE_RUNINBOX_H

#include "cli/live/Inbox.h"
#include "cli/model/Process.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/raw_ostream.h"

#include <set>

namespace dwell {

/// Its file lasts as long as the inbox.
struct HandedDump {
  std::string File;
  Process Writer;
};

struct RunNews {
  /// The latest dump of each plain process. None of them is in place yet.
  std::vector<HandedDump> Plain;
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

  /// The folder that exists for as long as the run lasts, or nothing.
  std::string folder() const { return Box ? Box->folder() : ""; }

  /// Puts the dumps of profiled processes that have come in their places.
  void deliver();
  /// Does so for the last time. A process that goes on then uses its spare
  /// folder.
  RunNews finish();

  using Writer = llvm::function_ref<llvm::Error(llvm::raw_ostream &)>;
  /// Has \p Write fill the file in which \p Dump belongs, or else one in the
  /// spare folder, and returns its path. A failure adds a warning to \p Told.
  std::optional<std::string> put(const HandedDump &Dump, Writer Write,
                                 RunNews &Told);
  /// The same, with the dump as it is.
  std::optional<std::string> copy(const HandedDump &Dump, RunNews &Told);

private:
  void accept(HandedDump Dump);
  llvm::Error putAt(llvm::StringRef ToPattern, const HandedDump &Dump,
                    Writer Write, std::string &Path);

  std::string Pattern;
  llvm::raw_ostream &Standard;
  std::unique_ptr<Inbox> Box;
  RunNews News;
  /// By the process's id and the time at which it started.
  std::map<std::pair<uint64_t, uint64_t>, HandedDump> Plain;
};

} // namespace dwell

#endif
