#include "cli/analysis/CpuTime.h"

#include "cli/analysis/CutStacks.h"
#include "cli/support/Units.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace dwell {
namespace {

/// Estimates how many of \p Count threads mostly waited, from their summed
/// times.
uint64_t waitersAmong(const Profile &P, uint64_t Count, uint64_t WallNs,
                      uint64_t CpuNs) {
  const uint64_t RunNs = P.WallNs / std::max<size_t>(P.Processes.size(), 1);
  if (WallNs <= limit::LeastLifeShare * RunNs ||
      CpuNs >= limit::OneWaitedShare * WallNs)
    return 0;
  return CpuNs < limit::AllWaitedShare * WallNs ? Count : 1;
}

/// The process whose reason for taking no samples is the most surprising.
const Process *firstUnsampled(const Profile &P, bool IncludesExpected) {
  const auto IsExpected = [](const Process &Each) {
    StringRef Why = Each.WhyNoSamples;
    return Why.empty() || Why.consume_front("DWELL_SAMPLES");
  };
  const Process *Found = nullptr;
  for (const Process &Each : P.Processes) {
    if (Each.IsSampled)
      continue;
    if (!IsExpected(Each))
      return &Each;
    if (IncludesExpected && !Found)
      Found = &Each;
  }
  return Found;
}

std::string reasonOf(const Process &Unsampled) {
  return Unsampled.WhyNoSamples.empty()
             ? "the program was built with an older release of dwell"
             : Unsampled.WhyNoSamples;
}

} // namespace

bool hasCpuTime(const Profile &P) {
  return is_contained(P.Metrics, metric::Cpu);
}

bool severalThreadsWaited(const Profile &P) {
  if (!hasCpuTime(P) || P.Total[metric::Cpu] == 0)
    return false;
  // A dump holds sums over threads. Idle threads that share their name with
  // busy ones still stand out by the function in which they start.
  uint64_t Threads = 0, ByName = 0, ByRoot = 0;
  for (const Thread &T : P.Threads) {
    Threads += T.Count;
    ByName += waitersAmong(P, T.Count, T.WallNs, T.CpuNs);
  }
  for (const Context &C : P.Contexts)
    if (C.Parent == NoIndex)
      ByRoot +=
          waitersAmong(P, std::max<uint64_t>(C.calls(), 1),
                       C.Inclusive[metric::Wall], C.Inclusive[metric::Cpu]);
  return std::min(std::max(ByName, ByRoot), Threads) >= 2 &&
         P.Total[metric::Wait] > limit::LeastWaitShare * P.Total[metric::Wall];
}

bool ranksPastWaits(const Profile &P) {
  return P.Ranking == metric::Cpu && severalThreadsWaited(P);
}

bool isShortRun(const Profile &P) {
  return P.Total[metric::Cpu] < limit::ShortRunNs && hasCpuTime(P);
}

bool isRoughInShortRun(const Profile &P, Metric M, int64_t Amount) {
  return isPartOfWallTime(M) && Amount < limit::ShortRunNs && isShortRun(P);
}

std::string whyNoSamples(const Profile &P) {
  const Process *Unsampled = firstUnsampled(P, /*IncludesExpected=*/true);
  return Unsampled ? reasonOf(*Unsampled) : "";
}

std::vector<std::string> notesOnMissingSamples(const Profile &P,
                                               bool NeedsSamples) {
  std::vector<std::string> Notes;
  const size_t Sampled =
      count_if(P.Processes, [](const Process &Each) { return Each.IsSampled; });
  if (const Process *Unsampled =
          firstUnsampled(P, NeedsSamples || P.HasUnknownPaths))
    Notes.push_back(
        "No samples" +
        (Sampled == 0 ? ""
                      : " from " + formatCount(P.Processes.size() - Sampled) +
                            " of " + countOf(P.Processes.size(), "process")) +
        ": " + reasonOf(*Unsampled) + ".");
  if (NeedsSamples && Sampled == P.Processes.size() &&
      P.Total[metric::Cpu] > 10 * limit::ShortRunNs &&
      P.SampledNs < P.Total[metric::Cpu] / 2)
    Notes.push_back("Samples cover only " + formatTime(P.SampledNs) +
                    " of the " + formatTime(P.Total[metric::Cpu]) +
                    " of CPU time; a quieter machine may give more.");
  if (P.HasUnknownPaths)
    Notes.push_back(
        std::string("With --dwell-count=functions, samples give the paths, and "
                    "(unknown path) has what they did not place. Calls by "
                    "path") +
        (P.has(metric::Allocs) ? " and the heap by function" : "") +
        " need the default level.");
  return Notes;
}

std::vector<std::string> notesOnSamples(const Profile &P, bool NeedsSamples) {
  std::vector<std::string> Notes = notesOnMissingSamples(P, NeedsSamples);
  if (std::string Cut = NeedsSamples ? noteOnCutStacks(P) : ""; !Cut.empty())
    Notes.push_back(std::move(Cut));
  const bool HasSamples =
      any_of(P.Processes, [](const Process &Each) { return Each.IsSampled; });
  if (isShortRun(P) && !P.Contexts.empty())
    Notes.push_back(say(HasSamples ? phrase::ShortSampledRun : phrase::ShortRun,
                        formatTime(P.Total[metric::Cpu])));
  return Notes;
}

} // namespace dwell
