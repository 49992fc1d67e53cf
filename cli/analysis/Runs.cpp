#include "cli/analysis/Runs.h"

#include "cli/analysis/ChoiceNotes.h"
#include "cli/analysis/CoroutineParts.h"
#include "cli/analysis/CpuTime.h"
#include "cli/analysis/RunSummary.h"
#include "cli/analysis/Warnings.h"
#include "common/names/Names.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace dwell {
namespace {

/// Returns the CPU time, or else the time outside external calls.
uint64_t busyTimeOf(const Profile &P) {
  if (hasCpuTime(P))
    return P.Total[metric::Cpu];
  uint64_t Ns = 0;
  for (const Function &F : P.Functions)
    Ns += F.isExternal() ? 0 : F.Self[metric::Wall];
  return Ns;
}

uint64_t threadsOf(const Profile &P) {
  uint64_t Threads = 0;
  for (const Thread &Each : P.Threads)
    Threads += Each.Count;
  return std::max<uint64_t>(Threads, 1);
}

/// Returns how long the run took: the time of its longest process. The mean
/// time of a thread cannot be longer, and stands in where a dump lacks that.
uint64_t elapsedOf(const Profile &P) {
  uint64_t Ns = 0;
  for (const Process &Each : P.Processes)
    Ns = std::max(Ns, Each.WallNs);
  return std::max(Ns, P.Total[metric::Wall] / threadsOf(P));
}

bool differOnlyInFolders(const Function &A, const Function &B) {
  using sys::path::filename;
  return filename(A.Module) == filename(B.Module) &&
         filename(A.File) == filename(B.File) && A.Md5 == B.Md5;
}

} // namespace

uint32_t Runs::entryFor(const Function &F) {
  // Instantiations of a Rust function differ only in their hashes, which change
  // between builds, so they are added up.
  Function Stable = F;
  if (!F.IsDynamic)
    Stable.Symbol = stableSymbol(F.Symbol);
  uint32_t Index = Indexes.find(Stable);
  // The runs of one program may come from builds in several folders.
  if (Index == NoIndex)
    for (const uint32_t Other : Indexes.namesakesOf(Stable))
      if (Functions[Other].LastProfile != NumProfiles &&
          differOnlyInFolders(Functions[Other].Identity, F))
        Index = Other;
  if (Index == NoIndex) {
    Index = Functions.size();
    Indexes.add(Stable, Index);
    Functions.push_back({F, Stable.Symbol, {}});
  }
  Functions[Index].LastProfile = NumProfiles;
  return Index;
}

void Runs::addSpreads(const Profile &P, ArrayRef<uint32_t> Entries) {
  std::map<uint32_t, Spread> ByEntry;
  for (const Timing &Each : P.Timings)
    if (!Each.isPhase())
      ByEntry[Entries[Each.Function]].add(Each.Durations);
    else if (Each.Durations.Calls != 0)
      Phases[P.pathOf(Each.Phase)].add(Each.Durations);
  // The parts of a coroutine were timed apart, so none has a call's duration.
  for (const auto &[Index, Sum] : ByEntry)
    if (!isSplit(Functions[Index].Identity))
      Functions[Index].Durations.add(Sum);
}

