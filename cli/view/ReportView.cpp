#include "cli/view/ReportView.h"

#include "cli/analysis/Advice.h"
#include "cli/analysis/CpuTime.h"
#include "cli/analysis/LockHolders.h"
#include "cli/analysis/Modules.h"
#include "cli/analysis/RunSummary.h"
#include "cli/support/Text.h"
#include "cli/support/Units.h"
#include "cli/view/Cells.h"
#include "cli/view/HeapView.h"
#include "cli/view/InsideNotes.h"
#include "cli/view/SlowestView.h"
#include "common/names/Names.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dwell {
namespace {

std::vector<const Function *> chosenOf(const Profile &P,
                                       const std::vector<bool> &Chosen) {
  std::vector<const Function *> Functions;
  for (size_t I = 0; I != P.Functions.size(); ++I)
    if (Chosen[I])
      Functions.push_back(&P.Functions[I]);
  return Functions;
}

/// Whether \p F has a row only for its blocks, as what no profiled function
/// allocated has.
bool isOnlyOfHeap(const Function *F) {
  // A sum that has lost the heap's figures still has the first of these rows.
  return F->calls() == 0 && F->Inclusive[metric::Wall] == 0 &&
         (F->Symbol == format::NoFunction ||
          F->Inclusive[metric::Allocs] != 0 ||
          F->Inclusive[metric::LiveBytes] != 0);
}

void sortFunctions(std::vector<const Function *> &Functions, SortKey Sort,
                   Metric M) {
  if (Sort == SortKey::Name) {
    // Short names are compared, because a full name may start with its return
    // type.
    std::vector<std::pair<std::string, const Function *>> Named;
    Named.reserve(Functions.size());
    for (const Function *F : Functions)
      Named.emplace_back(F->Name == F->Symbol ? F->Name : shortName(F->Name),
                         F);
    std::sort(Named.begin(), Named.end());
    copy(make_second_range(Named), Functions.begin());
    return;
  }
  const auto Key = [&](const Function *F) {
    const double PerCall =
        Sort == SortKey::PerCall && F->calls() != 0
            ? static_cast<double>(hasInclusiveForm(M) ? F->Inclusive[M]
                                                      : F->Self[M]) /
                  F->calls()
            : 0;
    // What shrank comes before what did not change.
    const int64_t Ranked = rankedFigure(*F, Sort, M);
    return std::make_tuple(PerCall, Ranked != 0, Ranked, F->Inclusive[M],
                           F->calls());
  };
  std::stable_sort(
      Functions.begin(), Functions.end(),
      [&](const Function *A, const Function *B) { return Key(A) > Key(B); });
}

/// Returns one line about the processes that were not rebuilt, or nothing.
std::string describePlain(const Profile &P) {
  if (areAllPlain(P.Processes))
    return P.has(metric::Allocs) ? phrase::RebuildAddsHeap
                                 : phrase::RebuildAdds;
  std::vector<Process> Plain;
  copy_if(P.Processes, std::back_inserter(Plain),
          [](const Process &Each) { return Each.IsPlain; });
  if (Plain.empty() || P.ShowsInside)
    return "";
  return std::string(format::NoFunction) + " holds what was not rebuilt (" +
         programsOf(Plain) + "); --inside shows its functions.";
}

void printAdvice(const Terminal &T, const Profile &P, const Advice &A) {
  std::string Text =
      "Probes took about " + wholePercent(A.ProbePercent) + " of this run.";
  if (A.ClockIsPrecise)
    Text += " DWELL_CLOCK=auto reads the clock far less often.";
  if (A.LinesDominate)
    Text += " Most are on lines; --dwell-whole-loops keeps them out of loops.";

  std::vector<const Function *> Functions;
  std::vector<std::string> Options;
  for (const Advice::Skip &S : A.Skips) {
    Functions.push_back(&P.Functions[S.Function]);
    std::string Option = "--dwell-skip=" + printable(shellWord(S.Glob));
    if (!is_contained(Options, Option))
      Options.push_back(std::move(Option));
  }
  if (!Functions.empty()) {
    std::vector<std::string> Labels;
    for (const Cell &Name : nameCells(Functions))
      Labels.push_back(Name.Text);
    Text +=
        " " + wholePercent(A.SkippedPercent) + " of them were in " +
        join(Labels, ", ") + ". To count " +
        (Labels.size() == 1 ? "it as part of its" : "those as part of their") +
        " callers, build with";
  } else if (!A.LinesDominate && !P.HasUnknownPaths && !P.has(metric::Work)) {
    Text += " They are spread over many functions. To count calls by function "
            "only, and take the paths from samples, build with";
    Options.emplace_back("--dwell-count=functions");
  }
  T.OS << '\n';
  printParagraph(T, Text);
  if (Options.empty())
    return;
  // Users paste these options, so they are never cut at the terminal's edge.
  const bool FitOneLine =
      T.Columns == 0 || columnsOf(join(Options, " ")) + 2 <= T.Columns;
  T.OS << "  " << join(Options, FitOneLine ? " " : " \\\n  ") << '\n';
}

} // namespace

