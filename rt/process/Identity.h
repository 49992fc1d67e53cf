// Who this process is, noted before the program can change folder or title.

#ifndef DWELL_RT_PROCESS_IDENTITY_H
#define DWELL_RT_PROCESS_IDENTITY_H

#include "rt/support/Text.h"

namespace dwell {

struct Identity {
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
  Path Folder;

  /// \p GivenRun is DWELL_RUN.
  void note(Text GivenRun);
  void noteFork();
};

inline Identity TheIdentity;

/// 0 if the process has ended, or the kernel will not say.
uint64_t birthOf(uint64_t ProcessId);

/// Whether the first thread has ended, with \p WaitStatus, and no other than
/// the caller is left.
bool isLastThread(int &WaitStatus);

} // namespace dwell

#endif
