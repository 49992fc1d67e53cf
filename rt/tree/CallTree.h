// A calling-context tree in a growing two-dimensional array of counters: a row
// for each context, a column for each thing counted.
//
// One thread grows a tree, perhaps interrupted by its own signal handlers,
// which may never return. So a row is reserved, filled in and only then
// published, and there is no state in which a reader or a handler has to wait.
//
// A *switch* is a row whose site is a path of phases: what lies below it ran in
// that phase. A *scope* is a row that the thread cannot leave unnoticed: a
// switch, a timed function's row, or an external's while there is a timeline.
// Only the outermost row of a recursion is one.
//
// A function that is only counted never becomes current. Its first call makes a
// row (unknown path) current instead, which holds the counts of all such
// functions, and their time until samples have placed it.
// docs/architecture.md explains all three.

#ifndef DWELL_RT_TREE_CALLTREE_H
#define DWELL_RT_TREE_CALLTREE_H

#include "rt/abi/HeapRecorder.h"
#include "rt/base/Settings.h"
#include "rt/tree/ClockingBudget.h"
#include "rt/tree/Sites.h"

namespace dwell {

enum Column : uint8_t {
  Calls,
  SelfCycles,        ///< The stretches that the clock gave to the row.
  ScaledProbeCycles, ///< The probes' part of those, times ReadCost::Scale.
  WaitNs,            ///< The part of those in which the thread did not run.
  BlockingNs,
  NumColumns
};

struct Counts {
  uint64_t Columns[NumColumns];

  uint64_t &operator[](unsigned Index) { return Columns[Index]; }
  uint64_t operator[](unsigned Index) const { return Columns[Index]; }
};

struct RowLooks;
struct Window;

struct Row {
  Counter Columns[NumColumns];
  /// Its entry in the thread's LookTable, if it has one.
  Atomic<RowLooks *> Looks;
  /// The window that new calls enter. It is null until the first call.
  Atomic<Window *> Entry;
  /// Null at the root, and until the row is published.
  Atomic<Site *> Callee;
  /// The row that counts this call: this one or, for a recursive call, the
  /// ancestor that it is folded onto.
  Row *Context;

  Row *Parent;
  /// The nearest scope at or above it, or null.
  const Row *Scope;
  Atomic<Row *> Children, Branches[2];
  /// The slots that lead here. They hold the calls made on the fast path.
  Atomic<abi::Slot *> Slots;
  /// Links a deputy to its aliases, which WindowTable.h describes.
  Atomic<Row *> NextAlias;
  uint32_t Index;
  /// The row's index in the profile being collected.
  int32_t VisitIndex;
  /// How often the call took the slow path, and how often one of its callees
  /// found its slot taken.
  uint32_t Misses, Collisions;
  uint8_t WindowMoves;
  /// How many scopes are at or above it, up to the last tier of windows.
  uint8_t Tier;
  /// Whether its function is not yet on the stack of its parent.
  bool IsFirst;
  /// Whether it is (other paths), or below that.
  bool IsPastLimit;
  /// Whether it is (unknown path), or below that.
  bool IsPathUnknown;
  /// For an external: whether it blocked in its last long stretch.
  bool HasJustBlocked;
  /// For a call to an external: whether it is clocked.
  ClockingBudget Budget;
  /// The heap recorder changes it.
  mutable abi::AccountId HeapAccount;

  bool isClockedCall() const {
    const Site *Where = Callee.load();
    return Where && Where->Kind == SiteKind::ExternalCall &&
           Budget.allowsClocking();
  }

  bool isSwitch() const { return Parent && Callee.load()->isPhase(); }
  /// Whether each of its calls goes on the timeline as an external's.
  bool isTimelineCall() const {
    return Scope == this && Callee.load()->isExternal() &&
           !Callee.load()->IsTimed.load();
  }

  /// Returns the columns with the slots' calls added. Any thread may call it.
  Counts counts() const;
};
static_assert(sizeof(Row) == 160);

/// The nearest function at or above \p Start, or null.
const Site *functionOf(const Row &Start);

/// The path of phases that \p Any lies in, NoPhaseSite or UnknownPhaseSite.
inline const Site &phaseOf(const Row &Any) {
  for (const Row *Scope = Any.Scope; Scope; Scope = Scope->Parent->Scope)
    if (const Site &Own = *Scope->Callee.load(); Own.isPhase())
      return Own;
  return Any.IsPastLimit ? UnknownPhaseSite : NoPhaseSite;
}

class CallTree {
public:
  /// Sets how many rows a tree may have before new calls go under (other
  /// paths).
  static void setLimit(uint32_t Rows) { Limit = Rows; }
  static uint32_t limit() { return Limit; }

  /// Three rows have no parent and no site. The root takes the stretches with
  /// no profiled function on the stack, the second those in which the thread
  /// ticked, and the third the runtime's own.
  static constexpr unsigned NumTops = 3;
  Row &top(unsigned Index) { return Tops[Index]; }
  Row &root() { return Tops[0]; }
  Row &unclocked() { return Tops[1]; }
  Row &runtime() { return Tops[2]; }
  const GrowingArray<Row> &rows() const { return Rows; }

  /// The row for a call of \p Callee from \p Parent, or null if there is none.
  static Row *findChild(const Row &Parent, const Site &Callee);

  /// The same, adding it if need be; the call counts in its Context. Past the
  /// limit it is a child of the deputy for \p Parent. Null if memory ran out.
  /// For a path of phases it is a switch, or \p Parent if that can have none.
  Row *child(Row &Parent, Site &Callee);

  /// The row below (other paths) that takes the place of \p Any, whatever its
  /// callers. Null if memory ran out.
  ///
  /// A function has one such row, directly below. Its lines and external calls
  /// stay below that. So these rows and their children grow with the program's
  /// call graph, and not with the number of its paths.
  Row *deputyFor(Row &Any);

  /// False for a row of another tree.
  bool holds(const Row &Any) const {
    return &Any == &Tops[0] || Rows.at(Any.Index) == &Any;
  }

  /// Empties the tree, which no thread may be writing.
  void clear();

private:
  Row *findOrAdd(Row *Parent, Site *Callee);
  Row *addChild(Row &Parent, Site &Callee);
  Row *addSwitch(Row &Parent, Site &Path);

  static inline uint32_t Limit = DefaultMaxContexts;
  Row Tops[NumTops];
  GrowingArray<Row> Rows;
  uint32_t NumSwitches;
};

} // namespace dwell

#endif
