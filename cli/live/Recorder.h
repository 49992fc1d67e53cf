// Follows a running process and its descendants, and gathers the dumps that
// bound a stretch of their work.

#ifndef DWELL_CLI_LIVE_RECORDER_H
#define DWELL_CLI_LIVE_RECORDER_H

#include "cli/live/Ledger.h"
#include "cli/live/Member.h"
#include "cli/live/OwnDumps.h"

namespace dwell {

class Recorder {
public:
  /// Starts the first stretch. It is an error if no process answers. \p Pid is
  /// as the user typed it.
  static llvm::Expected<std::unique_ptr<Recorder>> start(llvm::StringRef Pid);

  const LiveProcess &root() const { return Root; }
  /// These two describe the start.
  bool hasRootAnswered() const;
  size_t numAnswers() const;

  /// Looks for new processes, and returns how soon to call it again.
  std::chrono::nanoseconds poll();
  bool haveAllEnded() const { return Members.empty(); }

  /// These end the stretch. Its files last until the next call, or as long as
  /// the recorder.
  Stretch next() { return endStretch(abi::Request::Answer); }
  Stretch finish() { return endStretch(abi::Request::Finish); }

private:
  explicit Recorder(const LiveProcess &Root) : Root(Root), Kin(Root) {}

  llvm::Error open();
  Stretch endStretch(abi::Request::Action What);
  /// Returns false if it had to give up on a member.
  bool askAll(abi::Request::Action What);
  /// Returns whether any process has made progress with a dump.
  bool receive(bool CountsBirths);
  void enter(const std::string &File, Ledger::Source From);
  void addNewMembers();
  void dropEndedMembers();
  void noteTrouble(const Member &Each);

  LiveProcess Root;
  Family Kin;
  PostOffice Post;
  std::vector<Member> Members;
  Ledger Accounts{0};
  OwnDumps Unasked;
  std::vector<std::string> Spent;
  uint64_t PartBytes = 0;
};

} // namespace dwell

#endif
