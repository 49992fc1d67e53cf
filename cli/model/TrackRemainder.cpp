#include "cli/model/TrackRemainder.h"

#include "cli/model/RowsOfCalls.h"
#include "rt/abi/Proportion.h"

#include "llvm/ADT/STLExtras.h"

#include <utility>

using namespace llvm;

namespace dwell {
namespace {

/// The runtime refines its clock's rate as it runs, so a time that did not
/// change may differ between two dumps, by far less than one part in this.
constexpr uint64_t DriftParts = 1000;

/// Whether a column that holds still in a row which does not run has anything
/// left.
bool hasCounts(const ColumnValues &Left) {
  constexpr format::RowColumn Drifting[] = {format::SelfNs, format::ProbeNs,
                                            format::EstimatedNs, format::CpuNs,
                                            format::NoCoreNs};
  for (unsigned I = format::Calls; I != format::NumRowColumns; ++I)
    if (const auto C = static_cast<format::RowColumn>(I);
        Left[C] != 0 && !is_contained(Drifting, C))
      return true;
  return false;
}

/// Each older dump has a share of its own, so only unscaled times can be
/// compared. Any dump has a peak of its own, which cannot be.
ColumnValues comparable(ColumnValues Values, uint64_t CpuShare) {
  Values[format::PeakBytes] = 0;
  if (CpuShare != Thread::WholeShare && CpuShare != 0)
    Values[format::CpuNs] =
        std::min(partOf(Values[format::CpuNs], Thread::WholeShare, CpuShare),
                 Values[format::SelfNs]);
  return Values;
}

/// Returns what is \p Left of a row as a dump would have it.
ColumnValues fitted(ColumnValues Left, uint64_t ClaimedNs, uint64_t KernelNs) {
  const uint64_t SelfNs = Left[format::SelfNs];
  Left[format::EstimatedNs] = std::min(Left[format::EstimatedNs], SelfNs);
  Left[format::CpuNs] =
      fitToKernel(std::min(Left[format::CpuNs], SelfNs), ClaimedNs, KernelNs);
  return Left;
}

bool isOpenWait(const Sample &S) {
  return !S.isOfInstruction() && S.isCutShort();
}

/// Returns the sample that has the wait which was \p Open, if it has ended. A
/// wait counts whole when it ends, so that is the one which has grown most, if
/// it has grown enough.
Sample *endOf(const Sample &Open, std::vector<Sample> &Grown) {
  Sample *Found = nullptr;
  for (Sample &Each : Grown)
    if (Each.Kind == Open.Kind && !isOpenWait(Each) &&
        Each.Context == Open.Context &&
        (!Open.isOfCall() || Each.Callee == Open.Callee) &&
        Each.Ns >= (Found ? Found->Ns : Open.Ns))
      Found = &Each;
  return Found;
}

/// \p Found holds the later index of each earlier row, and \p IndexOf finds a
/// sample in \p Later.
void cancelSamples(std::vector<Sample> &Later, std::vector<Sample> &Earlier,
                   ArrayRef<uint32_t> Found,
                   function_ref<uint32_t(const Sample &)> IndexOf) {
  for (const bool AreOpen : {false, true})
    for (Sample &Each : Earlier) {
      if (isOpenWait(Each) != AreOpen)
        continue;
      const Sample Like = withRowsMoved(Each, Found);
      Sample *Same = AreOpen ? endOf(Like, Later) : nullptr;
      if (const uint32_t Index = IndexOf(Like); !Same && Index != NoIndex)
        Same = &Later[Index];
      if (Same) {
        cancelCommon(Same->Count, Each.Count);
        cancelCommon(Same->Ns, Each.Ns);
      }
    }
}

} // namespace

TrackRemainder::TrackRemainder(Track Whole)
    : Source(std::move(Whole)), Info(Source.threads().begin()->second),
      Unclaimed(Info.Count), Samples(Source.samples()),
      RowShares(Source.Shares.Rows), Phases(Source.phases()),
      Calls(Source.Calls), Subjects(Source.subjects()),
      Counters(Source.counters()) {
  for (ColumnValues &Each : make_second_range(RowShares))
    Each = comparable(Each, Info.CpuShare);
  for (const auto &[Path, Sums] : Source.Shares.Samples)
    SampleShares[Path] = Sums.all();
}

void TrackRemainder::beginSettling() {
  if (std::exchange(IsSettled, true))
    return;
  WholeSelfNs.reserve(Source.rows().size());
  for (uint32_t I = 0; I != Source.rows().size(); ++I) {
    ColumnValues &Values = Source.valuesOfRow(I);
    WholeSelfNs.push_back(Values[format::SelfNs]);
    Values = comparable(Values, Info.CpuShare);
  }
}

bool TrackRemainder::covers(const TrackRemainder &Earlier) const {
  if (Unclaimed < Earlier.Unclaimed ||
      Info.WallNs < Earlier.Info.WallNs - Earlier.Info.WallNs / DriftParts)
    return false;
  const std::vector<uint32_t> Found = Source.findRows(Earlier.Source);
  for (size_t I = 0; I != Found.size(); ++I)
    if (Earlier.Source.rows()[I].Values[format::Calls] >
        (Found[I] == NoIndex ? 0
                             : Source.rows()[Found[I]].Values[format::Calls]))
      return false;
  return true;
}

void TrackRemainder::settleRows(TrackRemainder &Earlier) {
  const std::vector<uint32_t> Found = Source.findRows(Earlier.Source);
  for (size_t I = 0; I != Found.size(); ++I)
    if (Found[I] != NoIndex)
      Source.valuesOfRow(Found[I]).cancel(Earlier.Source.valuesOfRow(I));
  cancelSamples(Samples, Earlier.Samples, Found,
                [&](const Sample &Like) { return Source.findSample(Like); });
  Source.WorkByLine.cancel(Earlier.Source.WorkByLine, Found);

  for (auto &[Path, Owed] : Earlier.Source.Shares.WorkByLine)
    Source.Shares.WorkByLine[Path].cancel(Owed, Found);
  for (auto &[Key, Values] : Earlier.RowShares)
    if (const auto It = RowShares.find({Found[Key.first], Key.second});
        It != RowShares.end())
      It->second.cancel(Values);
  for (auto &[Path, Owed] : Earlier.SampleShares)
    if (const auto It = Source.Shares.Samples.find(Path);
        It != Source.Shares.Samples.end())
      cancelSamples(SampleShares[Path], Owed, Found,
                    [&](const Sample &Like) { return It->second.find(Like); });
}

void TrackRemainder::settleCalls(TrackRemainder &Earlier) {
  for (auto &[Key, Owed] : Earlier.Calls.Histories)
    if (const auto It = Calls.Histories.find(Key);
        It != Calls.Histories.end()) {
      It->second.Ended.cancel(Owed.Ended);
      cancelCommon(It->second.EndedNs, Owed.EndedNs);
    }
}

void TrackRemainder::settlePhases(TrackRemainder &Earlier) {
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
    Own.cancel(Each);
    cancelCommon(Own.InclusiveNs, Each.InclusiveNs);
  }
}

