#include "cli/analysis/CallEdges.h"

#include "cli/analysis/CallPlaces.h"
#include "cli/model/Forest.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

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
    Edges[It->second].LacksCalls |= C.LacksCalls;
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

CallingLines callingLinesOf(const Profile &P) {
  std::map<std::tuple<uint32_t, uint32_t, llvm::StringRef, unsigned>,
           CallingLine>
      Sums;
  std::vector<bool> HasProbes(P.Functions.size());
  for (const SourceLine &Line : P.Lines)
    HasProbes[Line.Function] = true;
  for (const LineCall &Call : P.LineCalls) {
    const SourceLine &From = P.Lines[Call.Line];
    CallingLine &Sum = Sums[{From.Function, Call.Callee, From.File, From.Line}];
    Sum.IsExact = true;
    Sum.Inclusive += Call.Inclusive;
    Sum.Inclusive[metric::Calls] = Sum.Self[metric::Calls] += Call.Calls;
  }
  for (const CallPlace &Call : callPlacesOf(P))
    if (const uint32_t Caller = P.Contexts[Call.Caller].Function;
        Call.Nearest && !HasProbes[Caller])
      Sums[{Caller, P.Contexts[Call.Callee].Function, Call.Nearest->File,
            Call.Nearest->Line}]
          .addInclusive(Call.Time);
  for (const SampledCall &Call : P.SampledCalls)
    if (const SampledLine &From = P.SampledLines[Call.Line];
        P.Functions[Call.Callee].isInside())
      Sums[{From.Function, Call.Callee, From.File, From.Line}].addInclusive(
          Call);

  CallingLines All;
  for (auto &[Key, Sum] : Sums) {
    std::tie(std::ignore, std::ignore, Sum.File, Sum.Line) = Key;
    if (Sum.Line != 0 && Sum.Inclusive[P.Ranking] != 0)
      All[{std::get<0>(Key), std::get<1>(Key)}].push_back(Sum);
  }
  for (auto &Entry : All)
    llvm::stable_sort(Entry.second,
                      [&](const CallingLine &A, const CallingLine &B) {
                        return A.Inclusive[P.Ranking] > B.Inclusive[P.Ranking];
                      });
  return All;
}

} // namespace dwell
