#include "cli/analysis/PhaseTotals.h"

#include "cli/model/Forest.h"

namespace dwell {

std::vector<uint32_t> addPhaseTotals(const Track &T, Profile &P) {
  const std::vector<PhaseRow> &Rows = T.phases();
  Forest Tree(Rows);
  Tree.sortChildren([&](uint32_t A, uint32_t B) {
    return std::tie(Rows[B].InclusiveNs, Rows[A].Name) <
           std::tie(Rows[A].InclusiveNs, Rows[B].Name);
  });
  std::vector<uint32_t> PhaseOfRow(Rows.size());
  uint32_t Current = NoIndex;
  Tree.walk(
      [&](uint32_t Index) {
        const PhaseRow &Row = Rows[Index];
        P.Phases.push_back({Current, Row.Name, Row.Calls, Row.InclusiveNs,
                            Row.MinNs, Row.medianNs(), Row.p99Ns(), Row.MaxNs});
        PhaseOfRow[Index] = Current = P.Phases.size() - 1;
        return true;
      },
      [&](uint32_t) { Current = P.Phases[Current].Parent; });

  for (const auto &Entry : T.threads())
    P.UnattributedNs += Entry.second.PhaseWallNs.value_or(0);
  for (const uint32_t Root : Tree.childrenOf(NoIndex))
    P.UnattributedNs -= std::min(P.UnattributedNs, Rows[Root].InclusiveNs);

  for (const auto &Entry : T.subjects())
    P.Subjects.push_back(Entry.second);
  std::stable_sort(P.Subjects.begin(), P.Subjects.end(),
                   [](const Subject &A, const Subject &B) {
                     return A.InclusiveNs > B.InclusiveNs;
                   });
  for (const auto &Entry : T.counters())
    P.Counters.push_back(Entry.second);
  return PhaseOfRow;
}

void addPhaseAmounts(const Track &T, const PhasePaths &Paths,
                     llvm::ArrayRef<uint32_t> PhaseOfRow, Profile &P) {
  if (T.phases().empty())
    return;
  const std::vector<uint32_t> RowOfPath = T.findPhases(Paths);
  for (const auto &[Key, Values] : T.Shares.Rows) {
    if (Key.second >= RowOfPath.size() || RowOfPath[Key.second] == NoIndex)
      continue;
    Amounts &Sum = P.Phases[PhaseOfRow[RowOfPath[Key.second]]].Inclusive;
    for (const Metric M : P.Metrics)
      if (isCountedInRows(M))
        Sum[M] += evaluate(definitionOf(M).Amount, Values, {}, P.IsRaw);
  }
  for (const Phase &Each : llvm::reverse(P.Phases))
    if (Each.Parent != NoIndex)
      P.Phases[Each.Parent].Inclusive += Each.Inclusive;
}

uint64_t timeOutsidePhases(const Track &T, bool IsRaw) {
  const auto TimeOf = [&](const ColumnValues &Values) -> uint64_t {
    return evaluate(definitionOf(metric::Wall).Amount, Values, {}, IsRaw);
  };
  uint64_t Ns = 0;
  for (const Row &Each : T.rows())
    Ns += TimeOf(Each.Values);
  for (const auto &[Key, Values] : T.Shares.Rows)
    if (Key.second != NoIndex && Key.second != UnknownPath)
      Ns -= std::min(Ns, TimeOf(Values));
  return Ns;
}

} // namespace dwell
