#ifndef DWELL_RT_THREADS_PROFILELOCK_H
#define DWELL_RT_THREADS_PROFILELOCK_H

#include "rt/support/Checks.h"

namespace dwell {

/// The lock for whatever reads or adjusts the whole profile: snapshots, dumps,
/// pauses and the summing of ended threads. No probe waits for it. Its holder's
/// signals are blocked, so a handler never waits for its own thread, and the
/// holder calls none of the program's code.
class ProfileLock {
public:
  static constexpr uint64_t Forever = UINT64_MAX;

  /// Waits for at most \p PatienceNs. The object is false if it gave up.
  explicit ProfileLock(uint64_t PatienceNs = Forever);
  ~ProfileLock();
  ProfileLock(const ProfileLock &) = delete;
  ProfileLock &operator=(const ProfileLock &) = delete;

  explicit operator bool() const { return IsHeld; }

  /// For checks. It cannot tell which thread holds the lock, but one that runs
  /// with its signals open does not.
  static bool mayBeHeld();

  /// For a forked child, in which the holder does not exist.
  static void breakInChild();

private:
  SignalsBlocked Blocked;
  bool IsHeld = false;
};

} // namespace dwell

#endif
