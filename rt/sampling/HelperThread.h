// dwell's own thread, which ticks, writes checkpoints and answers requests.
//
// libc is not told of it. The program keeps libc's single-threaded fast paths,
// ends when its own last thread does, and the helper can be started from a
// signal handler, a fork handler or the program's malloc. In return the helper
// calls nothing in libc. It also misses libc's changes of user, so it checks
// for them itself and ends when it finds one. Where there can be no helper,
// each thread's samples serve as its ticks.

#ifndef DWELL_RT_SAMPLING_HELPERTHREAD_H
#define DWELL_RT_SAMPLING_HELPERTHREAD_H

#include "rt/abi/Requests.h"
#include "rt/threads/ClockSwitch.h"

namespace dwell {

class HelperThread {
public:
  /// The helper's work in later layers.
  struct Duties {
    /// These two run under the ProfileLock. The first returns the dump's size.
    uint64_t (*Checkpoint)();
    uint64_t (*SumCounts)();
    /// These two return false to be called again soon. Chores are done at least
    /// once a second.
    bool (*Chores)();
    bool (*Serve)(const abi::Request &);
  };

  /// Sets the duties, and starts the thread unless the settings rule it out.
  /// \p DelayNs puts that off, as it does in restartInChild.
  static void setUp(Duties ToDo, uint64_t DelayNs);
  /// Starts it now if it was put off.
  static void endDelay();

  /// Its thread id, or 0 if it does not run.
  static int id();
  /// The CPU time of all the helpers that this process has had.
  static uint64_t cpuNs();

  /// Has the chores done within 20 ms. Returns false if there is no helper.
  static bool askForChores();

  /// The functions by which threads get their ticks from the helper.
  static TickSource tickSource();

  /// Whether the threads that it ticks go unwatched just now.
  static bool isLateToTick();

  /// Stops it for a call that needs the process to have only its own threads.
  static void suspend();
  static void resume();

  /// Runs \p Body on a thread like the helper, which has descriptors of its
  /// own, and waits for it. Signals must be blocked.
  static void runInstead(void (*Body)());

  /// Lets the helper go on ticking while it writes. Does nothing elsewhere.
  static void keepTicking();

  /// Puts the next checkpoint a whole gap away.
  static void postponeCheckpoint();

  /// For a forked child, which has no helper yet. Unless a thread needs ticks
  /// or may wait, the helper starts only once a probe or sample finds
  /// \p DelayNs gone by.
  static void restartInChild(uint64_t DelayNs);
  /// For the samples' handler.
  static void startIfPutOff();
};

} // namespace dwell

#endif
