#include "cli/view/PartsView.h"

#include "cli/analysis/CpuTime.h"
#include "cli/model/FunctionIndex.h"
#include "cli/support/Units.h"
#include "cli/view/Cells.h"

#include <cmath>

using namespace llvm;

namespace dwell {
namespace {

/// Finds a part's functions in the whole profile.
class Directory {
public:
  Directory(const Profile &Whole, const std::vector<bool> &Chosen) {
    for (uint32_t I = 0; I != Whole.Functions.size(); ++I)
      Indexes.add(Whole.Functions[I], Chosen[I] ? I : NoIndex);
  }

  /// NoIndex if \p F was not chosen.
  uint32_t find(const Function &F) const { return Indexes.find(F); }

private:
  FunctionIndex Indexes;
};

std::string headingOf(const Part &One) {
  std::string Text = One.Title;
  if (!One.IsOnlyHeap)
    Text += "  " + formatTime(One.WallNs) + " wall  " +
            (One.CpuNs ? formatTime(*One.CpuNs) + " CPU  " : "") +
            countOf(One.Own.Total[metric::Calls], "call");
  if (One.Own.has(metric::Work) && !One.IsOnlyHeap)
    Text += "  " + formatCount(One.Own.Total[metric::Work]) + " work";
  if (One.Own.has(metric::Allocs))
    Text += "  " + countOf(One.Own.Total[metric::Allocs], "alloc");
  return Text;
}

class Sections {
public:
  Sections(const Terminal &T, const Directory &Chosen,
           const ReportOptions &Options)
      : T(T), Chosen(Chosen), Options(Options) {}

  void print(const Part &One) {
    if (One.IsOnlyHeap && !isOfHeap(One.Own.Ranking))
      return;
    std::vector<bool> Shown;
    Shown.reserve(One.Own.Functions.size());
    for (const Function &F : One.Own.Functions)
      Shown.push_back(F.IsUsed && Chosen.find(F) != NoIndex);
    if (!is_contained(Shown, true)) {
      Empty += !One.IsOnlyHeap;
      return;
    }
    HasShortPart |= !isCountedInRows(One.Own.Ranking) && isShortRun(One.Own);
    if (Printed++ != 0)
      T.OS << '\n';
    printParagraph(T, headingOf(One), Style::Bold);
    printFunctions(T, One.Own, Shown, Options, /*IsPart=*/true);
  }

