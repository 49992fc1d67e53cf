#ifndef DWELL_RT_THREADS_SIGNALSTACK_H
#define DWELL_RT_THREADS_SIGNALSTACK_H

namespace dwell {

/// An alternate stack for dwell's signal handlers, so that they can run after
/// the thread's own stack has overflowed, and a sample needs no room on it. Its
/// memory is mapped once and passes to each thread that reuses the Thread.
class SignalStack {
public:
  /// Gives it to the calling thread, unless that has an alternate stack already
  /// or dwell handles no signals. Returns whether it did. Signals must be
  /// blocked.
  bool install();
  /// Takes it from the calling thread, if that has it.
  void remove() const;

  bool startsAt(const void *Address) const { return Base && Address == Base; }

private:
  char *Base;
};

} // namespace dwell

#endif
