#include "cli/model/Balance.h"

#include "llvm/ADT/STLExtras.h"

#include <utility>

using namespace llvm;

namespace dwell {
namespace {

/// The runtime refines its clock's rate as it runs, so a time that did not
/// change may differ between two dumps, by far less than one part in this.
constexpr uint64_t DriftParts = 1000;

void cancel(uint64_t &A, uint64_t &B) {
  const uint64_t Common = std::min(A, B);
  A -= Common;
  B -= Common;
}

uint64_t scaled(uint64_t Amount, uint64_t Numerator, uint64_t Denominator) {
  return static_cast<uint64_t>(
      __extension__ static_cast<unsigned __int128>(Amount) * Numerator /
      Denominator);
}

/// Whether a column that the clock's rate does not affect has anything left.
bool hasCounts(const ColumnValues &Left) {
  constexpr format::RowColumn Drifting[] = {format::SelfNs, format::ProbeNs,
                                            format::SampledNs, format::CpuNs};
  for (unsigned I = format::Calls; I != format::NumRowColumns; ++I)
    if (const auto C = static_cast<format::RowColumn>(I);
        Left[C] != 0 && !is_contained(Drifting, C))
      return true;
  return false;
}

/// A phase that was open at the earlier dump has moved to a higher bucket
/// since.
void cancelHistograms(PhaseRow &Later, PhaseRow &Earlier) {
  for (auto &[Bucket, Count] : Earlier.Histogram)
    if (const auto It = Later.Histogram.find(Bucket);
        It != Later.Histogram.end())
      cancel(It->second, Count);
  for (auto &[Bucket, Count] : Earlier.Histogram)
    for (auto It = Later.Histogram.upper_bound(Bucket);
         Count != 0 && It != Later.Histogram.end(); ++It)
      cancel(It->second, Count);
}

/// Drops the empty buckets, and narrows the extremes to those that are left.
void fitToHistogram(PhaseRow &Phase) {
  for (auto It = Phase.Histogram.begin(); It != Phase.Histogram.end();)
    It = It->second == 0 ? Phase.Histogram.erase(It) : std::next(It);
  if (Phase.Histogram.empty())
    return;
  if (const unsigned Next = Phase.Histogram.rbegin()->first + 1;
      Next != format::NumBuckets)
    Phase.MaxNs = std::min(Phase.MaxNs, format::bucketStart(Next) - 1);
  Phase.MinNs =
      std::min(std::max(Phase.MinNs,
                        format::bucketStart(Phase.Histogram.begin()->first)),
               Phase.MaxNs);
}

/// Returns the share of \p RowsNs that the kernel's figure allows, by the rule
/// that the runtime applies to a whole run.
uint64_t cpuShare(uint64_t RowsNs, uint64_t KernelNs) {
  const uint64_t ToleratedNs = KernelNs + KernelNs / 100 + 3'000'000;
  return KernelNs != 0 && RowsNs > ToleratedNs
             ? scaled(KernelNs, Thread::WholeShare, RowsNs)
             : Thread::WholeShare;
}

/// Adds to \p Into the \p Kept ones of \p Nodes and their ancestors, as
/// \p NodeAt gives them. Returns their new indexes.
template <typename Node, typename NodeFn>
std::vector<uint32_t> addWithAncestors(const std::vector<Node> &Nodes,
                                       std::vector<bool> Kept, NodeFn NodeAt,
                                       Track &Into) {
  for (size_t I = Nodes.size(); I-- != 0;)
    if (Kept[I] && Nodes[I].Parent != NoIndex)
      Kept[Nodes[I].Parent] = true;
  std::vector<uint32_t> Moved(Nodes.size(), NoIndex);
  for (size_t I = 0; I != Nodes.size(); ++I) {
    if (!Kept[I])
      continue;
    Node New = NodeAt(I);
    if (New.Parent != NoIndex)
      New.Parent = Moved[New.Parent];
    Moved[I] = Into.add(New);
  }
  return Moved;
}

} // namespace

Balance::Balance(const Track &Source)
    : Source(Source), Info(Source.threads().begin()->second),
      Unclaimed(Info.Count), Samples(Source.samples()), Phases(Source.phases()),
      Subjects(Source.subjects()), Counters(Source.counters()) {
  Rows.reserve(Source.rows().size());
  for (const Row &Each : Source.rows()) {
    ColumnValues &Values = Rows.emplace_back(Each.Values);
    // Each dump has a share of its own, so only unscaled times can be compared.
    if (Info.CpuShare != Thread::WholeShare && Info.CpuShare != 0)
      Values[format::CpuNs] = std::min(
          scaled(Values[format::CpuNs], Thread::WholeShare, Info.CpuShare),
          Values[format::SelfNs]);
  }
}

std::vector<uint32_t> Balance::findRows(const Balance &Earlier) const {
  std::vector<uint32_t> Found;
  Found.reserve(Earlier.Rows.size());
  for (const Row &Each : Earlier.Source.rows()) {
    const uint32_t Parent =
        Each.Parent == NoIndex ? NoIndex : Found[Each.Parent];
    const bool LacksParent = Parent == NoIndex && Each.Parent != NoIndex;
    Found.push_back(LacksParent ? NoIndex : Source.findRow(Parent, Each.Site));
  }
  return Found;
}

bool Balance::covers(const Balance &Earlier) const {
  if (Unclaimed < Earlier.Unclaimed ||
      Info.WallNs < Earlier.Info.WallNs - Earlier.Info.WallNs / DriftParts)
    return false;
  const std::vector<uint32_t> Found = findRows(Earlier);
  for (size_t I = 0; I != Found.size(); ++I)
    if (Earlier.Rows[I][format::Calls] >
        (Found[I] == NoIndex ? 0 : Rows[Found[I]][format::Calls]))
      return false;
  return true;
}

void Balance::settleRows(Balance &Earlier) {
  const std::vector<uint32_t> Found = findRows(Earlier);
  for (size_t I = 0; I != Found.size(); ++I)
    for (unsigned C = format::Calls;
         Found[I] != NoIndex && C != format::NumRowColumns; ++C)
      cancel(Rows[Found[I]][static_cast<format::RowColumn>(C)],
             Earlier.Rows[I][static_cast<format::RowColumn>(C)]);
  for (Sample &Each : Earlier.Samples) {
    Sample Like = Each;
    Like.Context = Found[Each.Context];
    if (const uint32_t Index = Source.findSample(Like); Index != NoIndex) {
      cancel(Samples[Index].Count, Each.Count);
      cancel(Samples[Index].CpuNs, Each.CpuNs);
    }
  }
}

void Balance::settlePhases(Balance &Earlier) {
  std::vector<uint32_t> Found;
  for (PhaseRow &Each : Earlier.Phases) {
    const uint32_t Parent =
        Each.Parent == NoIndex ? NoIndex : Found[Each.Parent];
    const bool LacksParent = Parent == NoIndex && Each.Parent != NoIndex;
    Found.push_back(LacksParent ? NoIndex
                                : Source.findPhase(Parent, Each.Name));
    if (Found.back() == NoIndex)
      continue;
    PhaseRow &Own = Phases[Found.back()];
    cancel(Own.Calls, Each.Calls);
    cancel(Own.InclusiveNs, Each.InclusiveNs);
    cancelHistograms(Own, Each);
  }
}

void Balance::settle(Balance &Earlier, bool HadEnded) {
  IsSettled = true;
  if (HadEnded)
    Info.Count -= std::min(Unclaimed, Earlier.Unclaimed);
  cancel(Unclaimed, Earlier.Unclaimed);
  cancel(Info.WallNs, Earlier.Info.WallNs);
  cancel(Info.CpuNs, Earlier.Info.CpuNs);
  cancel(Info.WaitedNs, Earlier.Info.WaitedNs);
  if (Info.PhaseWallNs && Earlier.Info.PhaseWallNs)
    cancel(*Info.PhaseWallNs, *Earlier.Info.PhaseWallNs);
  settleRows(Earlier);
  settlePhases(Earlier);
  for (auto &[Name, Each] : Earlier.Subjects)
    if (const auto It = Subjects.find(Name); It != Subjects.end()) {
      cancel(It->second.Calls, Each.Calls);
      cancel(It->second.InclusiveNs, Each.InclusiveNs);
    }
  // Counters may fall, and they wrap.
  for (auto &[Name, Each] : Earlier.Counters)
    if (const auto It = Counters.find(Name); It != Counters.end())
      It->second.Value = static_cast<int64_t>(
          static_cast<uint64_t>(It->second.Value) -
          static_cast<uint64_t>(std::exchange(Each.Value, 0)));
}

bool Balance::isDrift(uint64_t LeftNs, uint64_t WholeNs) const {
  constexpr uint64_t RoundingNs = 2;
  return LeftNs <= std::min(WholeNs, Info.WallNs) / DriftParts + RoundingNs;
}

void Balance::addRows(Track &Rest, Thread &Facts) const {
  std::vector<bool> HasRun(Rows.size());
  for (const Sample &Each : Samples)
    for (const uint32_t Index : {Each.Context, Each.Callee})
      if (Each.Count != 0 && Index != NoIndex)
        HasRun[Index] = true;
  const auto CpuOf = [&](size_t I) {
    return std::min(Rows[I][format::CpuNs], Rows[I][format::SelfNs]);
  };
  uint64_t CpuNs = 0;
  for (size_t I = 0; I != Rows.size(); ++I) {
    HasRun[I] = HasRun[I] || hasCounts(Rows[I]) ||
                !isDrift(Rows[I][format::SelfNs],
                         Source.rows()[I].Values[format::SelfNs]);
    CpuNs += HasRun[I] ? CpuOf(I) : 0;
  }
  Facts.CpuShare = cpuShare(CpuNs, Info.CpuNs);

  const auto RowAt = [&](size_t I) {
    Row New{Source.rows()[I].Parent, Source.rows()[I].Site, {}};
    if (!HasRun[I])
      return New;
    New.Values = Rows[I];
    New.Values[format::SampledNs] =
        std::min(Rows[I][format::SampledNs], Rows[I][format::SelfNs]);
    New.Values[format::CpuNs] =
        scaled(CpuOf(I), Facts.CpuShare, Thread::WholeShare);
    return New;
  };
  const std::vector<uint32_t> Moved =
      addWithAncestors(Source.rows(), HasRun, RowAt, Rest);
  for (Sample Each : Samples) {
    if (Each.Count == 0)
      continue;
    Each.Context = Moved[Each.Context];
    if (Each.Callee != NoIndex)
      Each.Callee = Moved[Each.Callee];
    Rest.add(Each);
  }
}

void Balance::addPhases(Track &Rest) const {
  std::vector<bool> HasRun(Phases.size());
  for (size_t I = 0; I != Phases.size(); ++I)
    HasRun[I] = Phases[I].Calls != 0 ||
                !isDrift(Phases[I].InclusiveNs, Source.phases()[I].InclusiveNs);
  const auto PhaseAt = [&](size_t I) {
    PhaseRow New = Phases[I];
    fitToHistogram(New);
    return New;
  };
  addWithAncestors(Phases, std::move(HasRun), PhaseAt, Rest);
}

Track Balance::rest() const {
  if (!IsSettled)
    return Source;
  Track Rest;
  Thread Facts = Info;
  addRows(Rest, Facts);
  if (Facts.Count == 0 && none_of(Rest.rows(), [](const Row &Each) {
        return Each.Values[format::Calls] != 0;
      }))
    return {};
  // A thread's whole life counts once it has begun a phase.
  if (Facts.PhaseWallNs)
    Facts.PhaseWallNs = std::min(*Facts.PhaseWallNs, Facts.WallNs);
  Rest.add(Facts);
  addPhases(Rest);
  for (const auto &[Name, Each] : Subjects)
    if (Each.Calls != 0 ||
        !isDrift(Each.InclusiveNs, Source.subjects().at(Name).InclusiveNs))
      Rest.add(Each);
  for (const Counter &Each : make_second_range(Counters))
    if (Each.Value != 0)
      Rest.add(Each);
  return Rest;
}

} // namespace dwell
