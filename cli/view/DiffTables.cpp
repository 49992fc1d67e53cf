#include "cli/view/DiffTables.h"

#include "cli/analysis/DiffWords.h"
#include "cli/support/Units.h"
#include "cli/view/Cells.h"
#include "common/names/Names.h"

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

Trend signOf(double Growth) {
  if (Growth == 0)
    return Trend::Same;
  return Growth > 0 ? Trend::Up : Trend::Down;
}

/// Such as `self cpu`. Calls have no other form than self.
std::string selfHeadingOf(Metric M) {
  return std::string(M == metric::Calls || M == metric::Allocs ? "" : "self ") +
         definitionOf(M).Heading;
}

Cell sideCell(const Runs &Side, StringRef Name) {
  Cell Source(Name.str());
  if (Side.NumPrograms > 1)
    Source.Note = "sum of " + countOf(Side.NumPrograms, "program") +
                  (Side.NumRuns > Side.NumPrograms
                       ? ", means of " + countOf(Side.NumRuns, "run")
                       : "");
  else if (Side.NumRuns > 1)
    Source.Note = "mean of " + countOf(Side.NumRuns, "run");
  Source.NeedsNote = true;
  return Source;
}

} // namespace

Cells namesOf(ArrayRef<const Change *> Changes) {
  const Function Total;
  std::vector<const Function *> Functions;
  for (const Change *C : Changes)
    Functions.push_back(C->Subject ? C->Subject : &Total);
  Cells Names = nameCells(Functions);
  for (size_t I = 0; I != Names.size(); ++I)
    if (Changes[I]->IsRenamed)
      Names[I].Note += (Names[I].Note.empty() ? "was " : ", was ") +
                       shortName(Changes[I]->OldSubject->Name);
  return Names;
}

std::vector<const Change *> markedChangesOf(const Comparison &C) {
  std::vector<const Change *> Marked;
  for (const Change &Each : C.Functions)
    if (Each.hasChanged())
      Marked.push_back(&Each);
  return Marked;
}

void printCauseTable(const DiffResult &Result, size_t NumSteps,
                     TablePrinter Print) {
  const Cause &Why = *Result.Why;
  const Metric M = Why.Changed;
  std::vector<CauseStep> Steps =
      ArrayRef<CauseStep>(Why.Steps).take_back(NumSteps);
  append_range(Steps, Why.Branches);
  // A recursive function is on the path several times, and has one name.
  std::vector<const Change *> Changes;
  Changes.reserve(Steps.size());
  for (const CauseStep &Each : Steps)
    Changes.push_back(&Result.changeOf(Each));
  std::vector<const Change *> Distinct = Changes;
  sort(Distinct);
  Distinct.erase(std::unique(Distinct.begin(), Distinct.end()), Distinct.end());
  const Cells Names = namesOf(Distinct);

  std::vector<Cells> Rows;
  for (size_t I = 0; I != Steps.size(); ++I) {
    const CauseStep &Each = Steps[I];
    const Change &Own = *Changes[I];
    const double Growth = Each.growth();
    const auto Marked = [&](Metric Which, double Amount) {
      return Own.Trends[Which] == Trend::Same
                 ? Cell()
                 : changeCell(Which, Amount, signOf(Amount));
    };
    Cell Name = Names[lower_bound(Distinct, &Own) - Distinct.begin()];
    if (I >= NumSteps)
      Name.Indent = I + 1 == Steps.size() ? "└─ " : "├─ ";
    else if (Each.IsIndirect)
      Name.Indent = "… › ";
    else if (I != 0 || NumSteps != Why.Steps.size())
      Name.Indent = "› ";
    Rows.push_back({amountCell(M, Each.OldInclusive),
                    amountCell(M, Each.NewInclusive),
                    changeCell(M, Growth, signOf(Growth)),
                    M == metric::Calls ? Cell() : Marked(M, Each.SelfGrowth),
                    Marked(metric::Calls, Each.CallGrowth), std::move(Name)});
  }
  Print({{"old inclusive", Column::Figure, 30},
         {"new inclusive", Column::Figure, 30},
         {"change"},
         {"± self", Column::Figure, 20},
         {"± calls"},
         {"path", Column::Name}},
        Rows);
}

