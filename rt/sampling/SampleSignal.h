// The signal that samples arrive by, which dwell shares with libc.
//
// glibc reserves signal 33 to change the user of every thread. It lets no
// program block, await or handle it, and debuggers pass it on in silence, so
// the program cannot notice a sample. dwell installs its handler by the bare
// system call, and passes every signal that is not a sample to the handler that
// was there.

#ifndef DWELL_RT_SAMPLING_SAMPLESIGNAL_H
#define DWELL_RT_SAMPLING_SAMPLESIGNAL_H

#include <signal.h>
#include <ucontext.h>

namespace dwell {

class SampleSignal {
public:
  static constexpr int Number = 33;

  /// \p OnSample runs on the alternate stack with all signals blocked. Returns
  /// false if the kernel refused.
  static bool install(void (*OnSample)(ucontext_t &Interrupted));

  /// glibc installs its own handler when the program starts its second thread,
  /// and that handler ignores samples. This puts dwell's back if that has
  /// happened. It usually costs two loads.
  static void reclaim();
  /// For a caller that starts a thread, and calls reclaim straight after.
  static void beforeThreadStart();
  /// Whether it has happened unseen, so that samples may have been ignored.
  static bool wasDisplaced();

  /// The event of a timer that samples \p ThreadId.
  static sigevent eventFor(int ThreadId);
};

} // namespace dwell

#endif