int64_t rankedFigure(const Function &F, SortKey Sort, Metric M) {
  switch (Sort) {
  case SortKey::Inclusive:
    return F.Inclusive[M];
  case SortKey::External:
    return F.External[M];
  case SortKey::Calls:
    return F.calls();
  default:
    return F.Self[M];
  }
}

void printFunctions(const Terminal &T, const Profile &P,
                    const std::vector<bool> &Chosen,
                    const ReportOptions &Options, bool IsPart) {
  const Metric M = P.Ranking;
  // Where calls rank, they are in the self column.
  const SortKey Sort = M == metric::Calls && Options.Sort == SortKey::Calls
                           ? SortKey::Self
                           : Options.Sort;
  const auto Percent = [&](const Function &F) {
    return percentOf(rankedFigure(F, Sort, M),
                     P.wholeOf(Sort == SortKey::Calls ? metric::Calls : M));
  };
  std::vector<const Function *> Shown = chosenOf(P, Chosen);
  if (!isOfHeap(M))
    erase_if(Shown, isOnlyOfHeap);
  if (Shown.empty() || ranNoFunction(P)) {
    printNoCalls(T, P);
    return;
  }
  // It is above every other row, and says nothing unless time is left in it.
  if (areAllPlain(P.Processes))
    erase_if(Shown, [&](const Function *F) {
      return F->Symbol == format::NoFunction && F->Self[M] == 0;
    });
  size_t LeftOut = Shown.size();
  int64_t LeftOutAmount = 0;
  for (const Function *F : Shown)
    LeftOutAmount += F->Self[M];
  erase_if(Shown, [&](const Function *F) {
    return std::abs(Percent(*F)) < Options.ThresholdPercent;
  });
  const bool ThresholdCut = Shown.size() != LeftOut;
  const bool TopCut = limitedTo(Options.Top, Shown.size()) != Shown.size();
  sortFunctions(Shown, Sort, M);
  Shown.resize(limitedTo(Options.Top, Shown.size()));

  // The ranked figure comes first, with its share.
  std::vector<Column> Columns{
      {selfTitle(P)},
      {"inclusive", Column::Figure, 14},
      {"external", Column::Figure, M == metric::Cpu ? 40U : 26U},
      {"calls"},
      {"per call", Column::Figure, 36},
      {Options.Noun, Column::Name}};
  const size_t Ranked = Sort < SortKey::PerCall ? static_cast<size_t>(Sort) : 0;
  const auto Arrange = [&](auto &Row, const auto &Share, const auto &Bar) {
    std::rotate(Row.begin(), Row.begin() + Ranked, Row.begin() + Ranked + 1);
    Row.insert(Row.begin() + 1, {Share, Bar});
  };
  if (Sort != SortKey::Name)
    Columns[static_cast<size_t>(Sort)].YieldsBelow = 0;
  Arrange(Columns, Column{"%"}, BarColumn);

  const bool ShowsInclusive = hasInclusiveForm(M) ||
                              Sort == SortKey::Inclusive ||
                              Sort == SortKey::External;
  // The other metrics follow the self column, or its share and bar.
  const OtherMetrics Others(P, OtherMetrics::Self, Ranked == 0 ? 3 : 4);
  const Cells Names = nameCells(Shown);
  printTable(T, Others.addTo(Columns), Shown.size(), [&](size_t I) {
    const Function &F = *Shown[I];
    Cells Row{F.isInside() && M == metric::Calls ? Cell() : selfCell(P, F, M),
              ShowsInclusive && (M != metric::Calls || !F.HasUnknownPaths)
                  ? inclusiveCell(P, F, M)
                  : Cell(),
              ShowsInclusive && F.External[M] != 0
                  ? amountCell(M, F.External[M],
                               isRoughInShortRun(P, M, F.External[M]))
                  : Cell(),
              callsCell(P, F, F),
              perCallCell(P, F, M),
              Names[I]};
    Arrange(Row,
            M == metric::Calls && F.LacksCalls ? Cell()
                                               : percentCell(Percent(F)),
            barCell(Percent(F), F.isExternal()));
    return Others.addTo(std::move(Row), F);
  });

  Footnotes Notes;
  for (const Function *F : Shown) {
    Notes.noteRough(P, *F);
    --LeftOut;
    LeftOutAmount -= F->Self[M];
  }
  if (LeftOut != 0)
    Notes.add(moreOf(LeftOut, Options.Noun) + ", " +
              formatPercent(percentOf(LeftOutAmount, P.wholeOf(M))) +
              "% in all (" + (TopCut ? "--top 0 " : "") +
              (ThresholdCut ? "--threshold 0 " : "") + "shows them).");
  addInsideNotes(P, Shown, Notes);
  if (!IsPart)
    Notes.noteSamples(P);
  Notes.print(T);
}