void TrackRemainder::settle(TrackRemainder &Earlier, bool HadEnded) {
  beginSettling();
  Earlier.beginSettling();
  if (HadEnded)
    Info.Count -= std::min(Unclaimed, Earlier.Unclaimed);
  cancelCommon(Unclaimed, Earlier.Unclaimed);
  cancelCommon(Info.WallNs, Earlier.Info.WallNs);
  cancelCommon(Info.CpuNs, Earlier.Info.CpuNs);
  cancelCommon(Info.NoCoreNs, Earlier.Info.NoCoreNs);
  if (Info.OverheadNs && Earlier.Info.OverheadNs)
    cancelCommon(*Info.OverheadNs, *Earlier.Info.OverheadNs);
  if (Info.PhaseWallNs && Earlier.Info.PhaseWallNs)
    cancelCommon(*Info.PhaseWallNs, *Earlier.Info.PhaseWallNs);
  settleRows(Earlier);
  settlePhases(Earlier);
  settleCalls(Earlier);
  for (auto &[Name, Each] : Earlier.Subjects)
    if (const auto It = Subjects.find(Name); It != Subjects.end()) {
      cancelCommon(It->second.Calls, Each.Calls);
      cancelCommon(It->second.InclusiveNs, Each.InclusiveNs);
    }
  // Counters may fall, and they wrap.
  for (auto &[Name, Each] : Earlier.Counters)
    if (const auto It = Counters.find(Name); It != Counters.end())
      It->second.Value = static_cast<int64_t>(
          static_cast<uint64_t>(It->second.Value) -
          static_cast<uint64_t>(std::exchange(Each.Value, 0)));
}

bool TrackRemainder::isDrift(uint64_t LeftNs, uint64_t WholeNs) const {
  constexpr uint64_t RoundingNs = 2;
  return LeftNs <= std::min(WholeNs, Info.WallNs) / DriftParts + RoundingNs;
}

bool TrackRemainder::hasRun(const ColumnValues &Left, uint64_t WholeNs) const {
  return hasCounts(Left) || !isDrift(Left[format::SelfNs], WholeNs);
}

std::vector<uint32_t> TrackRemainder::addRows(Track &Rest,
                                              uint64_t &ClaimedNs) const {
  const ArrayRef<Row> Rows = Source.rows();
  std::vector<bool> HasRun(Rows.size());
  for (const Sample &Each : Samples)
    for (const uint32_t Index : {Each.Context, Each.Callee})
      if (Each.Count != 0 && Index != NoIndex)
        HasRun[Index] = true;
  const BitVector InCalls = rowsOfCalls(Calls, Rows.size());
  for (const unsigned Index : InCalls.set_bits())
    HasRun[Index] = HasRun[Index] || WholeSelfNs[Index] == 0;
  ClaimedNs = Info.OverheadNs.value_or(0);
  for (size_t I = 0; I != Rows.size(); ++I) {
    const ColumnValues &Left = Rows[I].Values;
    HasRun[I] = HasRun[I] || hasRun(Left, WholeSelfNs[I]);
    if (HasRun[I])
      ClaimedNs += std::min(Left[format::CpuNs], Left[format::SelfNs]);
  }

  const auto RowAt = [&](size_t I) {
    return Row{Rows[I].Parent, Rows[I].Site,
               HasRun[I] ? fitted(Rows[I].Values, ClaimedNs, Info.CpuNs)
                         : ColumnValues()};
  };
  std::vector<uint32_t> Moved = addWithAncestors(Rows, HasRun, RowAt, Rest);
  for (const Sample &Each : Samples)
    if (Each.Count != 0)
      Rest.add(withRowsMoved(Each, Moved));
  Rest.WorkByLine.add(Source.WorkByLine.all(), Moved);
  return Moved;
}

