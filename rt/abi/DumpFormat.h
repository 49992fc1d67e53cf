// The vocabulary that the dump's writer and reader share. docs/dump-format.md
// gives the meanings.

#ifndef DWELL_RT_ABI_DUMPFORMAT_H
#define DWELL_RT_ABI_DUMPFORMAT_H

#include <stdint.h>

#include "rt/abi/Metrics.h"

namespace dwell::format {

inline constexpr char Name[] = "dwell";
inline constexpr int Version = 1;

inline constexpr unsigned RowsPerRecord = 1000;

/// The root of the contexts that did not fit under DWELL_MAX_CONTEXTS.
inline constexpr char OtherPaths[] = "(other paths)";
/// The root row of what ran, or was allocated, outside profiled functions.
inline constexpr char NoFunction[] = "(no profiled function)";
/// The row that stands for the functions on the stack that are only counted.
inline constexpr char UnknownPathName[] = "(unknown path)";

/// The row that stands, in a slow call's parts, for the time at one co_await.
inline constexpr char SuspendedName[] = "(suspended)";

/// The column that gives a row's path of phases, and its two other values.
inline constexpr char PhaseColumnName[] = "phase";
inline constexpr int NoPhase = -1, UnknownPhase = -2;

/// How many of the longest calls are kept, for each timed function and phase.
inline constexpr unsigned NumSlowest = 10;

/// The numbers of a part of a slow or typical call, in order.
enum PartColumn : uint8_t {
  PartRow,
  PartSelfNs,
  PartWaitNs,
  PartEstimatedNs,
  NumPartColumns
};

/// The first number of an event on the timeline.
enum class EventKind : uint8_t {
  TimedCall,
  ExternalCall,
  Phase,
  Count,
  Stack,
  ThreadEnd,
};

/// What a sample's time was spent on.
enum class SampleKind : uint8_t {
  /// The instruction at the sample's address.
  Program,
  /// The kernel's work, in the system call that ends at the sample's address.
  SystemCall,
  /// The kernel's work, for a page fault or an interrupt at that address.
  Fault,
  /// These two are of call samples, whose address is that of a call between
  /// two rows. The thread was running below that call, or was blocked there.
  RunningCall,
  BlockedCall,
  /// These two are of wait samples, which only say on what path a row was when
  /// it was blocked, or when it ended a hold that blocked others.
  Blocked,
  Blocking,
};

constexpr bool isOfInstruction(SampleKind Kind) {
  return Kind <= SampleKind::Fault;
}
constexpr bool isOfCall(SampleKind Kind) {
  return Kind == SampleKind::RunningCall || Kind == SampleKind::BlockedCall;
}

/// The kinds of record that hold samples, in the order in which they come.
inline constexpr const char *SampleRecords[] = {"samples", "call_samples",
                                                "wait_samples"};
constexpr unsigned recordOf(SampleKind Kind) {
  return isOfInstruction(Kind) ? 0 : isOfCall(Kind) ? 1 : 2;
}

/// What the outermost frame of a sample's stack is.
enum class StackEnd : uint8_t {
  /// That of a profiled function. The rest of the stack is in the call samples.
  Profiled,
  /// The same, but the rest was cut short.
  ProfiledThenCut,
  /// The first of its thread.
  Start,
  /// The last that could be found.
  Cut,
};

/// What else was on the stack above the call that a call sample stands for.
enum class CallRole : uint8_t {
  /// Neither its callee nor its address.
  First,
  /// Its address, which calls through a pointer, but not its callee.
  Nested,
  /// Its callee, but not its address.
  Recursive,
};

/// The numbers of a sample, in order. A wait sample ends with SampleCallee.
enum SampleColumn : uint8_t {
  SampleRow,
  SampleModule,
  SampleAddress,
  SampleKindColumn,
  SampleCount,
  SampleNs,
  /// An older dump lacks this one and the rest, or only the rest.
  SampleCallee,
  SampleCallers,
  SampleEnd,
  NumSampleColumns,

  // A call sample has these in place of the last two.
  CallRoleColumn = SampleCallers,
  /// Without it, the call sample lies in the phase of its row.
  CallPhase,
};

/// The numbers of one frame in a `stacks` record, in order.
enum StackColumn : uint8_t {
  StackCaller,
  StackModule,
  StackAddress,
  NumStackColumns
};

/// The numbers of one list in a `work` record, in order.
enum WorkColumn : uint8_t {
  WorkRow,
  WorkFrame,
  WorkAmount,
  WorkCalls,
  NumWorkColumns
};

inline constexpr unsigned NumBuckets = 384;

/// The histogram bucket of a phase or timed call that took \p Ns.
constexpr unsigned bucketOf(uint64_t Ns) {
  if (Ns < 8)
    return static_cast<unsigned>(Ns);
  const unsigned Shift = 60 - __builtin_clzll(Ns);
  const unsigned Bucket = 8 * Shift + static_cast<unsigned>(Ns >> Shift);
  return Bucket < NumBuckets ? Bucket : NumBuckets - 1;
}

/// The shortest duration in \p Bucket.
constexpr uint64_t bucketStart(unsigned Bucket) {
  return Bucket < 8 ? Bucket : uint64_t{8 + Bucket % 8} << (Bucket / 8 - 1);
}

static_assert(bucketOf(8) == 8 && bucketOf(17) == 16 && bucketOf(18) == 17);
static_assert(bucketOf(bucketStart(200)) == 200 &&
              bucketOf(bucketStart(200) - 1) == 199);

} // namespace dwell::format

#endif