void printReport(const Terminal &T, const Profile &P,
                 const std::vector<bool> &Chosen,
                 const ReportOptions &Options) {
  printHeading(T, P);
  printFunctions(T, P, Chosen, Options, /*IsPart=*/false);
  // All that follows is about time or the heap.
  if (P.Ranking == metric::Work)
    return;
  printWaits(T, P, Chosen);
  Footnotes Leads;
  for (const std::string &Text : {locksMatter(P) ? describeLockHolders(P) : "",
                                  hintAtOutliers(P, Chosen), describePlain(P)})
    if (!Text.empty())
      Leads.add(Text, Style::Plain);
  Leads.print(T);
  // The probes of a hidden function cost time, and its calls are not counted.
  if (none_of(P.Functions, [](const Function &F) { return F.IsHidden; }))
    if (const std::optional<Advice> A = adviseOn(P))
      printAdvice(T, P, *A);
  if (!isOfHeap(P.Ranking))
    printHeapSummary(T, P, Chosen);
}

void printByModule(const Terminal &T, const Profile &P,
                   const std::vector<bool> &Chosen, ReportOptions Options) {
  printHeading(T, P);
  const Profile Modules = sumByModule(P, Chosen);
  std::vector<bool> Shown(Modules.Functions.size(), true);
  Shown.front() = false;
  Options.Noun = "module";
  printFunctions(T, Modules, Shown, Options, /*IsPart=*/true);
  Footnotes Notes;
  if (!P.ShowsInside && !P.Samples.empty())
    Notes.add("Code without probes counts for its caller; --inside gives its "
              "libraries and the kernel rows of their own.");
  Notes.noteSamples(P);
  Notes.print(T);
  printWaits(T, P, Chosen);
}

void printUnused(const Terminal &T, const Profile &P,
                 const std::vector<bool> &Chosen, uint64_t Top) {
  printHeading(T, P);
  std::vector<const Function *> Shown = chosenOf(P, Chosen);
  const size_t Count = Shown.size();
  if (Count == 0) {
    printParagraph(T, "Every profiled function was called.");
    return;
  }
  std::stable_sort(
      Shown.begin(), Shown.end(), [](const Function *A, const Function *B) {
        return std::tie(A->File, A->Line) < std::tie(B->File, B->Line);
      });
  Shown.resize(limitedTo(Top, Count));
  const Cells Names = nameCells(Shown);
  printTable(T, {{"never called", Column::Name}}, Names.size(),
             [&](size_t I) { return Cells{Names[I]}; });

  Footnotes Notes;
  if (Shown.size() != Count)
    Notes.add(moreOf(Count - Shown.size(), "function") +
              " (--top 0 shows them).");
  Notes.add(countOf(Count, "function") + " had no call" +
            (P.ChoicesInForce.empty() ? "" : " in what was chosen") +
            ". Calls that were inlined do not count, unless the "
            "function is kept or built at -O0.");
  Notes.print(T);
}

} // namespace dwell
