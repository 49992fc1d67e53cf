// dwell's own thread, which ticks and writes checkpoints.
//
// libc is not told of it. The program keeps libc's single-threaded fast paths,
// ends when its own last thread does, and the helper can be started from a
// signal handler, a fork handler or the program's malloc. In return the helper
// calls nothing in libc, and must itself see to it that it does not outlive a
// change of user with the old privileges.

#ifndef DWELL_RT_THREADS_HELPERTHREAD_H
#define DWELL_RT_THREADS_HELPERTHREAD_H

namespace dwell {

class HelperThread {
public:
  /// Sets what a checkpoint does, and starts the thread if any are wanted.
  /// \p Checkpoint returns false to be called again soon.
  static void setUp(bool (*Checkpoint)());

  /// Starts the thread again if checkpoints need it and it has stopped.
  static void reviveForCheckpoints();

  /// False once it is known that asking for ticks would fail.
  static bool mayRun();
  /// Starts or wakes it, to tick. False if it cannot run.
  static bool rouse();

  /// Stops it for a call that needs the process to have only its own threads.
  static void suspend();
  static void resume();

  /// Runs \p Body on a thread like the helper, which has descriptors of its
  /// own, and waits for it. Signals must be blocked.
  static void runInstead(void (*Body)());

  /// Lets the helper go on ticking while it writes. Does nothing elsewhere.
  static void keepTicking();

  /// Puts the next checkpoint a whole interval away.
  static void postponeCheckpoint();

  /// For a forked child, which has no helper yet.
  static void restartInChild();
};

} // namespace dwell

#endif
