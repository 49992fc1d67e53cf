// The folder in which running processes leave dumps for this one, as
// rt/abi/Requests.h lays down.

#ifndef DWELL_CLI_LIVE_INBOX_H
#define DWELL_CLI_LIVE_INBOX_H

#include "cli/live/Family.h"
#include "rt/abi/Requests.h"

#include "llvm/Support/Error.h"

#include <memory>

namespace dwell {

/// A process of `dwell run` that has no dump, or not its latest.
struct UnsavedProcess {
  OwnName Name;
  std::string Program;
  /// An errno value, or 0 if it has tried no dump.
  int Error = 0;
};

/// What has come since the last look.
struct Mail {
  /// Paths that stay valid for as long as their inbox.
  std::map<uint32_t, std::string> Answers;
  std::vector<std::string> LastDumps;
  std::vector<OwnName> Births;
  /// These come again at each look, for as long as they hold.
  std::vector<UnsavedProcess> Unsaved;
  /// The size of the dumps that are still being written.
  uint64_t PartBytes = 0;
};

class Inbox {
public:
  enum Purpose : bool { ForObserver, ForRun };

  /// Returns the root folder as \p Host sees it, which may be that of a
  /// container. If this user may not look, it is taken to be this process's.
  static std::string rootOf(const LiveProcess &Host);
  /// It also removes the inboxes that this user's killed commands have left.
  static llvm::Expected<std::unique_ptr<Inbox>> make(const std::string &Root,
                                                     Purpose Use);

  Inbox(const Inbox &) = delete;
  Inbox &operator=(const Inbox &) = delete;
  /// It removes the folder, which ends every process's part in the exchange.
  ~Inbox();

  /// Whether a process with \p Root can reach this inbox.
  bool isBelow(const std::string &Root) const;
  const char *place() const { return abi::InboxPlaces[Address.Place]; }

  /// The value for abi::InboxVariable.
  std::string address() const;
  /// The outer folder, as its processes name it.
  std::string folder() const { return place() + ("/" + outerName()); }

  /// Sends a request to a thread that was just seen to listen.
  std::error_code ask(pid_t Pid, pid_t HelperId, abi::Request::Action What,
                      uint32_t Serial) const;

  /// Processes then take the inbox for abandoned. It can still be collected.
  void stopListening();
  void collect(Mail &Into);
  bool holds(const char *File) const;
  /// Returns the path of a copy of \p File among those that were collected.
  std::optional<std::string> copy(const std::string &File);

private:
  Inbox() = default;
  std::error_code create(const std::string &Root, Purpose Use);
  std::string outerName() const;
  /// Returns a path within the outer folder. It goes through a descriptor, and
  /// so outlives the process through whose root the folder was reached.
  std::string path(const llvm::Twine &Entry) const;
  std::string nextKeptPath();
  std::optional<std::string> keep(const std::string &File);

  abi::Request Address{};
  int Place = -1, Outer = -1, Lock = -1;
  uint64_t NumKept = 0;
};

} // namespace dwell

#endif
