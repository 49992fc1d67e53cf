#include "cli/analysis/BriefTime.h"

#include "cli/analysis/Wording.h"

using namespace llvm;

namespace dwell {

BriefTime::BriefTime(ArrayRef<Row> Rows, ArrayRef<Sample> Samples,
                     ColumnSet Columns)
    : Source(Rows) {
  for (const Metric M : metricsIn(Columns))
    IsPresent.set(M);
  const bool HasCpu = Columns[format::CpuNs];
  // The samples of each caller and callee are added up first, so that rounding
  // does not depend on their order.
  std::map<std::pair<uint32_t, uint32_t>, Sample> Pairs;
  for (const Sample &S : Samples)
    if (!S.isOfCall() && S.Callee != NoIndex && S.Callee != S.Context) {
      Sample &Sum = Pairs[{S.Context, S.Callee}];
      Sum.Count += S.Count;
      Sum.Ns += S.Ns;
      ByRow[S.Context];
    }
  if (Pairs.empty())
    return;
  for (const Sample &S : Samples)
    if (const auto Known = ByRow.find(S.Context);
        Known != ByRow.end() && !S.isOfCall()) {
      Known->second.Samples += S.Count;
      Known->second.SampledNs += S.Ns;
    }

  for (const auto &[Pair, Sum] : Pairs) {
    const auto [Caller, Callee] = Pair;
    const ColumnValues &Before = Rows[Caller].Values;
    const uint64_t SelfNs = Before[format::SelfNs];
    const uint64_t SampledNs = ByRow[Caller].SampledNs;
    const uint64_t Ns =
        partOf(dividedBySamples(HasCpu ? std::min(SelfNs, Before[format::CpuNs])
                                       : SelfNs,
                                SampledNs),
               Sum.Ns, SampledNs);
    const auto Move = [&, From = Caller, To = Callee](format::RowColumn Column,
                                                      uint64_t Amount) {
      ByRow[From].Change[Column] -= Amount;
      ByRow[To].Change[Column] += Amount;
    };
    Move(format::SelfNs, Ns);
    if (HasCpu)
      Move(format::CpuNs, Ns);
    for (const format::RowColumn Column : {format::EstimatedNs, format::Looks})
      Move(Column, partOf(Before[Column], Ns, SelfNs));
    ByRow[Caller].LostNs += Ns;
    ByRow[Callee].GainedNs += Ns;
    ByRow[Callee].GainedBy += Sum.Count;
  }
}

ColumnValues BriefTime::valuesOf(uint32_t Index) const {
  ColumnValues Values = Source[Index].Values;
  if (const auto Known = ByRow.find(Index); Known != ByRow.end())
    Values += Known->second.Change;
  return Values;
}

Figures BriefTime::figuresOf(uint32_t Index, bool IsRaw) const {
  const ColumnValues Values = valuesOf(Index);
  Figures Own;
  // With constant bounds the compiler unrolls this and inlines each formula.
  for (unsigned I = 0; I != metric::NumMetrics; ++I)
    if (IsPresent[I])
      Own.Self[static_cast<Metric>(I)] =
          evaluate(metric::Table[I].Amount, Values, Own.Self, IsRaw);
  Own.Inclusive = Own.Self;
  Own.SelfEvidence = Own.InclusiveEvidence = {
      Values[format::SelfNs], Values[format::ProbeNs],
      Values[format::EstimatedNs], Values[format::Looks]};
  const auto Known = ByRow.find(Index);
  if (Known == ByRow.end())
    return Own;
  const Decided &By = Known->second;
  Own.InclusiveEvidence.DividedNs += By.GainedNs;
  Own.InclusiveEvidence.Samples += By.GainedBy;
  // What a row loses stays part of its inclusive time.
  Own.SelfEvidence.DividedNs += By.GainedNs + By.LostNs;
  Own.SelfEvidence.Samples += By.GainedBy + By.Samples;
  return Own;
}

bool mayLackBriefTime(const Figures &Own, bool HasSamples) {
  return !HasSamples ||
         (Own.SelfEvidence.Samples < Evidence::FewLooks &&
          Own.calls() > Own.SelfEvidence.RawNs / 2 / limit::BriefNs);
}

} // namespace dwell
