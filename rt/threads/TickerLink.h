// Lets the ticker read a thread's thread-local storage, which libc frees when
// the thread ends.

#ifndef DWELL_RT_THREADS_TICKERLINK_H
#define DWELL_RT_THREADS_TICKERLINK_H

#include "rt/support/Kernel.h"
#include "rt/threads/Locals.h"

namespace dwell {

/// The ticker sets IsVisited before it reads Shared, and the thread clears
/// Shared before it reads IsVisited. So either the ticker sees no storage, or
/// the thread waits for the visit to end.
class TickerLink {
public:
  void share(ThreadLocals &Own) { Shared.store(&Own); }
  bool isShared() const { return Shared.load(); }

  /// Once this returns, the ticker no longer touches the storage.
  void unshare() {
    Shared.exchange(nullptr);
    while (IsVisited.load())
      sleepFor(Millisecond / 20);
  }

  /// Returns what \p Visit makes of the storage, or false if it is not shared.
  template <class Function> bool visit(Function Visit) {
    IsVisited.exchange(true);
    ThreadLocals *Theirs = Shared.load();
    const bool Result = Theirs && Visit(*Theirs);
    IsVisited.store(false);
    return Result;
  }

  /// Only for a thread that the ticker does not visit.
  void closeLatch() {
    visit([](ThreadLocals &Theirs) {
      Theirs.Latch.exchange(latch::Closed);
      return true;
    });
  }

  /// For a forked child, in which the ticker does not exist.
  void forgetTicker() {
    IsVisited.store(false);
    IsEnlisted.store(false);
  }

  /// Whether the thread is on one of the ticker's lists.
  Atomic<bool> IsEnlisted;
  /// Whether its latest spell of ticking gets its ticks from its own samples.
  Atomic<bool> TicksItself;

private:
  Atomic<ThreadLocals *> Shared;
  Atomic<bool> IsVisited;
};

} // namespace dwell

#endif
