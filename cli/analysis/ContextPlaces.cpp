#include "cli/analysis/ContextPlaces.h"

using namespace llvm;

namespace dwell {
namespace {

/// The samples' order decides how times are rounded. This one does not depend
/// on the order in which dumps were read.
void sortSamples(Profile &P) {
  const auto FunctionsOf = [&](const Sample &S) {
    return std::make_pair(P.Contexts[S.Context].Function,
                          S.isOfCall() ? P.Contexts[S.Callee].Function : 0);
  };
  for (std::vector<Sample> *List : {&P.Samples, &P.CallSamples})
    std::sort(List->begin(), List->end(),
              [&](const Sample &A, const Sample &B) {
                return FunctionsOf(A) != FunctionsOf(B)
                           ? FunctionsOf(A) < FunctionsOf(B)
                           : P.Places->isBefore(A, B);
              });
}

/// The same for work, whose order decides that of the inlined functions.
void sortWorkByLine(Profile &P) {
  stable_sort(P.WorkByLine, [&](const LineWork &A, const LineWork &B) {
    const uint32_t OfA = P.Contexts[A.Context].Function;
    const uint32_t OfB = P.Contexts[B.Context].Function;
    return OfA != OfB ? OfA < OfB : P.Places->isFrameBefore(A.Frame, B.Frame);
  });
}

} // namespace

Sample inContexts(Sample OfRows, ArrayRef<uint32_t> ContextOfRow) {
  Sample S = withRowsMoved(OfRows, ContextOfRow);
  if (!S.isOfCall() && OfRows.Callee != NoIndex)
    S.Context = std::exchange(S.Callee, NoIndex);
  return S;
}

void addSamples(ArrayRef<Sample> OfRows, ArrayRef<uint32_t> ContextOfRow,
                bool WithCalls, Profile &P) {
  SampleSums Own, OfCalls;
  for (const Sample &Each : OfRows)
    if (Each.isOfInstruction())
      Own.add(inContexts(Each, ContextOfRow));
    else if (Each.isOfCall() && WithCalls)
      OfCalls.add(inContexts(Each, ContextOfRow));
  P.Samples = Own.all();
  P.CallSamples = OfCalls.all();
  sortSamples(P);
}

void addWorkByLine(ArrayRef<LineWork> OfRows, ArrayRef<uint32_t> ContextOfRow,
                   Profile &P) {
  if (OfRows.empty())
    return;
  LineWorkSums Sums;
  Sums.add(OfRows, ContextOfRow);
  P.WorkByLine = Sums.all();
  sortWorkByLine(P);
  // A dump may claim more for a row's lines than for the row.
  std::vector<uint64_t> Taken(P.Contexts.size());
  for (LineWork &Each : P.WorkByLine) {
    const uint64_t Own = P.Contexts[Each.Context].Self[metric::Work];
    Each.Work = std::min(Each.Work, Own - Taken[Each.Context]);
    Taken[Each.Context] += Each.Work;
  }
}

} // namespace dwell
