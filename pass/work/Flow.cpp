#include "pass/work/Flow.h"

#include <numeric>

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace dwell {

class Flow::Planner {
public:
  explicit Planner(const Flow &Graph) : Edges(Graph.Edges) {
    IntEqClasses Merged = Graph.Nodes;
    Merged.compress();
    EdgesAt.resize(Merged.getNumClasses());
    for (unsigned I = 0; I != Edges.size(); ++I) {
      Edge &Each = Edges[I];
      Each.From = Merged[Each.From];
      Each.To = Merged[Each.To];
      if (Each.From != Each.To) {
        EdgesAt[Each.From].push_back(I);
        EdgesAt[Each.To].push_back(I);
      }
    }
  }

  FlowPlan run() {
    const std::vector<bool> IsInTree = chooseTree();
    const std::vector<Branch> Branches = fromTheRoots(IsInTree);
    std::vector<bool> IsNeeded;
    IsNeeded.reserve(Edges.size());
    for (const Edge &Each : Edges)
      IsNeeded.push_back(Each.IsWanted);
    for (const auto &[Node, Up] : Branches)
      if (IsNeeded[Up])
        for (const unsigned Other : EdgesAt[Node])
          IsNeeded[Other] = true;

    Plan.ValueOf.assign(Edges.size(), FlowPlan::NoValue);
    for (unsigned I = 0; I != Edges.size(); ++I)
      if (IsNeeded[I] && !IsInTree[I]) {
        Plan.ValueOf[I] = Plan.Counters.size();
        Plan.Counters.push_back(I);
      }
    for (const Branch &Each : reverse(Branches))
      if (IsNeeded[Each.Up])
        Plan.ValueOf[Each.Up] = balance(Each);
    return std::move(Plan);
  }

private:
  /// A node, and the edge of the tree that joins it to its parent.
  struct Branch {
    unsigned Node, Up;
  };

  std::vector<bool> chooseTree() const {
    std::vector<unsigned> ByCost(Edges.size());
    std::iota(ByCost.begin(), ByCost.end(), 0);
    std::stable_sort(ByCost.begin(), ByCost.end(), [&](unsigned A, unsigned B) {
      return Edges[A].Cost > Edges[B].Cost;
    });
    std::vector<bool> IsInTree(Edges.size());
    IntEqClasses Joined(EdgesAt.size());
    for (const unsigned I : ByCost)
      if (Joined.findLeader(Edges[I].From) != Joined.findLeader(Edges[I].To)) {
        Joined.join(Edges[I].From, Edges[I].To);
        IsInTree[I] = true;
      }
    return IsInTree;
  }

  /// Parents come first. Outside is a root, since a function that is running
  /// has not yet balanced that node.
  std::vector<Branch> fromTheRoots(const std::vector<bool> &IsInTree) const {
    std::vector<Branch> Found;
    std::vector<bool> IsSeen(EdgesAt.size());
    auto AddChildren = [&](unsigned Node) {
      IsSeen[Node] = true;
      for (const unsigned I : EdgesAt[Node])
        if (const unsigned Far =
                Edges[I].From == Node ? Edges[I].To : Edges[I].From;
            IsInTree[I] && !IsSeen[Far])
          Found.push_back({Far, I});
    };
    size_t Next = 0;
    for (unsigned Root = Outside; Root != EdgesAt.size(); ++Root)
      if (!IsSeen[Root])
        for (AddChildren(Root); Next != Found.size(); ++Next)
          AddChildren(Found[Next].Node);
    return Found;
  }

  /// Returns the value of a branch's edge, from those of its node's others.
  unsigned balance(Branch At) {
    auto Enters = [&](unsigned I) { return Edges[I].To == At.Node; };
    SmallVector<FlowPlan::Term, 2> Terms;
    for (const unsigned I : EdgesAt[At.Node])
      if (I != At.Up)
        Terms.push_back({Plan.ValueOf[I], Enters(I) == Enters(At.Up)});
    if (Terms.size() == 1 && !Terms[0].IsSubtracted)
      return Terms[0].Value;
    Plan.Sums.push_back(std::move(Terms));
    return Plan.Counters.size() + Plan.Sums.size() - 1;
  }

  std::vector<Edge> Edges;
  /// It leaves out an edge from a node to itself, which changes no balance.
  std::vector<SmallVector<unsigned, 4>> EdgesAt;
  FlowPlan Plan;
};

unsigned Flow::addNode() {
  Nodes.grow(NumNodes + 1);
  return NumNodes++;
}

unsigned Flow::addEdge(unsigned From, unsigned To, double Cost, bool IsWanted) {
  Edges.push_back({From, To, Cost, IsWanted});
  return Edges.size() - 1;
}

FlowPlan Flow::plan() const { return Planner(*this).run(); }

} // namespace dwell
