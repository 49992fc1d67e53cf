// Keeps the runtime still while the program's own crash handler runs. Such a
// handler may test or copy all of memory, and takes any change for corruption.

#ifndef DWELL_RT_SAMPLING_CRASHGUARD_H
#define DWELL_RT_SAMPLING_CRASHGUARD_H

#include "rt/sampling/Sampler.h"

namespace dwell {

class CrashGuard {
public:
  /// Stops the helper and the calling thread's samples until the object is
  /// destroyed. It must be on the handler's stack.
  CrashGuard();
  ~CrashGuard();
  CrashGuard(const CrashGuard &) = delete;
  CrashGuard &operator=(const CrashGuard &) = delete;

  /// Does the destructor's work if the calling thread has left its handler by a
  /// jump or an exception.
  static void releaseIfLeft();

private:
  SamplesPaused Paused;
};

} // namespace dwell

#endif