void TrackRemainder::addShares(Track &Rest, ArrayRef<uint32_t> Moved,
                               uint64_t ClaimedNs) const {
  Rest.Shares.AreMissing = Source.Shares.AreMissing;
  // Drift may leave the shares of a row with more than the row itself.
  uint32_t LastRow = NoIndex;
  ColumnValues Unshared;
  for (const auto &[Key, Left] : RowShares) {
    const uint32_t Index = Moved[Key.first];
    // A share that never had figures may give the phase of a call's part.
    if (const ColumnValues &Whole = Source.Shares.Rows.at(Key);
        Index == NoIndex ||
        (!Whole.isZero() && !hasRun(Left, Whole[format::SelfNs])))
      continue;
    if (std::exchange(LastRow, Index) != Index)
      Unshared = Rest.rows()[Index].Values;
    ColumnValues Share = fitted(Left, ClaimedNs, Info.CpuNs);
    Share -= Share.beyond(Unshared);
    Unshared -= Share;
    Rest.Shares.Rows[{Index, Key.second}] = Share;
  }
  for (const auto &[Path, Left] : SampleShares)
    for (const Sample &Each : Left)
      if (const Sample New = withRowsMoved(Each, Moved);
          New.Count != 0 && Rest.findSample(New) != NoIndex)
        Rest.Shares.add(New, Path);
  for (const auto &[Path, Left] : Source.Shares.WorkByLine)
    for (LineWork Each : Left.all()) {
      Each.Context = Moved[Each.Context];
      if (!Each.isZero() && Rest.WorkByLine.find(Each) != NoIndex)
        Rest.Shares.add(Each, Path);
    }
}

void TrackRemainder::addCalls(Track &Rest, ArrayRef<uint32_t> Moved) const {
  Rest.Calls.add(Calls, Moved);
  for (CallHistory &Each : make_second_range(Rest.Calls.Histories)) {
    Each.Ended.fitToHistogram();
    if (Each.Ended.Calls == 0)
      Each.EndedNs = 0;
  }
}

void TrackRemainder::addPhases(Track &Rest, const PhasePaths &Paths) const {
  std::vector<bool> HasRun(Phases.size());
  for (size_t I = 0; I != Phases.size(); ++I)
    HasRun[I] = Phases[I].Calls != 0 ||
                !isDrift(Phases[I].InclusiveNs, Source.phases()[I].InclusiveNs);
  // The blocks of a phase may be freed long after it has ended.
  std::vector<uint32_t> PhaseOfPath;
  for (const auto &[Key, Left] : Rest.Shares.Rows) {
    if (Left[format::FreedBytes] == 0)
      continue;
    if (PhaseOfPath.empty())
      PhaseOfPath = Source.findPhases(Paths);
    if (Key.second < PhaseOfPath.size() && PhaseOfPath[Key.second] != NoIndex)
      HasRun[PhaseOfPath[Key.second]] = true;
  }
  const auto PhaseAt = [&](size_t I) {
    PhaseRow New = Phases[I];
    New.fitToHistogram();
    return New;
  };
  addWithAncestors(Phases, std::move(HasRun), PhaseAt, Rest);
}

Track TrackRemainder::rest(const PhasePaths &Paths) && {
  if (!IsSettled)
    return std::move(Source);
  Track Rest;
  Thread Facts = Info;
  uint64_t ClaimedNs;
  const std::vector<uint32_t> Moved = addRows(Rest, ClaimedNs);
  Facts.CpuShare = Thread::WholeShare;
  if (Facts.OverheadNs)
    Facts.OverheadNs = fitToKernel(*Facts.OverheadNs, ClaimedNs, Info.CpuNs);
  if (Facts.Count == 0 && Facts.CpuNs == 0 &&
      none_of(Rest.rows(), [](const Row &Each) {
        return Each.Values[format::Calls] != 0 ||
               Each.Values[format::Work] != 0 ||
               Each.Values[format::Allocs] != 0 ||
               Each.Values[format::FreedBytes] != 0;
      }))
    return {};
  // A thread's whole life counts once it has begun a phase.
  if (Facts.PhaseWallNs)
    Facts.PhaseWallNs = std::min(*Facts.PhaseWallNs, Facts.WallNs);
  Rest.add(Facts);
  addShares(Rest, Moved, ClaimedNs);
  addCalls(Rest, Moved);
  addPhases(Rest, Paths);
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
