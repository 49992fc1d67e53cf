#include "cli/analysis/BriefTime.h"

using namespace llvm;

namespace dwell {

BriefTime::BriefTime(const Track &T, bool HasCpu) : Source(T) {
  // The samples of each caller and callee are added up first, so that rounding
  // does not depend on their order.
  std::map<std::pair<uint32_t, uint32_t>, Sample> Pairs;
  for (const Sample &S : T.samples())
    if (S.Callee != NoIndex && S.Callee != S.Context) {
      Sample &Sum = Pairs[{S.Context, S.Callee}];
      Sum.Count += S.Count;
      Sum.CpuNs += S.CpuNs;
      ByRow[S.Context];
    }
  if (Pairs.empty())
    return;
  for (const Sample &S : T.samples())
    if (const auto Known = ByRow.find(S.Context); Known != ByRow.end()) {
      Known->second.Samples += S.Count;
      Known->second.SampledNs += S.CpuNs;
    }

  Adjusted = T.rows();
  for (const auto &[Rows, Sum] : Pairs) {
    const auto [Caller, Callee] = Rows;
    const ColumnValues &Before = T.rows()[Caller].Values;
    const uint64_t SelfNs = Before[format::SelfNs];
    const uint64_t SampledNs = ByRow[Caller].SampledNs;
    const uint64_t Ns =
        partOf(dividedBySamples(HasCpu ? std::min(SelfNs, Before[format::CpuNs])
                                       : SelfNs,
                                SampledNs),
               Sum.CpuNs, SampledNs);
    const auto Move = [&, From = Caller, To = Callee](format::RowColumn Column,
                                                      uint64_t Amount) {
      Adjusted[From].Values[Column] -= Amount;
      Adjusted[To].Values[Column] += Amount;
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

void BriefTime::addEvidence(uint32_t Index, Figures &Own) const {
  const auto Known = ByRow.find(Index);
  if (Known == ByRow.end())
    return;
  const Decided &By = Known->second;
  Own.InclusiveEvidence.DividedNs += By.GainedNs;
  Own.InclusiveEvidence.Samples += By.GainedBy;
  // What a row loses stays part of its inclusive time.
  Own.SelfEvidence.DividedNs += By.GainedNs + By.LostNs;
  Own.SelfEvidence.Samples += By.GainedBy + By.Samples;
}

bool mayLackBriefTime(const Figures &Own, bool HasSamples) {
  // A brief path seldom takes longer than this.
  constexpr uint64_t BriefNs = 10;
  return !HasSamples || (Own.SelfEvidence.Samples < Evidence::FewLooks &&
                         Own.calls() > Own.SelfEvidence.RawNs / 2 / BriefNs);
}

} // namespace dwell