  void finish(const Profile &Whole, StringRef Noun) const {
    Footnotes Notes;
    if (Empty != 0)
      Notes.add(moreOf(Empty, Noun) + " had nothing to show.");
    Notes.noteSamples(Whole);
    if (HasShortPart && !isShortRun(Whole))
      Notes.add("Where a " + Noun.str() +
                " had little CPU time, cpu and wait are rough (~).");
    Notes.print(T);
  }

private:
  const Terminal &T;
  const Directory &Chosen;
  const ReportOptions &Options;
  size_t Printed = 0;
  size_t Empty = 0;
  bool HasShortPart = false;
};

/// One function's ranked figure over the processes.
struct Imbalance {
  int64_t Min = INT64_MAX;
  int64_t Max = INT64_MIN;
  int64_t Sum = 0;
  size_t Holders = 0;
  size_t Greatest = 0;
};

struct ProcessTotals {
  std::string Id;
  std::string Host;
  uint64_t WallNs = 0;
  int64_t Calls = 0;
  uint64_t OwnNs = 0;
  uint64_t ExternalNs = 0;
};

ProcessTotals totalsOf(const Part &One) {
  ProcessTotals Totals{One.Id, "", One.WallNs, One.Own.Total[metric::Calls]};
  if (!One.Own.Processes.empty())
    Totals.Host = One.Own.Processes.front().Host;
  // An inside row's time is of the same sort as that of the row above it.
  std::vector<bool> IsExternal;
  IsExternal.reserve(One.Own.Contexts.size());
  for (const Context &C : One.Own.Contexts) {
    const Function &F = One.Own.Functions[C.Function];
    IsExternal.push_back(F.isInside() && C.Parent != NoIndex
                             ? IsExternal[C.Parent]
                             : F.isExternal());
    (IsExternal.back() ? Totals.ExternalNs : Totals.OwnNs) +=
        C.Self[metric::Wall];
  }
  return Totals;
}

/// Ranks wait for one another and end together, so the slowest is the one that
/// works longest, not the one that lives longest.
void printRanks(const Terminal &T, std::vector<ProcessTotals> Ranks,
                uint64_t Top) {
  std::stable_sort(Ranks.begin(), Ranks.end(),
                   [](const ProcessTotals &A, const ProcessTotals &B) {
                     return A.OwnNs > B.OwnNs;
                   });
  const size_t Shown = limitedTo(Top, Ranks.size());
  printTable(T,
             {{"own time"},
              {"external"},
              {"wall"},
              {"calls"},
              {"process", Column::Words}},
             Shown, [&](size_t I) {
               Cell Name(Ranks[I].Id);
               Name.Note = Ranks[I].Host;
               return Cells{
                   timeCell(Ranks[I].OwnNs), timeCell(Ranks[I].ExternalNs),
                   timeCell(Ranks[I].WallNs), countCell(Ranks[I].Calls), Name};
             });
  if (Shown != Ranks.size())
    printParagraph(
        T, moreOf(Ranks.size() - Shown, "rank") + " (--top 0 shows them).",
        Style::Dim);
  double Mean = 0;
  for (const ProcessTotals &Each : Ranks)
    Mean += static_cast<double>(Each.OwnNs) / Ranks.size();
  T.OS << '\n';
  printParagraph(T, "The slowest is " + Ranks.front().Id + ": " +
                        formatTime(Ranks.front().OwnNs) +
                        " outside external calls, against a mean of " +
                        formatTime(Mean) + ".");
}

void printImbalances(const Terminal &T, const Profile &Whole,
                     ArrayRef<Imbalance> Imbalances,
                     ArrayRef<ProcessTotals> Processes,
                     const ReportOptions &Options) {
  const Metric M =
      Options.Sort == SortKey::Calls ? metric::Calls : Whole.Ranking;
  const bool OfCalls = M == metric::Calls;
  const auto Percent = [&](uint32_t I) {
    return percentOf(Imbalances[I].Sum, Whole.wholeOf(M));
  };
  std::vector<uint32_t> Shown;
  size_t Count = 0;
  for (uint32_t I = 0; I != Imbalances.size(); ++I) {
    Count += Imbalances[I].Holders != 0;
    if (Imbalances[I].Holders != 0 &&
        std::abs(Percent(I)) >= Options.ThresholdPercent)
      Shown.push_back(I);
  }
  std::stable_sort(Shown.begin(), Shown.end(), [&](uint32_t A, uint32_t B) {
    return Imbalances[A].Max > Imbalances[B].Max;
  });
  Shown.resize(limitedTo(Options.Top, Shown.size()));

  const std::string Form = Options.Sort == SortKey::Inclusive  ? "Inclusive "
                           : Options.Sort == SortKey::External ? "External "
                                                               : "Self ";
  const std::string What = OfCalls ? "Calls" : Form + definitionOf(M).Heading;
  T.OS << '\n';
  printParagraph(T, What + " over " + countOf(Processes.size(), "process"),
                 Style::Bold);
  const NameCells Names(Whole, Shown);
  Footnotes Notes;
  printTable(
      T,
      {{"min"},
       {"mean"},
       {"max"},
       {"max/mean", Column::Figure, 30},
       {isTime(M) ? "slowest" : "most", Column::Words},
       {"function", Column::Name}},
      Shown.size(), [&](size_t Row) {
        const Imbalance &S = Imbalances[Shown[Row]];
        const Function &F = Whole.Functions[Shown[Row]];
        const bool IsRough = isTime(M) && (Options.Sort == SortKey::Inclusive
                                               ? F.InclusiveIsRough
                                               : F.SelfIsRough);
        if (IsRough)
          Notes.noteRough(Whole, F);
        const auto Figure = [&](double Value) {
          return OfCalls ? countCell(std::llround(Value))
                         : amountCell(M, Value, IsRough);
        };
        const bool IsInAll = S.Holders == Processes.size();
        const double Mean = static_cast<double>(S.Sum) / Processes.size();
        return Cells{Figure(IsInAll ? S.Min : std::min<int64_t>(S.Min, 0)),
                     Figure(Mean),
                     Figure(IsInAll ? S.Max : std::max<int64_t>(S.Max, 0)),
                     S.Sum <= 0 ? "" : formatPercent(S.Max / Mean) + "×",
                     S.Sum <= 0 ? "" : Processes[S.Greatest].Id,
                     Names[Shown[Row]]};
      });
  if (Shown.size() != Count)
    Notes.add(moreOf(Count - Shown.size(), "function") +
              " (--top 0 --threshold 0 shows them).");
  Notes.print(T);
}

} // namespace

Error printByThread(const Terminal &T, const Profile &Whole, PartSource Parts,
                    const std::vector<bool> &Chosen,
                    const ReportOptions &Options) {
  printHeading(T, Whole);
  const Directory Functions(Whole, Chosen);
  Sections Threads(T, Functions, Options);
  if (Error E = Parts([&](const Part &One) { Threads.print(One); }))
    return E;
  Threads.finish(Whole, "thread");
  printWaits(T, Whole, Chosen);
  return Error::success();
}

Error printByProcess(const Terminal &T, const Profile &Whole, PartSource Parts,
                     bool AreRanks, const std::vector<bool> &Chosen,
                     const ReportOptions &Options) {
  printHeading(T, Whole);
  const Directory Functions(Whole, Chosen);
  Sections Each(T, Functions, Options);
  std::vector<Imbalance> Imbalances(Whole.Functions.size());
  std::vector<ProcessTotals> Processes;
  const auto Visit = [&](const Part &One) {
    if (!AreRanks && !One.IsInCrowd)
      Each.print(One);
    if (One.IsCrowd)
      return;
    for (const Function &F : One.Own.Functions) {
      const uint32_t Index = F.IsUsed ? Functions.find(F) : NoIndex;
      if (Index == NoIndex)
        continue;
      Imbalance &S = Imbalances[Index];
      const int64_t Value = rankedFigure(F, Options.Sort, Whole.Ranking);
      if (Value > S.Max)
        S.Greatest = Processes.size();
      S.Min = std::min(S.Min, Value);
      S.Max = std::max(S.Max, Value);
      S.Sum += Value;
      ++S.Holders;
    }
    Processes.push_back(totalsOf(One));
  };
  if (Error E = Parts(Visit))
    return E;
  Each.finish(Whole, "process");
  if (AreRanks)
    printRanks(T, Processes, Options.Top);
  if (AreRanks || Processes.size() > 1)
    printImbalances(T, Whole, Imbalances, Processes, Options);
  printWaits(T, Whole, Chosen);
  return Error::success();
}

} // namespace dwell
