#include "cli/export/LineStacks.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace dwell {

unsigned LineStacks::firstLineOf(uint32_t ContextIndex) const {
  return P.Functions[P.Contexts[ContextIndex].Function].Line;
}

void LineStacks::move(uint32_t ContextIndex, unsigned Line, Metric M,
                      int64_t Amount, Amounts &Rest,
                      std::map<Stack, Amounts> &Parts) {
  while (Amount > 0) {
    Stack Lines{Line};
    std::vector<int64_t *> Budgets;
    int64_t Part = Amount;
    for (uint32_t I = ContextIndex; P.Contexts[I].Parent != NoIndex;
         I = P.Contexts[I].Parent) {
      LineAmounts &Calling = Left[I].Calling;
      const auto Next = find_if(
          Calling, [M](const auto &Entry) { return Entry.second[M] > 0; });
      if (Next == Calling.end()) {
        Lines.push_back(firstLineOf(P.Contexts[I].Parent));
        continue;
      }
      Lines.push_back(Next->first);
      Budgets.push_back(&Next->second[M]);
      Part = std::min(Part, Next->second[M]);
    }
    for (int64_t *Budget : Budgets)
      *Budget -= Part;
    addDivided(M, Part, Parts[std::move(Lines)]);
    addDivided(M, -Part, Rest);
    Amount -= Part;
  }
}

std::map<LineStacks::Stack, Amounts> LineStacks::take(uint32_t ContextIndex) {
  std::map<Stack, Amounts> Parts;
  Amounts Rest = P.Contexts[ContextIndex].Self;
  for (const Metric M : Metrics) {
    for (const auto &[Line, Self] : Left[ContextIndex].Self)
      move(ContextIndex, Line, M, Self[M], Rest, Parts);
    move(ContextIndex, firstLineOf(ContextIndex), M, Rest[M], Rest, Parts);
  }
  // Calls and allocations have no known lines.
  if (Parts.empty() || !Rest.isZero()) {
    Stack Lines;
    for (uint32_t I = ContextIndex; I != NoIndex; I = P.Contexts[I].Parent)
      Lines.push_back(firstLineOf(I));
    Parts[std::move(Lines)] += Rest;
  }
  return Parts;
}

} // namespace dwell
