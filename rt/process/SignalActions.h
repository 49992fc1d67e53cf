// The actions that the kernel holds for signals, and those that the program is
// shown.
//
// The two differ in two cases. For a fatal default action the kernel has
// dwell's handler, which writes the dump. And some of the program's handlers
// are called through a relay: those for crashes, those that the default action
// replaces, and those that want the program's alternate stack.

#ifndef DWELL_RT_PROCESS_SIGNALACTIONS_H
#define DWELL_RT_PROCESS_SIGNALACTIONS_H

#include <signal.h>

#include "rt/support/Kernel.h"

namespace dwell {

class SignalActions {
public:
  using Setter = int(int, const struct sigaction *, struct sigaction *);

  /// \p Libc is libc's own sigaction. In a dynamic program it must come before
  /// change().
  static void setUp(Setter *Libc);
  /// Takes over the present actions, once all code goes through change().
  /// \p BeforeDeath runs in the handler, and if it is null there is none. Death
  /// is not certain after a SIGABRT that the program handled: it may have been
  /// raised, and not by abort().
  static void takeOver(void (*BeforeDeath)(int Signal, bool IsCertain));

  /// Does what sigaction would without dwell.
  static int change(int Signal, const struct sigaction *New,
                    struct sigaction *Old);
  /// For a program that has just made the system call itself, and got \p Old,
  /// which may be null.
  static void afterKernelCall(int Signal, KernelAction *Old);

  /// Installs or removes the handlers for fatal signals after a change in what
  /// they depend on: the known seccomp filters, and whether the process is the
  /// first of its namespace.
  static void reconsider();
  /// Whether the known seccomp filters let a handler pass its signal on.
  static bool sandboxAllowsHandlers();
  /// While \p AreAllowed is false, fatal signals keep their default actions.
  static void allowHandlers(bool AreAllowed);
};

} // namespace dwell

#endif
