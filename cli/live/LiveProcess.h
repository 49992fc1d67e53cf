// What /proc says of a process on this machine; see proc(5).

#ifndef DWELL_CLI_LIVE_LIVEPROCESS_H
#define DWELL_CLI_LIVE_LIVEPROCESS_H

#include "llvm/ADT/Twine.h"

#include <chrono>
#include <optional>
#include <string>
#include <sys/types.h>
#include <vector>

namespace dwell {

/// Returns the time since boot, which is also the clock of births.
std::chrono::nanoseconds sinceBoot();

/// Code that a process has mapped from a file.
struct MappedCode {
  /// Its name in the folder map_files.
  std::string Range;
  /// The address at which the start of the file is mapped.
  uint64_t Start = 0;
  /// The file's device and inode, and the path that it has or last had.
  std::string Identity;
  std::string Path;
  bool IsUnlinked = false;
  bool IsProgram = false;
};

struct LiveProcess {
  pid_t Pid = 0;
  pid_t ParentPid = 0;
  /// The kernel's start time, in its clock ticks. An exec keeps it.
  uint64_t Birth = 0;
  std::string Name;

  /// Returns nothing if no process has this id, or if it has ended.
  static std::optional<LiveProcess> find(pid_t Pid);
  static std::vector<pid_t> allPids();

  /// It began less than a clock tick after this time since boot.
  std::chrono::nanoseconds bornAt() const;
  /// Returns a name such as `app (pid 81)`.
  std::string describe() const;

  /// Returns the path of one of its entries in /proc.
  std::string path(const llvm::Twine &Entry) const;
  /// It differs from Pid if that is the id of a further thread.
  pid_t processId() const;
  /// Whether a signal or a debugger holds its first thread now.
  bool isStopped() const;
  /// Whether its program's file gave it rights. It is false if this user may
  /// not look.
  bool isPrivileged() const;
  /// The user as whom it opens files, or nothing if it has ended.
  std::optional<uint32_t> user() const;
  /// Its id in its own namespace, which is the one in its dumps.
  uint64_t ownPid() const;
  /// The value that it was started with, or an empty one.
  std::string variable(llvm::StringRef Wanted) const;
  /// There is none if this user may not look.
  std::vector<MappedCode> mappedCode() const;
  /// Paths that lead to its program and libraries. There are none if this user
  /// may not look.
  std::vector<std::string> codeFiles() const;
};

/// dwell's thread in a process.
struct Helper {
  enum Condition : uint8_t { Missing, Stopped, Busy, Listening };

  pid_t Id = 0;
  Condition Is = Missing;

  /// Only a thread that waits for the request's signal and no other is
  /// Listening. The signal would end a process whose own thread got it.
  static Helper of(const LiveProcess &Host);
};

} // namespace dwell

#endif
