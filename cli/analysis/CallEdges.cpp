#include "cli/analysis/CallEdges.h"

#include "cli/model/Forest.h"

#include "llvm/ADT/DenseMap.h"

namespace dwell {

std::vector<CallEdge> callEdges(const Profile &P) {
  std::vector<CallEdge> Edges;
  std::vector<uint32_t> EdgeOfContext;
  llvm::DenseMap<std::pair<uint32_t, uint32_t>, uint32_t> Indexes;
  for (const Context &C : P.Contexts) {
    const uint32_t Caller =
        C.Parent == NoIndex ? NoIndex : P.Contexts[C.Parent].Function;
    const auto [It, IsNew] =
        Indexes.try_emplace({Caller, C.Function}, Edges.size());
    if (IsNew)
      Edges.push_back({{}, Caller, C.Function});
    Edges[It->second].addSelf(C);
    EdgeOfContext.push_back(It->second);
  }

  std::vector<uint32_t> Open(Edges.size());
  Forest(P.Contexts)
      .walk(
          [&](uint32_t Index) {
            const uint32_t Edge = EdgeOfContext[Index];
            if (Open[Edge]++ == 0)
              Edges[Edge].addInclusive(P.Contexts[Index]);
            return true;
          },
          [&](uint32_t Index) { --Open[EdgeOfContext[Index]]; });
  return Edges;
}

} // namespace dwell
