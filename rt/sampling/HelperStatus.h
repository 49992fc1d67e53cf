// Whether the helper runs, and when it may start.
//
//   PutOff ──endDelay, or its time──▶ Stopped ◀──its time── Refused
//     │                                │   ▲                   ▲
//     │                          claim │   │ noteEnd           │ noteRefusal
//     │                                ▼   │                   │
//     └────────claim, for ticks──────▶ Running ────────────────┘

#ifndef DWELL_RT_SAMPLING_HELPERSTATUS_H
#define DWELL_RT_SAMPLING_HELPERSTATUS_H

#include "rt/support/Atomic.h"

namespace dwell {

/// Any thread or signal handler may call it. Zeroed memory is Stopped.
class HelperStatus {
public:
  enum State : uint8_t {
    /// It starts at the next sign of activity.
    Stopped,
    /// It starts only for ticks, because the process is expected to end soon or
    /// to stop it again.
    PutOff,
    /// It runs, or one thread is starting it.
    Running,
    /// It could not start, and nobody tries again yet.
    Refused,
  };

  static constexpr uint64_t Forever = UINT64_MAX >> 2;

  /// \p NowNs reads the clock, and is called only in a state that has an end.
  template <class Reader> State state(Reader NowNs) const {
    const uint64_t Seen = Word.load();
    return Seen >> 2 && NowNs() >= Seen >> 2 ? Stopped : State(Seen & 3);
  }
  bool isRunning() const { return Word.load() == Running; }
  /// It stays true when the delay is over, until endDelay or claim.
  bool wasPutOff() const { return (Word.load() & 3) == PutOff; }

  /// For a forked child. With a \p StartNs of 0 the helper is not put off.
  void restart(uint64_t StartNs) {
    Word.store(StartNs ? StartNs << 2 | PutOff : uint64_t{Stopped});
    Suspensions.store(0);
  }
  /// Puts off a helper that has stopped.
  void putOff(uint64_t StartNs) {
    Word.replace(Stopped, StartNs << 2 | PutOff);
  }
  /// Returns whether the helper had been put off.
  bool endDelay() {
    const uint64_t Seen = Word.load();
    return (Seen & 3) == PutOff && Word.replace(Seen, Stopped);
  }
  /// Returns whether the caller is the one that is to start the helper.
  bool claim() { return Word.exchange(Running) != Running; }
  void noteRefusal(uint64_t RetryNs) { Word.store(RetryNs << 2 | Refused); }
  void noteEnd() { Word.exchange(Stopped); }

  /// While there is a suspension, a helper that runs must end, and none starts.
  void suspend() { Suspensions.fetchAdd(1); }
  /// Returns whether that was the last suspension.
  bool resume() { return Suspensions.fetchAdd(-1) == 1; }
  bool isSuspended() const { return Suspensions.load(); }

private:
  /// The state is in the low two bits. Above them is its end, or 0 for none.
  Atomic<uint64_t> Word;
  Atomic<int> Suspensions;
};

} // namespace dwell

#endif
