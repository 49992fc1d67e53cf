// Writes the dump when a signal is about to kill the process. A handler stands
// in only for the default action, and the program is shown that default.

#ifndef DWELL_RT_PROCESS_FATALSIGNALS_H
#define DWELL_RT_PROCESS_FATALSIGNALS_H

#include <signal.h>

namespace dwell {

class FatalSignals {
public:
  /// \p BeforeDeath runs in the handler. Death is not certain after a SIGABRT
  /// that the program handled: it may have been raised, and not by abort().
  static void watchAll(void (*BeforeDeath)(int Signal, bool IsCertain));
  /// Stands in for \p Signal's action if that is the default one and fatal, or
  /// may turn into it unseen.
  static void watch(int Signal);
  /// For a forked child, which may be the first process of a new namespace.
  static void reconsiderInChild();

  /// Gives the calling thread a stack on which to survive an overflow, unless
  /// it has one. \p Stack is kept for the next thread.
  static void giveStack(char *&Stack);
  static void takeStack(const char *Stack);

  // What the program would have been told without dwell.
  static void *disguise(void *Reported);
  static void disguise(struct sigaction &Action);
  static void disguise(stack_t &Reported, const char *Stack);
};

} // namespace dwell

#endif
