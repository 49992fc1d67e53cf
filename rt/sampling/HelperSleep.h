// The helper's sleep, which another thread or a request from outside can end.
//
// The helper waits for a signal that it has blocked, so no handler is installed
// and no system call of the program's is interrupted. Where that is refused, it
// sleeps on a futex and gets no requests.

#ifndef DWELL_RT_SAMPLING_HELPERSLEEP_H
#define DWELL_RT_SAMPLING_HELPERSLEEP_H

#include "rt/abi/Requests.h"
#include "rt/support/Atomic.h"

namespace dwell {

class HelperSleep {
public:
  // These three are for the helper.

  void begin();
  uint32_t numWakes() const { return Wakes.load(); }
  /// Sleeps for at most \p Ns, unless numWakes() is no longer \p Seen. Returns
  /// true if a request has come, and sets \p Out to it.
  bool sleep(uint32_t Seen, uint64_t Ns, abi::Request &Out);

  void wake();

  /// For a forked child, which must not wake its parent's helper.
  void forgetSleeper() { Sleeper.store(0); }

private:
  Atomic<uint32_t> Wakes;
  /// The helper's id while it waits for the signal and has not been sent it.
  Atomic<int> Sleeper;
  Atomic<bool> UsesFutex;
  int ProcessId, HelperId;
};

} // namespace dwell

#endif
