#include "cli/analysis/Warnings.h"

#include "cli/analysis/CpuTime.h"
#include "cli/analysis/Labels.h"
#include "cli/analysis/RunSummary.h"
#include "cli/support/Units.h"
#include "rt/abi/Allocators.h"

#include <algorithm>
#include <csignal>
#include <cstring>
#include <map>
#include <utility>

namespace dwell {
namespace {

using Processes = std::vector<const Process *>;

std::string describe(const Processes &Some) {
  std::string Text = dwell::describe(*Some.front());
  if (Some.size() > 1)
    Text += " and " + countOf(Some.size() - 1, "other process");
  return Text;
}

/// Returns the processes whose span of time overlaps that of another dump of
/// theirs.
Processes repeatedIn(const Profile &P) {
  Processes Repeated;
  std::map<decltype(Process().writer()), const Process *> Last;
  // The dumps of one writer are in the order in which they were written.
  for (const Process &Each : P.Processes) {
    const Process *Before = std::exchange(Last[Each.writer()], &Each);
    if (Each.Pid != 0 && Before &&
        (Each.SinceNs == 0 || (Each.SinceNs < Before->WrittenNs &&
                               Before->SinceNs < Before->WrittenNs)))
      Repeated.push_back(&Each);
  }
  return Repeated;
}

/// An external is counted where it is called, unless its definition has probes
/// too. Libraries make many of a program's calls of an allocator.
void warnOfUnseenAllocations(const Profile &P,
                             std::vector<std::string> &Warnings) {
  if (std::any_of(P.Functions.begin(), P.Functions.end(),
                  [](const Function &F) {
                    return F.isExternal() && !F.IsDynamic && F.File.empty() &&
                           abi::isAllocator(F.Symbol);
                  }))
    Warnings.emplace_back(
        "the allocators' rows hold only the calls that profiled code made; "
        "allocations inside libraries, such as libstdc++'s for std::string or "
        "libc's for fopen, are missing; dwell run --heap counts all");
}

void warnOfUncountedWork(const Profile &P, std::vector<std::string> &Warnings) {
  const Function *Busiest = nullptr;
  uint64_t Count = 0;
  for (const Function &F : P.Functions) {
    if (F.Kind != FunctionKind::Function || F.IsDynamic || F.calls() == 0 ||
        F.CountsWork || F.Self[metric::Work] != 0)
      continue;
    ++Count;
    if (!Busiest || F.calls() > Busiest->calls())
      Busiest = &F;
  }
  if (Busiest)
    Warnings.push_back(
        "the work leaves out " + labelsOf({Busiest}).front() +
        (Count > 1 ? " and " + countOf(Count - 1, "other function") : "") +
        ", which ran and " + (Count > 1 ? "were" : "was") +
        " not built with --dwell-count=work");
}

} // namespace

/// Time spent waiting for a core is charged to whichever function was current.
/// That is worth a warning if it is large compared with both the threads' CPU
/// time and the length of the run.
std::string warningOfNoCore(const Profile &P) {
  constexpr uint64_t NoticeableNs = 20'000'000;
  uint64_t CpuNs = 0;
  uint64_t NoCoreNs = 0;
  for (const Thread &T : P.Threads) {
    CpuNs += T.CpuNs;
    NoCoreNs += T.NoCoreNs;
  }
  // Plain processes have only CPU time, which such waits leave as it is.
  if (areAllPlain(P.Processes) || NoCoreNs < NoticeableNs ||
      NoCoreNs <= CpuNs / 4 || NoCoreNs <= P.WallNs / 10)
    return "";
  std::string Text = "threads waited " +
                     formatTime(static_cast<double>(NoCoreNs)) + " for a core";
  if (!hasCpuTime(P))
    Text += " and had " + formatTime(static_cast<double>(CpuNs)) +
            " of CPU time, so times are inflated and may mislead; use a "
            "quieter machine or fewer threads";
  else if (P.Ranking == metric::Cpu)
    Text += ", which counts as wait and not as CPU time";
  else
    Text += ", which counts as wait and inflates wall times; --metric cpu "
            "leaves it out";
  if (P.has(metric::NoCore) && P.Ranking != metric::NoCore)
    Text += "; --metric no-core shows where";
  return Text;
}

std::vector<std::string> deriveWarnings(const Profile &P) {
  Processes Checkpoints;
  std::map<uint64_t, Processes> BySignal;
  for (const Process &Each : P.Processes) {
    if (Each.isCheckpoint())
      Checkpoints.push_back(&Each);
    // SIGPIPE is how the commands of a script's pipeline end.
    if (Each.State == "signal" && !(Each.IsPlain && Each.Signal == SIGPIPE))
      BySignal[Each.Signal].push_back(&Each);
  }

  std::vector<std::string> Warnings;
  if (!Checkpoints.empty())
    Warnings.push_back("this is a checkpoint of " + describe(Checkpoints) +
                       ", still running or killed; what came after it is "
                       "missing");
  for (const auto &[Signal, Killed] : BySignal)
    Warnings.push_back(describe(Killed) + " died of signal " +
                       std::to_string(Signal) + " (" +
                       strsignal(static_cast<int>(Signal)) + ")");
  if (const Processes Repeated = repeatedIn(P); !Repeated.empty())
    Warnings.push_back("more than one dump is of " + describe(Repeated) +
                       ", so work may be counted twice");
  if (std::string Text = warningOfNoCore(P);
      !Text.empty() && P.Ranking != metric::Work)
    Warnings.push_back(std::move(Text));
  if (P.has(metric::Work))
    warnOfUncountedWork(P, Warnings);
  if (!P.has(metric::Allocs))
    warnOfUnseenAllocations(P, Warnings);
  return Warnings;
}

} // namespace dwell