std::vector<uint32_t> Runs::add(const Profile &P, size_t Repeats) {
  addChoices(ChoicesInForce, P.ChoicesInForce);
  // A run of which no process or thread was chosen is not a run of no work.
  if (P.Processes.empty() && P.Threads.empty() && !P.ChoicesInForce.empty())
    return {};
  Ranking = NumProfiles == 0 || Ranking == P.Ranking ? P.Ranking : metric::Wall;
  ++NumProfiles;
  NumRuns += Repeats;
  MostThreads = std::max(MostThreads, threadsOf(P));
  for (const Metric M : P.Metrics)
    ++ProfilesWith[M];

  // Looks land in a function at random, so the variance of their count equals
  // the count. A time estimated from N looks of length T thus has the variance
  // N * T * T. A dump does not count the ticks that may be biased.
  constexpr double UsualLookNs = 5e6;
  const double LookNs =
      P.Looks == 0 ? UsualLookNs
                   : static_cast<double>(P.TotalEvidence.EstimatedNs) / P.Looks;
  const auto Share = static_cast<double>(Repeats);
  const auto Measure = [&](Tallies &Into, const Amounts &Self,
                           const Evidence &Basis) {
    // The same holds for the part that samples placed.
    const auto DividedNs = static_cast<double>(Basis.DividedNs);
    const double Variance =
        LookNs * Basis.EstimatedNs +
        DividedNs * DividedNs / std::max<uint64_t>(Basis.Samples, 1);
    const Amounts Compared = comparedAmounts(Self);
    for (const Metric M : P.Metrics)
      Into.Self[M].add(Compared[M] / Share,
                       isThreadTime(M) ? Variance / (Share * Share) : 0);
  };
  std::map<uint32_t, Figures> Called;
  std::vector<uint32_t> Entries(P.Functions.size(), NoIndex);
  const std::vector<SplitCoroutine> Split = splitCoroutinesOf(P);
  for (const SplitCoroutine &Each : Split) {
    const uint32_t Index = entryFor(Each.Whole);
    Functions[Index].Identity = Each.Whole;
    for (const uint32_t Part : Each.Parts)
      Entries[Part] = Index;
  }
  for (const Function &F : P.Functions) {
    uint32_t &Index = Entries[&F - P.Functions.data()];
    if (Index == NoIndex)
      Index = entryFor(F);
    if (!F.IsUsed)
      continue;
    Called[Index].addSelf(F);
    LacksCalls |= F.LacksCalls;
    Tallies &Sums = Open.Functions[Index];
    for (const Metric M : P.Metrics) {
      Sums.Inclusive[M] += F.Inclusive[M] / Share;
      Sums.External[M] += F.External[M] / Share;
    }
  }
  // To resume or destroy a coroutine is no call.
  Amounts AllSelf = P.Total;
  for (const SplitCoroutine &Each : Split)
    if (const auto It = Called.find(Entries[Each.Parts.front()]);
        It != Called.end()) {
      const int64_t Surplus = It->second.calls() - Each.Calls;
      It->second.Self[metric::Calls] -= Surplus;
      AllSelf[metric::Calls] -= Surplus;
    }
  addSpreads(P, Entries);
  Paths.add(P, Entries, Repeats);
  // A merged dump may hold the shells and tools around the profiled programs.
  std::vector<Process> Judged = P.Processes;
  if (!areAllPlain(Judged)) {
    HasProbes = true;
    erase_if(Judged, [](const Process &Each) { return Each.IsPlain; });
  }
  Ended.addRun(Judged);
  if (!P.Processes.empty() && P.Processes.front().StartedNs != 0)
    StartsNs.push_back(P.Processes.front().StartedNs);
  for (const Process &Each : Judged) {
    Open.ProgramNames.insert(Each.Program);
    for (const StringRef Model : split(Each.WorkModel, "; "))
      if (!Model.empty())
        WorkModels.insert(Model.str());
  }
  for (const auto &[Index, Sum] : Called)
    Measure(Open.Functions[Index], Sum.Self, Sum.SelfEvidence);
  // Samples only move time between functions.
  Evidence OfTotal = P.TotalEvidence;
  OfTotal.DividedNs = 0;
  Measure(Open.Total, AllSelf, OfTotal);

  const auto RunNs = static_cast<double>(elapsedOf(P));
  Open.WallNs.add(P.WallNs / Share);
  Open.ElapsedNs.add(RunNs);
  Open.BusyNs.add(std::min(busyTimeOf(P) / Share, RunNs));

  const std::string Outdated = P.has(metric::NoCore) ? warningOfNoCore(P) : "";
  for (const std::string &Text : P.Warnings) {
    // The compared times are without that waiting.
    if (Text == Outdated)
      continue;
    std::string Words = Text;
    erase_if(Words, [](char C) { return !isAlpha(C); });
    if (WarningKinds.insert(Words).second)
      Warnings.push_back(Text);
  }
  return Entries;
}

void Runs::endProgram() {
  const size_t Count = Open.BusyNs.Count;
  if (Count == 0)
    return;
  const double BusyNs = Open.BusyNs.Sum / static_cast<double>(Count);
  const auto Close = [&](Measures &Into, const Tallies &Each) {
    for (unsigned I = 0; I != metric::NumMetrics; ++I) {
      Into.ByMetric[I].add(Each.Self[I], Count);
      Into.Inclusive[I] += Each.Inclusive[I] / static_cast<double>(Count);
      Into.External[I] += Each.External[I] / static_cast<double>(Count);
    }
    Into.ScaleNs = Into.IsUsed ? std::min(Into.ScaleNs, BusyNs) : BusyNs;
    Into.IsUsed = true;
  };
  for (const auto &[Index, Each] : Open.Functions)
    Close(Functions[Index].Measured, Each);
  Close(Total, Open.Total);
  WallNs.add(Open.WallNs, Count);
  ElapsedNs.add(Open.ElapsedNs, Count);
  Paths.endProgram();
  const auto Called = std::make_shared<std::vector<uint32_t>>();
  append_range(*Called, make_first_range(Open.Functions));
  for (const std::string &Name : Open.ProgramNames)
    Programs[Name] = Called;
  ++NumPrograms;
  Open = {};
}

} // namespace dwell
