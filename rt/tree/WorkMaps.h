// The work maps of the functions that have run. Like sites, they are copied out
// of their objects, so they outlive dlclose, and equal ones are one.

#ifndef DWELL_RT_TREE_WORKMAPS_H
#define DWELL_RT_TREE_WORKMAPS_H

#include "rt/abi/WorkMap.h"
#include "rt/base/Names.h"
#include "rt/support/Leb128.h"

namespace dwell {

struct Tally;

/// A line of a function, and the inlined call that it lies in.
struct WorkFrame {
  /// Null unless the function is inlined.
  WorkFrame *Caller;
  const Name *Symbol, *File, *FunctionFile;
  uint32_t Line, FunctionLine;
  /// The dump that last wrote it, and its index there.
  uint32_t LastDump, DumpIndex;
};

/// Names a compiler and its weights.
struct WorkModel {
  const Name *Words;
  Atomic<WorkModel *> Next;
};

/// The first of those that the process has met. It is null while no work has
/// been counted.
inline Atomic<WorkModel *> TheWorkModels;

struct WorkMap {
  Atomic<WorkMap *> Branches[2];
  uint64_t Hash;
  uint32_t NumCounters, NumSums, NumFrames;
  /// The sums and the charges, as abi/WorkMap.h describes them.
  const uint8_t *Formulas;
  /// Zeroed tallies of this map, which ended threads left.
  Atomic<Tally *> Unused;

  WorkFrame *frames() { return reinterpret_cast<WorkFrame *>(this + 1); }

  /// Calls \p Visit with the frame or null, the work and the calls of each line
  /// that has either. \p Values holds the counters, and has room for the sums.
  template <class Function> void forEachLine(uint64_t *Values, Function Visit) {
    const uint8_t *At = deriveSums(Values);
    while (uint64_t NumCharges = takeLeb128(At)) {
      const uint64_t Frame = takeLeb128(At);
      uint64_t Work = 0, Calls = 0;
      while (NumCharges--) {
        // A sum can be negative while its function is between two counters.
        const uint64_t Times =
            max<int64_t>(static_cast<int64_t>(Values[takeLeb128(At)]), 0);
        Work += Times * takeLeb128(At);
        Calls += Times * takeLeb128(At);
      }
      if (Work || Calls)
        Visit(Frame ? &frames()[Frame - 1] : nullptr, Work, Calls);
    }
  }

private:
  /// Returns the start of the charges.
  const uint8_t *deriveSums(uint64_t *Values) const;
};

/// Returns null if no function with this map has run.
WorkMap *findWorkMap(uint64_t Hash);
/// Returns null if memory ran out.
WorkMap *internWorkMap(const abi::WorkMap &Compiled);

} // namespace dwell

#endif
