// One process that an observer follows, and how far asking it has got.

#ifndef DWELL_CLI_LIVE_MEMBER_H
#define DWELL_CLI_LIVE_MEMBER_H

#include "cli/live/RequestSender.h"

namespace dwell {

/// It completes a sentence about a process.
inline constexpr char IsPrivileged[] =
    "gained privileges from a set-uid or set-gid bit or a file capability, so "
    "dwell writes no dump for it. Start a copy without those, as a user who "
    "has the rights that it needs";

/// Whether the program or library at \p Path was linked with the runtime.
bool isProfiledFile(const std::string &Path);

class Member {
public:
  explicit Member(LiveProcess Facts)
      : Facts(std::move(Facts)), Name(this->Facts.ownPid(), this->Facts.Birth) {
  }

  const LiveProcess &facts() const { return Facts; }
  OwnName ownName() const { return Name; }
  bool hasEnded() const { return HasEnded; }
  /// It completes a sentence about the process, and is empty if all is well or
  /// the process is not profiled.
  const std::string &trouble() const { return Trouble; }

  /// Asks a process that has not been asked since its thread of dwell's began,
  /// as after an exec.
  void keepInTouch(RequestSender &Sender);

  // A round asks every member once, and waits for the answers.

  void beginRound();
  /// Takes the next step, and returns whether to wait for this member.
  /// \p MayLackThread ends the wait for a thread to appear.
  bool advance(RequestSender &Sender, abi::Request::Action What,
               bool MayLackThread);
  /// Returns whether \p Serial answers this member's part in the round.
  bool accept(uint32_t Serial);
  /// It will be asked again, but not waited for until it has answered.
  void giveUp();
  bool hasAnswered() const { return HasAnswered; }

private:
  bool isAskedThreadAlive() const;
  /// Returns false if the process has ended.
  bool refresh();
  /// Returns false if no answer will come.
  bool ask(RequestSender &Sender, pid_t HelperId, abi::Request::Action What);

  LiveProcess Facts;
  OwnName Name;
  std::string Trouble;
  pid_t AskedThread = 0;
  uint32_t LastSerial = 0;
  bool IsDue = false, IsAskedInRound = false, HasAnswered = false;
  bool IsSilent = false, HasEnded = false;
};

} // namespace dwell

#endif
