// The facts that identify this process. They are noted at the start, before the
// program can change its folder or title.

#ifndef DWELL_RT_BASE_IDENTITY_H
#define DWELL_RT_BASE_IDENTITY_H

#include "rt/support/Atomic.h"
#include "rt/support/Text.h"

namespace dwell {

struct Identity {
  static constexpr size_t LongestTitle = 200;

  FixedText<200> Program;
  FixedText<80> Host;
  FixedText<160> Run;
  int Id, ParentId;
  /// The kernel's start time, in its clock ticks. An exec keeps it.
  uint64_t Birth;
  /// Since the Unix epoch: when measuring started, and the latest time at which
  /// the process can have begun.
  uint64_t StartedNs, BeganByNs;
  bool IsForked;
  /// Whether it has the runtime only from `dwell run`, and no profiled code.
  Atomic<bool> IsPlain;
  /// The working folder at the start.
  Path Folder;
  /// What the umask at the start withholds from new files, and at least the
  /// right of all users to write. Daemons clear their umask.
  uint32_t Withheld;
  /// Where the kernel put the first argument, or null, and how that began.
  const char *FirstArgument;
  FixedText<LongestTitle + 1> Invoked;

  /// Returns what the program has written over its first argument, as ps shows
  /// it, or nothing. Another thread may be changing those bytes.
  Text title() const;

  /// \p GivenRun is DWELL_RUN.
  void note(Text GivenRun);
  /// \p NotBeforeNs is any time since boot from before the fork.
  void noteFork(uint64_t NotBeforeNs);
};

inline Identity TheIdentity;

/// Returns 0 if the process has ended, or if /proc does not show it.
uint64_t birthOf(uint64_t ProcessId);

/// Returns whether the first thread has ended and the caller is the only one
/// left. \p WaitStatus is set to how the first thread ended.
bool isLastThread(int &WaitStatus);

} // namespace dwell

#endif
