// A calling-context tree in a growing two-dimensional array of counters: a row
// for each context, a column for each thing counted.
//
// One thread grows a tree, perhaps interrupted by its own signal handlers,
// which may never return. So a row is reserved, filled in and only then
// published, and there is no state in which a reader or a handler has to wait.

#ifndef DWELL_RT_TREE_CALLTREE_H
#define DWELL_RT_TREE_CALLTREE_H

#include "rt/tree/Sites.h"

namespace dwell {

enum Column : uint8_t {
  // Written by the tree's thread.
  Calls,
  PreciseCycles,
  ClockReads,
  // Written by the ticker.
  SampledCycles,
  Ticks,
  NumColumns
};

struct Counts {
  uint64_t Columns[NumColumns];

  uint64_t &operator[](unsigned Index) { return Columns[Index]; }
  uint64_t operator[](unsigned Index) const { return Columns[Index]; }
};

struct Window;

struct alignas(64) Row {
  Counter Columns[NumColumns];
  /// The window that new calls enter; null until the first does.
  Atomic<Window *> Entry;
  /// Null at the root, and until the row is published.
  Atomic<Site *> Callee;
  /// Itself, or the ancestor that this recursive call folds onto.
  Row *Context;

  Row *Parent;
  Atomic<Row *> Children, Branches[2];
  /// The slots that lead here. They hold the calls made on the fast path.
  Atomic<abi::Slot *> Slots;
  uint32_t Index;
  /// The row's index in the profile being collected.
  int32_t VisitIndex;
  /// How often the call took the slow path, and how often one of its callees
  /// found its slot taken.
  uint32_t Misses, Collisions;
  uint8_t WindowMoves;
  /// Whether it adds something to the stack that was not on it already.
  bool IsFirst;

  /// The row's columns with its slots' calls added. Any thread may ask.
  Counts counts() const;
};
static_assert(sizeof(Row) == 128);

class CallTree {
public:
  static constexpr uint32_t DefaultLimit = 1'000'000;

  /// Sets how many rows any tree may have before paths are given up.
  static void setLimit(uint32_t Rows) { Limit = Rows; }

  Row &root() { return Root; }
  const GrowingArray<Row> &rows() const { return Rows; }

  /// The row for a call of \p Callee from \p Parent, or null if there is none.
  static Row *findChild(const Row &Parent, const Site &Callee);

  /// The same, adding it if need be; the call counts in its Context. Past the
  /// limit it is some other row of \p Callee. Null if memory ran out.
  Row *child(Row &Parent, Site &Callee);

  /// Only for a tree that nobody writes any more.
  void clear();

private:
  Row *addChild(Row &Parent, Site &Callee);
  Row *childPastLimit(Row &Parent, Site &Callee);

  static inline uint32_t Limit = DefaultLimit;
  Row Root;
  GrowingArray<Row> Rows;
};

} // namespace dwell

#endif
