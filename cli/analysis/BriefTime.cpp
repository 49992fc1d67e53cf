#include "cli/analysis/BriefTime.h"

#include "cli/analysis/Wording.h"

using namespace llvm;

namespace dwell {

BriefTime::BriefTime(ArrayRef<Row> Rows, ArrayRef<Sample> Samples,
                     ColumnSet Columns)
    : Source(Rows), HasCpu(Columns[format::CpuNs]) {
  for (const Metric M : metricsIn(Columns))
    IsPresent.set(M);
  // Like samples are added up first, so that rounding does not depend on their
  // order.
  SampleSums Moves;
  for (const Sample &S : Samples)
    if (!S.isOfCall() && S.Callee != NoIndex && S.Callee != S.Context) {
      Moves.add({S.Context, S.Callee, NoIndex,
                 S.isOfInstruction() ? SampleKind::Program : S.Kind, S.Count,
                 S.Ns});
      const ColumnValues &Own = Rows[S.Context].Values;
      ByRow[S.Context].Time = timeOfRow(
          Own[format::SelfNs], Own[HasCpu ? format::CpuNs : format::SelfNs],
          Columns[format::NoCoreNs] ? Own[format::NoCoreNs] : 0);
    }
  if (ByRow.empty())
    return;
  for (const Sample &S : Samples) {
    const auto Known = ByRow.find(S.Context);
    if (Known == ByRow.end() || S.isOfCall())
      continue;
    Decided &Own = Known->second;
    if (S.Kind == SampleKind::Blocking) {
      Own.BlockingWeight += S.Ns;
      continue;
    }
    Own.Samples += S.Count;
    (S.isOfInstruction() ? Own.Time.RunningWeight : Own.Time.BlockedWeight) +=
        S.Ns;
  }
  for (const Sample &Sum : Moves.all())
    move(Sum);
}

void BriefTime::move(const Sample &Sum) {
  ByRow.try_emplace(Sum.Callee);
  Decided &From = ByRow[Sum.Context], &To = ByRow[Sum.Callee];
  const ColumnValues &Before = Source[Sum.Context].Values;
  const auto Move = [&](format::RowColumn Column, uint64_t Amount) {
    From.Change[Column] -= Amount;
    To.Change[Column] += Amount;
  };
  if (Sum.Kind == SampleKind::Blocking)
    return Move(format::BlockingNs,
                partOf(dividedBySamples(Before[format::BlockingNs],
                                        From.BlockingWeight),
                       Sum.Ns, From.BlockingWeight));

  const SampledTime::Share Part = Sum.isOfInstruction()
                                      ? From.Time.ofRunning(Sum.Ns)
                                      : From.Time.ofBlocked(Sum.Ns);
  const uint64_t Ns = Part.Ns + Part.NoCoreNs;
  Move(format::SelfNs, Ns);
  Move(format::NoCoreNs, Part.NoCoreNs);
  if (HasCpu && Sum.isOfInstruction())
    Move(format::CpuNs, Part.Ns);
  for (const format::RowColumn Column : {format::EstimatedNs, format::Looks})
    Move(Column, partOf(Before[Column], Ns, Before[format::SelfNs]));
  From.LostNs += Ns;
  To.GainedNs += Ns;
  To.GainedBy += Sum.Count;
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
