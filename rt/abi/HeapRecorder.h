// What the runtime and the heap recorder, a library of its own, know of each
// other. The recorder counts in *accounts*, and the runtime keeps the account
// of each row.

#ifndef DWELL_RT_ABI_HEAPRECORDER_H
#define DWELL_RT_ABI_HEAPRECORDER_H

#include <stddef.h>
#include <stdint.h>

// The owner and the type of the ELF note by which the runtime finds a recorder.
// The note holds a Relative<HeapRecorder>. Any change here takes a new type.
#define DWELL_HEAP_NOTE_OWNER "dwell-heap"
#define DWELL_HEAP_NOTE_TYPE 2

namespace dwell {
struct LoadedObject;
} // namespace dwell

namespace dwell::abi {

/// The number of an account, or 0 for none. Every access is atomic.
using AccountId = uint32_t;

struct HeapFigures {
  uint64_t Allocs, AllocBytes, FreedBytes, PeakBytes;
};

/// What the runtime does for the recorder.
struct HeapServices {
  /// Returns where the calling thread's context keeps its account, or null if
  /// no profiled function is on the stack.
  AccountId *(*PlaceOfAccount)();
  /// Returns the most memory that the process has had, or 0 if that is unknown.
  uint64_t (*PeakResidentBytes)();
  /// For the object that holds \p Address, when it has called the recorder's
  /// __gmon_start__ in place of the runtime's. This leads to Join.
  void (*NoteLoadedObject)(void *Address);
};

struct HeapRecorder {
  void (*Attach)(const HeapServices &);
  /// Leads the calls of an object that has been relocated through the recorder.
  /// It is null in a static program.
  void (*Join)(const LoadedObject &);
  /// During a pause, new blocks are not recorded.
  void (*SetPaused)(bool);
  /// Forgets all figures and blocks. With \p IsChild, also all threads.
  void (*Restart)(bool IsChild);
  void (*NoteAlloc)(const void *Block, size_t Bytes);
  void (*NoteFree)(const void *Block);

  // The rest needs no thread-local storage, and the caller holds a lock.

  /// Checks whether the heap is at its largest now.
  void (*LookForPeak)();
  HeapFigures (*Read)(AccountId);
  /// What was allocated with no profiled function on the stack.
  HeapFigures (*ReadOutside)();
  /// Ends an account in which nothing more will be allocated. Its figures and
  /// its blocks pass to the one at \p Heir, unless that is null.
  void (*Close)(AccountId, AccountId *Heir);
  /// Calls \p Visit with a sentence for each thing that the figures lack.
  void (*ForEachWarning)(void (*Visit)(const char *Words, void *), void *);
};

} // namespace dwell::abi

#endif
