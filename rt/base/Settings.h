// The DWELL_ variables, read once before the program starts.

#ifndef DWELL_RT_BASE_SETTINGS_H
#define DWELL_RT_BASE_SETTINGS_H

#include "rt/support/Kernel.h"
#include "rt/support/Text.h"

namespace dwell {

enum class ClockChoice : uint8_t { Auto, Precise, Tick };

inline constexpr const char *ClockNames[] = {"auto", "precise", "tick"};

inline constexpr uint32_t DefaultMaxContexts = 1'000'000;

struct Settings {
  Text Out = "%e.%p.dwell";
  ClockChoice Clock = ClockChoice::Auto;
  uint64_t IntervalNs = 5 * Second;
  bool StartsPaused = false;
  bool HandlesSignals = true;
  /// Why the process takes no samples, or null if it does.
  const char *WhyNoSamples = nullptr;
  uint32_t MaxContexts = DefaultMaxContexts;
  /// The size of the timeline, or 0 for none.
  uint64_t TimelineBytes = 0;
  /// The name that ties the dumps of one run together.
  Text Run;
  /// The address of the inbox of `dwell run`.
  Text Inbox;
  /// The process id of the `dwell run` that preloads the runtime, or 0.
  int PreloaderId = 0;
  /// TMPDIR.
  Text TemporaryFolder;
  /// The MPI or Slurm rank, or -1.
  int Rank = -1;
  /// Slurm gives a batch script a rank too, though it is no parallel job.
  bool IsBatchScript = false;
  /// A program with a set-id bit or a file capability only counts: it has no
  /// thread, handler or dump.
  bool IsPrivileged = false;

  /// Whether dwell's thread runs even while no thread needs ticks.
  bool wantsThread() const {
    return !IsPrivileged && (IntervalNs || Clock != ClockChoice::Precise);
  }

  /// Complains of each value that makes no sense, and keeps its default.
  static Settings read(const char *const *Environment);
  static Settings privileged();
};

inline Settings TheSettings;

} // namespace dwell

#endif
