// What the runtime says in a dump about the figures that it lost or estimated.

#ifndef DWELL_RT_BASE_WARNINGS_H
#define DWELL_RT_BASE_WARNINGS_H

#include "rt/support/Atomic.h"
#include "rt/support/Text.h"

namespace dwell {

struct Name;

enum class Warning : uint8_t {
  OutOfMemory,
  TooManyContexts,
  TooManySites,
  TooManyCounters,
  TooManyPhaseNames,
  TooManyPhases,
  TooManySubjects,
  TooManyThreadNames,
  PhasesTooDeep,
  NameCut,
  FiberMoved,
  NoHelperThread,
  NoHelperInSandbox,
  NoRoomForHelper,
  LastBeforeSandbox,
  UnknownSandbox,
  SamplesForbidden,
  MorePhaseMistakes,
  TooManyAddresses,
  TooManyStacks,
  NoSampleTimer,
  ForeignSignalStack,
  NoKernelSamples,
  SamplesMissed,
  ShortThreads,
  TooManyPhaseContexts,
  TooManyStories,
  TimedCallResumed,
  TimingInterrupted,
  TooManyContendedLocks,
  OtherHeapRecorder,
  TooManyTallies,
  WorkLost,
  TasksTooDeep,
  TooManySuspended,
  NumKinds
};

/// A warning that names a phase.
enum class PhaseMistake : uint8_t { StrayEnd, EndedByOuter, LeftOpen };

/// The reasons for which a process takes no samples.
namespace no_samples {
inline constexpr char TurnedOff[] = "DWELL_SAMPLES was 0";
inline constexpr char NoTimers[] =
    "DWELL_CLOCK=precise with DWELL_INTERVAL=0 starts no timer";
inline constexpr char Valgrind[] =
    "under Valgrind they would interrupt system calls";
inline constexpr char OldKernel[] =
    "they would interrupt system calls on Linux before 5.9, or 5.16 on AArch64";
inline constexpr char Libpsx[] = "libpsx uses their signal, and could deadlock";
inline constexpr char UnseenCalls[] =
    "dwell cannot see the calls that they would disturb, because a sanitizer "
    "or another library replaces sigaction, or a static program lacks the "
    "flags of `dwell config --libs --static`";
inline constexpr char NoHandler[] = "the kernel refused dwell's signal handler";
} // namespace no_samples

using Message = FixedText<512>;

/// Counts warnings. Any thread or signal handler may add one, and zeroed memory
/// is an empty log.
class WarningLog {
public:
  /// Mistakes in further phases are counted without their names.
  static constexpr unsigned MaxPhaseMistakes = 64;

  void add(Warning Kind) { Times[unsigned(Kind)].fetchAdd(1); }
  void add(PhaseMistake Kind, const Name &Phase);
  /// Notes a fact about the run, which counts once however often it is noticed.
  void addOnce(Warning Kind) {
    if (!has(Kind))
      Times[unsigned(Kind)].store(1);
  }
  void remove(Warning Kind) { Times[unsigned(Kind)].store(0); }
  bool has(Warning Kind) const { return Times[unsigned(Kind)].load(); }

  /// Puts the text of the next warning in \p Out and advances \p Cursor, which
  /// starts at 0. Returns false when there are no more.
  bool next(unsigned &Cursor, Message &Out) const;

private:
  static constexpr unsigned NumKinds = unsigned(Warning::NumKinds);

  Atomic<uint64_t> Times[NumKinds];
  struct NamedMistake {
    /// The phase's Name, with the PhaseMistake in the bits that its alignment
    /// leaves free, so that one compare-and-swap claims the entry.
    Atomic<uintptr_t> What;
    Atomic<uint64_t> Times;
  } Mistakes[MaxPhaseMistakes];
};

inline WarningLog TheWarnings;

inline void warn(Warning Kind) { TheWarnings.add(Kind); }

void describe(PhaseMistake Kind, const Name &Phase, Message &Out);

const char *wording(Warning Kind);

/// Appends at most \p Limit bytes, and none that a terminal would act on.
void appendPlain(Message &Out, Text Bytes, size_t Limit);

} // namespace dwell

#endif
