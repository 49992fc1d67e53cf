#include "cli/support/StopSignals.h"

#include "cli/support/Units.h"

namespace dwell {

static volatile std::sig_atomic_t LastSignal;

StopSignals::StopSignals() {
  LastSignal = 0;
  struct sigaction Note{};
  Note.sa_handler = [](int Signal) { LastSignal = Signal; };
  Note.sa_flags = SA_RESTART;
  for (const int Signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    sigaction(Signal, nullptr, &Saved[Signal]);
    // A script's background job starts with SIGINT ignored, and must still stop
    // on `kill -INT`.
    if (Signal == SIGINT || Saved[Signal].sa_handler != SIG_IGN)
      sigaction(Signal, &Note, nullptr);
  }
}

StopSignals::~StopSignals() {
  for (const auto &[Signal, Action] : Saved)
    sigaction(Signal, &Action, nullptr);
  if (LastSignal == SIGPIPE)
    raise(SIGPIPE);
}

bool StopSignals::haveCome() { return LastSignal != 0; }

void StopSignals::sleepFor(std::chrono::nanoseconds Time) {
  const timespec Span = toTimespec(Time);
  if (!haveCome())
    nanosleep(&Span, nullptr);
}

} // namespace dwell
