// The life of the process: start, fork and the several ways to end.

#ifndef DWELL_RT_PROCESS_PROCESS_H
#define DWELL_RT_PROCESS_PROCESS_H

#include "rt/dump/DumpWriter.h"
#include "rt/threads/Thread.h"

namespace dwell {

class Process {
public:
  /// Starts the runtime if nothing has yet, and notices a fork that ran no
  /// handlers. It calls no allocator. It returns false only when it is called
  /// from inside the start itself.
  static bool ensureStarted();

  /// Registers handlers with libc, which may allocate, so it must not be called
  /// from a probe.
  static void installHooks();

  /// Makes a plain process a profiled one.
  static void noteProfiledCode();

  /// Null if memory ran out.
  static Thread *currentThread() {
    return DWELL_LIKELY(Locals.Self) ? Locals.Self : currentThreadSlow();
  }

  /// Writes the dump of a process that may yet go on, as after a failed exec.
  static void dumpBeforeLeaving(DumpReason Why);
  /// The pass reports the first. The stand-ins call the second, which writes no
  /// dump straight after that report.
  static void beforeExec();
  static void beforeExecOfLibc();
  /// Writes the last dump.
  static void finish(DumpReason Why);
  /// Does the work of dwell_dump.
  static int dumpOnRequest(const char *Path);

  /// Makes the calling thread's next probe check whether it is in a new
  /// process.
  static void expectRawFork();

private:
  static Thread *currentThreadSlow();
};

} // namespace dwell

#endif
