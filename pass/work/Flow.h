// Chooses few places at which to count, from which the counts of all others
// follow. It knows nothing of LLVM's code: a function is a graph in which as
// much flows out of each node as into it.
//
// The edges outside a spanning tree get the counters, and each edge of the tree
// is then a sum of others. The tree takes the edges that would cost most.

#ifndef DWELL_PASS_WORK_FLOW_H
#define DWELL_PASS_WORK_FLOW_H

#include <vector>

#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/SmallVector.h"

namespace dwell {

/// How the counts of the wanted edges are found. A *value* is a counter or a
/// sum, and the counters come first.
struct FlowPlan {
  struct Term {
    unsigned Value;
    bool IsSubtracted;
  };
  static constexpr unsigned NoValue = ~0U;

  /// The edge of each counter.
  std::vector<unsigned> Counters;
  /// Each has only earlier values as its terms.
  std::vector<llvm::SmallVector<Term, 2>> Sums;
  /// For each edge. Only one that is not wanted can have NoValue.
  std::vector<unsigned> ValueOf;
};

class Flow {
public:
  /// The node from which control enters a function, and to which it leaves.
  static constexpr unsigned Outside = 0;

  Flow() { addNode(); }

  unsigned addNode();
  /// Makes one node of two, for an edge that can have no counter or needs none.
  void merge(unsigned A, unsigned B) { Nodes.join(A, B); }
  /// \p Cost is that of a counter on the edge. Edges are numbered from 0.
  unsigned addEdge(unsigned From, unsigned To, double Cost, bool IsWanted);

  FlowPlan plan() const;

private:
  struct Edge {
    unsigned From, To;
    double Cost;
    bool IsWanted;
  };
  class Planner;

  llvm::IntEqClasses Nodes;
  unsigned NumNodes = 0;
  std::vector<Edge> Edges;
};

} // namespace dwell

#endif
