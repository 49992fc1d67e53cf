#include "cli/analysis/MinorContexts.h"

#include "cli/analysis/FunctionTotals.h"
#include "cli/analysis/Suspensions.h"
#include "cli/model/Forest.h"
#include "cli/model/RowsOfCalls.h"
#include "cli/support/Progress.h"

using namespace llvm;

namespace dwell {

MinorContexts::MinorContexts(const Track &T, const BriefTime &Source,
                             std::vector<uint32_t> FunctionOfSite, Profile &P)
    : Rows(T.rows()), Source(Source), FunctionOfSite(std::move(FunctionOfSite)),
      P(P), IsNeeded(rowsOfCalls(T.Calls, Rows.size())) {
  for (const Sample &Each : T.samples())
    for (const uint32_t Index : {Each.Context, Each.Callee})
      if (Index != NoIndex)
        IsNeeded.set(Index);
  for (uint32_t I = Rows.size(); I-- != 0;) {
    if (Rows[I].Parent == NoIndex) {
      IsNeeded.set(I);
    } else if (IsNeeded[I] || usedHeap(I) ||
               isAwait(P.Functions[functionOf(I)])) {
      IsNeeded.set(I);
      IsNeeded.set(Rows[I].Parent);
    }
  }
}

bool MinorContexts::usedHeap(uint32_t RowIndex) const {
  const ColumnValues &Values = Rows[RowIndex].Values;
  for (unsigned I = format::FirstHeapColumn; I != format::NumRowColumns; ++I)
    if (Values[static_cast<format::RowColumn>(I)] != 0)
      return true;
  return false;
}

std::vector<Context>
MinorContexts::addToSums(ArrayRef<uint32_t> ContextOfRow) const {
  FunctionSums Sums(P);
  // The figures of the minor contexts on the current path.
  std::vector<Figures> Path;
  std::vector<Context> Waits;
  DenseMap<std::pair<uint32_t, uint32_t>, uint32_t> WaitIndexes;
  uint32_t Root = NoIndex;
  const auto AddWait = [&](uint32_t Waiter, const Figures &Own) {
    const auto [It, IsNew] =
        WaitIndexes.try_emplace({Root, Waiter}, Waits.size());
    if (IsNew)
      Waits.push_back({{}, Root, Waiter});
    Waits[It->second].add(Own);
  };
  const auto Enter = [&](uint32_t Index) {
    Progress::advanceAt(Index);
    Sums.enter(functionOf(Index), functionOf(Rows[Index].Parent));
    if (Rows[Index].Parent == NoIndex)
      Root = ContextOfRow[Index];
    if (!has(Index))
      return true;
    Path.push_back(Source.figuresOf(Index, P.IsRaw));
    if (Path.back().Self[metric::Wait] != 0)
      AddWait(functionOf(Index), Path.back());
    return true;
  };
  Forest(Rows).walk(Enter, [&](uint32_t Index) {
    const uint32_t Parent = Rows[Index].Parent;
    Sums.leave(functionOf(Index), functionOf(Parent),
               has(Index) ? &Path.back() : nullptr);
    if (!has(Index))
      return;
    Figures &Above =
        has(Parent) ? Path[Path.size() - 2] : P.Contexts[ContextOfRow[Parent]];
    Above.addInclusive(Path.back());
    Path.pop_back();
  });
  return Waits;
}

} // namespace dwell
