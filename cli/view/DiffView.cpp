#include "cli/view/DiffView.h"

#include "cli/analysis/ChoiceNotes.h"
#include "cli/support/Units.h"
#include "cli/view/Cells.h"
#include "cli/view/Frame.h"
#include "cli/view/SpreadDiffView.h"

#include "llvm/Support/Format.h"

#include <cmath>

using namespace llvm;

namespace dwell {
namespace {

/// A count that did not change is left blank.
Cell changeCell(Metric M, double Growth, Trend Direction) {
  if (Growth == 0 && definitionOf(M).Measure == metric::Unit::Count)
    return {};
  return signedCell(amountCell(M, std::abs(Growth)), Growth, Direction);
}

Cell perCallChange(const Change &C, Metric M) {
  if (C.Old[metric::Calls].mean() == 0 || C.New[metric::Calls].mean() == 0 ||
      C.SelfPerCall == Trend::Same)
    return {};
  return relativeChangeCell(C.Old[M].mean() / C.Old[metric::Calls].mean(),
                            C.New[M].mean() / C.New[metric::Calls].mean(),
                            C.SelfPerCall);
}

Cells namesOf(ArrayRef<const Change *> Changes) {
  Function Total;
  Total.Name = Total.Symbol = "(all functions)";
  std::vector<const Function *> Functions;
  for (const Change *C : Changes)
    Functions.push_back(C->Subject ? C->Subject : &Total);
  return nameCells(Functions);
}

void printTotals(const Terminal &T, const Comparison &C, StringRef OldName,
                 StringRef NewName) {
  std::vector<Column> Columns{{"", Column::Words}, {"wall"}};
  for (const Metric M : C.Metrics)
    Columns.push_back({definitionOf(M).Heading, Column::Figure,
                       M > metric::Allocs && M != C.Ranking ? 24U : 0U});
  Columns.push_back({"", Column::Name});

  const auto Side = [&](StringRef Which, const Runs &R, StringRef Name) {
    Cells Row{Which.str(), timeCell(R.WallNs.mean())};
    for (const Metric M : C.Metrics)
      Row.push_back(amountCell(M, R.Total[M].mean()));
    Cell &Source = Row.emplace_back(Name.str());
    if (R.NumPrograms > 1)
      Source.Note =
          "sum of " + countOf(R.NumPrograms, "program") +
          (R.NumRuns > R.NumPrograms ? ", means of " + countOf(R.NumRuns, "run")
                                     : "");
    else if (R.NumRuns > 1)
      Source.Note = "mean of " + countOf(R.NumRuns, "run");
    Source.NeedsNote = true;
    return Row;
  };
  const Change &Total = C.Total;
  Cells Changes{Cell("change", Style::Bold),
                changeCell(metric::Wall,
                           C.New.WallNs.mean() - C.Old.WallNs.mean(),
                           Trend::Same)};
  for (const Metric M : C.Metrics) {
    const Trend Direction = M == metric::Calls ? Total.Calls
                            : M == C.Ranking   ? Total.Self
                                               : Trend::Same;
    Changes.push_back(changeCell(M, Total.growthOf(M), Direction));
  }
  Cell &Overall = Changes.emplace_back(relativeChangeCell(
      Total.Old[C.Ranking].mean(), Total.New[C.Ranking].mean(), Total.Self));
  if (!Overall.Text.empty())
    Overall.Text += std::string(" ") + definitionOf(C.Ranking).Heading +
                    (Total.Self == Trend::Same ? ", within the noise" : "");
  printTable(
      T, Columns,
      {Side("old", C.Old, OldName), Side("new", C.New, NewName), Changes});

  for (const Metric M : C.Incomplete)
    printWarning(T, whyNotCompared(M));
  constexpr size_t MostWarnings = 5;
  for (const Runs *R : {&C.Old, &C.New}) {
    const std::string Which = R == &C.Old ? "old: " : "new: ";
    for (const Choice &Each : R->ChoicesInForce)
      printParagraph(T, Which + (R->NumRuns > 1 ? "over all runs, " : "") +
                            describe(Each, C.Ranking));
    size_t Count = 0;
    for (const std::string &Text : R->Warnings)
      if (++Count <= MostWarnings)
        printWarning(T, Which + Text);
    if (Count > MostWarnings)
      printWarning(T, Which + moreOf(Count - MostWarnings, "warning"));
  }
}

} // namespace

void printDiff(const Terminal &T, const Comparison &C, StringRef OldName,
               StringRef NewName, uint64_t Top) {
  printTotals(T, C, OldName, NewName);
  T.OS << '\n';

  std::vector<const Change *> Shown;
  for (const Change &Each : C.Functions)
    if (Each.hasChanged())
      Shown.push_back(&Each);
  const size_t NumChanged = Shown.size();
  Shown.resize(limitedTo(Top, NumChanged));
  if (NumChanged == 0)
    printParagraph(
        T,
        any_of(C.Spreads,
               [](const SpreadChange &Each) { return Each.hasChanged(); })
            ? "No function's calls or self time changed by more than the noise."
            : "No function changed by more than the noise.");

  const Cells Names = namesOf(Shown);
  printTable(T,
             {{"old self", Column::Figure, 20},
              {"new self", Column::Figure, 22},
              {"change"},
              {"old calls", Column::Figure, 44},
              {"new calls", Column::Figure, 40},
              {"± calls"},
              {"± per call", Column::Figure, 48},
              {"why", Column::Words},
              {"function", Column::Name}},
             Shown.size(), [&](size_t I) {
               const Change &F = *Shown[I];
               const auto Mean = [](const Measures &Side, Metric M) {
                 return Side.IsUsed ? amountCell(M, Side[M].mean()) : Cell();
               };
               const Metric M = C.Ranking;
               return Cells{Mean(F.Old, M),
                            Mean(F.New, M),
                            changeCell(M, F.growthOf(M), F.Self),
                            Mean(F.Old, metric::Calls),
                            Mean(F.New, metric::Calls),
                            changeCell(metric::Calls, F.growthOf(metric::Calls),
                                       F.Calls),
                            perCallChange(F, M),
                            reasonFor(F, M),
                            Names[I]};
             });

  Footnotes Notes;
  if (Shown.size() != NumChanged)
    Notes.add(moreOf(NumChanged - Shown.size(), "function") +
              " changed (--top 0 shows them).");
  if (NumChanged != 0 && NumChanged != C.Functions.size())
    Notes.add(countOf(C.Functions.size() - NumChanged, "function") +
              " did not change by more than the noise.");
  printSpreadChanges(T, C, Top, Notes);
  if (!isOfHeap(C.Ranking) && !C.Old.WallNs.hasRepeats() &&
      !C.New.WallNs.hasRepeats())
    Notes.add(OneRunASideNote);
  Notes.print(T);
}

void printGate(const Terminal &T, const Verdict &Found) {
  const Metric M = Found.Limited;
  const std::vector<const Change *> &Offenders = Found.Offenders;
  std::string Text;
  raw_string_ostream(Text) << "--" << Found.Gate << ' '
                           << llvm::format("%g", Found.Percent)
                           << (Offenders.empty() ? " passed." : " failed:");
  T.OS << '\n';
  printLine(T, Text, Offenders.empty() ? Style::Better : Style::Worse);

  const Cells Names = namesOf(Offenders);
  const std::string What = isTime(M) ? "self" : definitionOf(M).Heading;
  printTable(T,
             {{"old " + What},
              {"new " + What},
              {"growth"},
              {"function", Column::Name}},
             Offenders.size(), [&](size_t I) {
               const double Old = Offenders[I]->Old[M].mean();
               const double New = Offenders[I]->New[M].mean();
               return Cells{amountCell(M, Old), amountCell(M, New),
                            Offenders[I]->Old.IsUsed &&
                                    (Old != 0 || !isOfHeap(M))
                                ? relativeChangeCell(Old, New, Trend::Up)
                                : Cell("new", Style::Worse),
                            Names[I]};
             });
}

} // namespace dwell
