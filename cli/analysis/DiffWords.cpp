#include "cli/analysis/DiffWords.h"

#include "cli/analysis/AmountText.h"
#include "cli/analysis/ChoiceNotes.h"
#include "cli/analysis/CpuTime.h"
#include "cli/analysis/Timings.h"
#include "cli/support/Units.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Path.h"

#include <cmath>

using namespace llvm;

namespace dwell {
namespace {

/// Such as `grew by 136 ms (+54.3%)`.
std::string growthInWords(const Change &C, Metric M) {
  const double Old = C.Old[M].mean(), New = C.New[M].mean();
  return (New > Old ? "grew by " : "fell by ") +
         formatAmount(M, std::abs(New - Old)) +
         (Old <= 0 ? "" : " (" + formatRatio(Old, New) + ")");
}

std::string whyNotCompared(Metric Incomplete) {
  if (Incomplete == metric::Allocs)
    return "only some of the runs have figures for the heap, so those are not "
           "compared";
  return std::string("only some of the runs have the metric ") +
         definitionOf(Incomplete).Name + ", so it is not compared";
}

/// It is empty unless that time would have changed what is shown.
std::string noteOnNoCore(const Comparison &C) {
  const double Old = C.Total.Old[metric::NoCore].mean();
  const double New = C.Total.New[metric::NoCore].mean();
  if (!holdsNoCoreTime(C.Ranking) ||
      Old + New <=
          (C.Total.Old[C.Ranking].mean() + C.Total.New[C.Ranking].mean()) / 100)
    return "";
  return "Time without a core is left out: " + formatTime(Old) +
         " of the old side's, and " + formatTime(New) + " of the new side's.";
}

/// Work can change with the way in which it is counted, and not only with the
/// program.
void warnOfWork(const Comparison &C, std::vector<std::string> &Warnings) {
  if (!C.allRunsHave(metric::Work))
    return;
  const auto ModelsOf = [](const Runs &Side) {
    return Side.WorkModels.empty() ? "unknown" : join(Side.WorkModels, "; ");
  };
  if (C.Old.WorkModels != C.New.WorkModels)
    Warnings.push_back("the sides were built by different compilers or "
                       "weights, which changes work by itself; old: " +
                       ModelsOf(C.Old) + "; new: " + ModelsOf(C.New));
}

} // namespace

std::string formatRatio(double Old, double New) {
  if (New >= 100 * Old)
    return "×" + formatCount(static_cast<uint64_t>(std::min(New / Old, 1e19)));
  return (New < Old ? "-" : "+") +
         formatPercent(100 * std::abs(New - Old) / Old) + "%";
}

std::string nounFor(Metric M) {
  if (M == metric::Work)
    return "work";
  std::string Noun = M == metric::Wall ? "time" : definitionOf(M).Title;
  if (M != metric::Cpu)
    Noun.front() = toLower(Noun.front());
  return Noun;
}

std::string reasonFor(const Change &C, Metric M) {
  if (C.Old.IsUsed != C.New.IsUsed)
    return C.New.IsUsed ? "new" : "vanished";
  const bool IsUp = C.SelfPerCall == Trend::Up;
  std::string Speed = IsUp ? "slower" : "faster";
  if (M == metric::Work)
    Speed = IsUp ? "more work" : "less work";
  else if (!isTime(M))
    Speed = std::string(IsUp ? "more " : "fewer ") +
            (definitionOf(M).Measure == metric::Unit::Bytes
                 ? "bytes"
                 : definitionOf(M).Heading);
  const bool HasNoCalls = C.Subject->isInside() ||
                          (isOfHeap(M) && C.New[metric::Calls].mean() == 0);
  const Trend Calls = C.Trends[metric::Calls];
  if (Calls == Trend::Same)
    return Speed + (HasNoCalls ? "" : " per call");
  if (C.SelfPerCall == Trend::Same)
    return Calls == Trend::Up ? "called more often" : "called less often";
  return (Calls == Trend::Up ? "more calls, " : "fewer calls, ") + Speed;
}

std::string leadOf(const DiffResult &Result) {
  const Comparison &C = Result.Changes;
  if (!Result.Why)
    return "The total of " + nounFor(C.Ranking) + " " + didNotChange(C) + ".";
  const Metric M = Result.Why->Changed;
  std::string Text = nounFor(M) + " " + growthInWords(C.Total, M);
  Text.front() = toUpper(Text.front());
  const Cause &Why = *Result.Why;
  if (Why.Steps.empty())
    return Text + (Why.Branches.empty() ? ", spread over many paths."
                                        : ", divided among these functions:");
  return Text + ", mostly on this path" +
         (Why.Branches.empty() ? ":" : " and divided among its callees:");
}

std::string headingOf(const Verdict &Found) {
  std::string Text;
  raw_string_ostream(Text) << "--" << Found.Name << ' '
                           << llvm::format("%g", Found.Percent);
  if (Found.hasOffenders())
    return Text + " failed:";
  return Text + (Found.LacksEvidence
                     ? " failed, since the new side is not complete."
                     : " passed.");
}

std::string doubtOf(const Verdict &Found, const Comparison &C) {
  if (!Found.IsUndecided || Found.LacksEvidence)
    return "";
  const std::string Growth =
      "The total " + growthInWords(C.Total, Found.Limited);
  if (!C.hasRepeats())
    return (Found.Offenders.empty() ? Growth + ", but one" : "One") +
           " run a side cannot decide this, since noise can be as large. "
           "Compare two folders of five runs each.";
  return Growth +
         ", but noise can be as large. More runs, with old and new by turns, "
         "would decide.";
}

std::vector<std::string> notesOf(const Verdict &Found) {
  const WorkFindings &Work = Found.OfWork;
  std::vector<std::string> Notes;
  if (Work.NumFunctions != 0)
    Notes.push_back("--each judged " + countOf(Work.NumFunctions, "function") +
                    ".");
  const auto NoteUnjudged = [&](StringRef Side,
                                ArrayRef<std::pair<size_t, StringRef>> Counts) {
    std::vector<std::string> Parts;
    for (const auto &[Count, Noun] : Counts)
      if (Count != 0)
        Parts.push_back(countOf(Count, Noun));
    if (!Parts.empty())
      Notes.push_back("Only on the " + Side.str() +
                      " side, and so held to no limit: " + join(Parts, ", ") +
                      ".");
  };
  NoteUnjudged("old", {{Work.GoneFunctions, "matching function"}});
  NoteUnjudged("new", {{Work.NewFunctions, "matching function"},
                       {Work.NewPhases, "phase"},
                       {Work.NewPrograms, "program"}});
  if (Work.IsReweighted)
    Notes.emplace_back(
        "The sides called the matching functions unequally often. So programs "
        "and phases count the calls that both made, without the callers' own "
        "work.");
  if (Work.MayChooseIterations)
    Notes.emplace_back(
        "Google Benchmark chooses its iterations by the clock. Unless they are "
        "fixed, as by --benchmark_min_time=0, --each must match the body of "
        "the loop and not the function around it.");
  return Notes;
}

std::string didNotChange(const Comparison &C) {
  return C.isExact() ? "did not change"
                     : "did not change by more than the noise";
}

std::string locationOf(const GrownLine &At) {
  if (At.File.empty())
    return "(no line)";
  return sys::path::filename(At.File).str() + ":" + std::to_string(At.Line);
}

std::string nameOf(const WorkOffender &Each, const Comparison &C) {
  if (Each.Kind == WorkOffender::Program)
    return Each.ProgramName;
  std::string Name = titleOfPath(Each.PhaseNames);
  if (C.New.Work.size() > 1)
    Name += (Name.empty() ? "in " : " in ") + Each.ProgramName;
  return Name;
}

StringRef nameOfTotal(const Offender &Total, const Verdict &Found) {
  return Total.Grown == Found.Limited ? "(all functions)" : "(all CPU time)";
}

std::string noteOnMove(const Offender &Each) {
  // Noise moves a little time between any two functions.
  if (Each.Moved <=
      (isTime(Each.Grown) ? Each.Where->growthOf(Each.Grown) / 10 : 0))
    return "";
  return formatAmount(Each.Grown, Each.Moved) + " only moved here";
}

std::vector<std::string> choicesInWords(const Comparison &C) {
  std::vector<std::string> Notes;
  for (const Runs *Side : {&C.Old, &C.New})
    for (const Choice &Each : Side->ChoicesInForce)
      Notes.push_back(std::string(Side == &C.Old ? "old: " : "new: ") +
                      (Side->NumRuns > 1 ? "over all runs, " : "") +
                      describe(Each, C.Ranking));
  return Notes;
}

std::vector<std::string> notesOf(const DiffResult &Result) {
  const Comparison &C = Result.Changes;
  std::vector<std::string> Notes;
  if (Result.HasPassedOverWaits)
    Notes.emplace_back(phrase::RankedByCpu);
  if (std::string Note = noteOnNoCore(C); !Note.empty())
    Notes.push_back(std::move(Note));
  if (isTime(C.Ranking) && !C.hasRepeats())
    Notes.emplace_back("With one run a side, a time must change by a tenth to "
                       "count. Folders of runs let dwell measure the noise.");
  return Notes;
}

std::vector<std::string> warningsOfBoth(const Comparison &C) {
  std::vector<std::string> Warnings;
  for (const Metric M : C.Incomplete)
    Warnings.push_back(whyNotCompared(M));
  warnOfWork(C, Warnings);
  return Warnings;
}

std::vector<std::string> warningsOf(const DiffResult &Result, size_t Most) {
  const Comparison &C = Result.Changes;
  std::vector<std::string> Warnings = warningsOfBoth(C);
  for (const Runs *Side : {&C.Old, &C.New}) {
    const std::string Which = Side == &C.Old ? "old: " : "new: ";
    const ArrayRef<std::string> All = Side->Warnings;
    const ArrayRef<std::string> Shown = Most == 0 ? All : All.take_front(Most);
    for (const std::string &Text : Shown)
      Warnings.push_back(Which + Text);
    if (Shown.size() != All.size())
      Warnings.push_back(Which +
                         countOf(All.size() - Shown.size(), "more warning"));
  }
  return Warnings;
}

} // namespace dwell
