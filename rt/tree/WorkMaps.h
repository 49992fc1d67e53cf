// The work maps of the functions that have run. Like sites, they are copied out
// of their objects, so they outlive dlclose, and equal ones are one.

#ifndef DWELL_RT_TREE_WORKMAPS_H
#define DWELL_RT_TREE_WORKMAPS_H

#include "rt/abi/WorkMap.h"
#include "rt/base/Names.h"
#include "rt/support/ReuseStack.h"

namespace dwell {

struct Row;
struct WorkMap;

/// One function's counters in one context. Its memory never serves another map.
/// So a fiber that still holds one of an ended thread's cannot write past the
/// counters.
struct Tally {
  Atomic<Tally *> Branches[2];
  Tally *Next;
  WorkMap *Map;
  Row *Context;
  /// The place of its first counter among all of its tree's.
  uint64_t FirstCounter;
  /// What the compiled code sees. The counters follow.
  abi::Tally Shared;
};

/// A line of a function, and the inlined call that it lies in.
struct WorkFrame {
  /// Null unless the function is inlined.
  WorkFrame *Caller;
  const Name *Symbol, *File, *FunctionFile;
  uint32_t Line, FunctionLine;
  /// The dump that last wrote it, and its index there.
  uint32_t LastDump, DumpIndex;
};

struct LineWork {
  uint64_t Work, Calls;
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
  ReuseStack<Tally, &Tally::Next> Unused;

  WorkFrame *frames() { return reinterpret_cast<WorkFrame *>(this + 1); }

  /// In these two, \p Values holds the counters, and has room for the sums.
  uint64_t workOf(uint64_t *Values) const;
  /// \p Lines has an element for code without a frame, and then one for each
  /// frame.
  void addToLines(uint64_t *Values, LineWork *Lines) const;

private:
  /// Returns the formulas that follow the sums.
  const uint8_t *deriveSums(uint64_t *Values) const;
};

/// Returns null if no function with this map has run.
WorkMap *findWorkMap(uint64_t Hash);
/// Returns null if memory ran out.
WorkMap *internWorkMap(const abi::WorkMap &Compiled);

} // namespace dwell

#endif