void printTotalsTable(const DiffResult &Result, TablePrinter Print) {
  const Comparison &C = Result.Changes;
  std::vector<Column> Columns{{"", Column::Words}, {"wall"}};
  for (const Metric M : C.Metrics)
    Columns.push_back({definitionOf(M).Heading, Column::Figure,
                       M > metric::Allocs && M != C.Ranking ? 24U : 0U});
  Columns.push_back({"", Column::Name});

  const auto Side = [&](StringRef Which, const Runs &R, StringRef Name) {
    Cells Row{Which.str(), timeCell(R.WallNs.mean())};
    for (const Metric M : C.Metrics)
      Row.push_back(amountCell(M, R.Total[M].mean()));
    Row.push_back(sideCell(R, Name));
    return Row;
  };
  const Change &Total = C.Total;
  Cells Changes{Cell("change", Style::Bold),
                changeCell(metric::Wall,
                           C.New.WallNs.mean() - C.Old.WallNs.mean(),
                           Trend::Same)};
  for (const Metric M : C.Metrics)
    Changes.push_back(changeCell(M, Total.growthOf(M), Total.Trends[M]));
  Cell &Overall = Changes.emplace_back(relativeChangeCell(
      Total.Old[C.Ranking].mean(), Total.New[C.Ranking].mean(), Total.Self));
  if (!Overall.Text.empty()) {
    Overall.Text += std::string(" ") + definitionOf(C.Ranking).Heading;
    Overall.Note =
        Total.Self == Trend::Same && !C.isExact() ? "within the noise" : "";
  }
  Print(Columns, {Side("old", C.Old, Result.OldName),
                  Side("new", C.New, Result.NewName), Changes});
}

void printChangesTable(ArrayRef<const Change *> Changes, Metric Ranking,
                       TablePrinter Print) {
  const Cells Names = namesOf(Changes);
  std::vector<Cells> Rows;
  for (size_t I = 0; I != Changes.size(); ++I) {
    const Change &F = *Changes[I];
    Cells &Row = Rows.emplace_back();
    const auto AddCells = [&](Metric M) {
      for (const Measures *Side : {&F.Old, &F.New})
        Row.push_back(Side->IsUsed ? amountCell(M, (*Side)[M].mean()) : Cell());
      Row.push_back(changeCell(M, F.growthOf(M), F.Trends[M]));
    };
    AddCells(Ranking);
    // Calls that rank have their columns already.
    if (Ranking == metric::Calls)
      Row.resize(2 * Row.size());
    else
      AddCells(metric::Calls);
    Row.insert(Row.end(),
               {perCallChange(F, Ranking), reasonFor(F, Ranking), Names[I]});
  }
  const std::string Old = "old " + selfHeadingOf(Ranking);
  const std::string New = "new " + selfHeadingOf(Ranking);
  Print({{Old, Column::Figure, 20},
         {New, Column::Figure, 22},
         {"change"},
         {"old calls", Column::Figure, 44},
         {"new calls", Column::Figure, 40},
         {"± calls"},
         {"± per call", Column::Figure, 48},
         {"why", Column::Words},
         {"function", Column::Name}},
        Rows);
}

void printOffendersTable(const Verdict &Found, ArrayRef<Offender> Offenders,
                         TablePrinter Print) {
  std::vector<const Change *> Changes;
  for (const Offender &Each : Offenders)
    Changes.push_back(Each.Where);
  Cells Names = namesOf(Changes);
  std::vector<Cells> Rows;
  for (size_t I = 0; I != Offenders.size(); ++I) {
    const Offender &Each = Offenders[I];
    const Metric M = Each.Grown;
    const double Old = Each.Where->Old[M].mean();
    const double New = Each.Where->New[M].mean();
    std::string Remark = noteOnMove(Each);
    if (!Each.Where->Subject)
      Names[I] = nameOfTotal(Each, Found).str();
    else if (M != Found.Limited)
      Remark += (Remark.empty() ? "in " : ", in ") + nounFor(M);
    Rows.push_back(
        {amountCell(M, Old), amountCell(M, New),
         Cell(Old == 0 ? "new" : formatRatio(Old, New), Style::Worse), Remark,
         Names[I]});
  }
  const std::string Old = "old " + selfHeadingOf(Found.Limited);
  const std::string New = "new " + selfHeadingOf(Found.Limited);
  Print({{Old},
         {New},
         {"growth"},
         {"", Column::Words},
         {"function", Column::Name}},
        Rows);
}

} // namespace dwell
