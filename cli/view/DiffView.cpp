#include "cli/view/DiffView.h"

#include "cli/support/Units.h"
#include "cli/view/Cells.h"
#include "cli/view/Frame.h"

#include "llvm/Support/Format.h"

#include <cmath>

using namespace llvm;

namespace dwell {
namespace {

Cell signedCell(Cell Size, double Difference, Trend Mark) {
  if (Difference != 0)
    Size.Text.insert(0, Difference > 0 ? "+" : "-");
  if (Mark == Trend::Same)
    Size.Look = Style::Dim;
  else
    Size.Look = Mark == Trend::Up ? Style::Worse : Style::Better;
  return Size;
}

Cell timeChange(double Ns, Trend Mark) {
  return signedCell(timeCell(std::abs(Ns)), Ns, Mark);
}

/// A mean over runs need not be whole.
Cell meanCount(double Count) {
  return Count < 10 && Count != std::floor(Count)
             ? Cell(formatPercent(Count))
             : countCell(static_cast<uint64_t>(std::round(Count)));
}

Cell callsChange(double Calls, Trend Mark) {
  return Calls == 0 ? Cell()
                    : signedCell(meanCount(std::abs(Calls)), Calls, Mark);
}

Cell relativeChange(double Old, double New, Trend Mark) {
  if (Old == 0)
    return {};
  return signedCell(formatPercent(100 * std::abs(New - Old) / Old) + "%",
                    New - Old, Mark);
}

Cell perCallChange(const Change &C) {
  if (C.Old.Calls.mean() == 0 || C.New.Calls.mean() == 0 ||
      C.SelfPerCall == Trend::Same)
    return {};
  return relativeChange(C.Old.SelfNs.mean() / C.Old.Calls.mean(),
                        C.New.SelfNs.mean() / C.New.Calls.mean(),
                        C.SelfPerCall);
}

std::string reasonFor(const Change &C) {
  if (C.Old.IsUsed != C.New.IsUsed)
    return C.New.IsUsed ? "new" : "vanished";
  const std::string Speed = C.SelfPerCall == Trend::Up ? "slower" : "faster";
  if (C.Calls == Trend::Same)
    return Speed + " per call";
  if (C.SelfPerCall == Trend::Same)
    return C.Calls == Trend::Up ? "called more often" : "called less often";
  return (C.Calls == Trend::Up ? "more calls, " : "fewer calls, ") + Speed;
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
  const auto Side = [](StringRef Which, const Runs &R, StringRef Name) {
    Cell Source(Name.str());
    if (R.Count > 1)
      Source.Note = "mean of " + countOf(R.Count, "run");
    Source.NeedsNote = true;
    return Cells{Which.str(), timeCell(R.WallNs.mean()),
                 timeCell(R.Total.SelfNs.mean()),
                 meanCount(R.Total.Calls.mean()), Source};
  };
  const Change &Total = C.Total;
  Cell Verdict = relativeChange(Total.Old.SelfNs.mean(),
                                Total.New.SelfNs.mean(), Total.Self);
  if (!Verdict.Text.empty())
    Verdict.Text +=
        Total.Self == Trend::Same ? " time, within the noise" : " time";
  printTable(
      T,
      {{"", Column::Words}, {"wall"}, {"time"}, {"calls"}, {"", Column::Name}},
      {Side("old", C.Old, OldName), Side("new", C.New, NewName),
       Cells{Cell("change", Style::Bold),
             timeChange(C.New.WallNs.mean() - C.Old.WallNs.mean(), Trend::Same),
             timeChange(Total.selfChangeNs(), Total.Self),
             callsChange(Total.callsChange(), Total.Calls), Verdict}});

  constexpr size_t MostWarnings = 5;
  for (const Runs *R : {&C.Old, &C.New}) {
    const std::string Which = R == &C.Old ? "old: " : "new: ";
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
    if (Each.isMarked())
      Shown.push_back(&Each);
  const size_t Marked = Shown.size();
  Shown.resize(limitedTo(Top, Marked));
  if (Marked == 0)
    printParagraph(T, "No function changed by more than the noise.");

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
               const auto Self = [](const Measures &M) {
                 return M.IsUsed ? timeCell(M.SelfNs.mean()) : Cell();
               };
               const auto Calls = [](const Measures &M) {
                 return M.IsUsed ? meanCount(M.Calls.mean()) : Cell();
               };
               return Cells{Self(F.Old),
                            Self(F.New),
                            timeChange(F.selfChangeNs(), F.Self),
                            Calls(F.Old),
                            Calls(F.New),
                            callsChange(F.callsChange(), F.Calls),
                            perCallChange(F),
                            reasonFor(F),
                            Names[I]};
             });

  Footnotes Notes;
  if (Shown.size() != Marked)
    Notes.add(moreOf(Marked - Shown.size(), "function") +
              " changed (--top 0 shows them).");
  if (Marked != 0 && Marked != C.Functions.size())
    Notes.add(countOf(C.Functions.size() - Marked, "function") +
              " did not change by more than the noise.");
  if (C.Old.Count + C.New.Count == 2)
    Notes.add("With one run a side, a time must change by a tenth to count. "
              "Folders of runs let dwell measure the noise.");
  Notes.print(T);
}

void printGate(const Terminal &T, Gate Kind, double Percent,
               ArrayRef<const Change *> Offenders) {
  const bool OfCalls = Kind == Gate::Calls;
  std::string Verdict;
  raw_string_ostream(Verdict)
      << (OfCalls ? "--fail-calls " : "--fail-time ") << format("%g", Percent)
      << (Offenders.empty() ? " passed." : " failed:");
  T.OS << '\n';
  printLine(T, Verdict, Offenders.empty() ? Style::Better : Style::Worse);

  const Cells Names = namesOf(Offenders);
  printTable(T,
             {{OfCalls ? "old calls" : "old self"},
              {OfCalls ? "new calls" : "new self"},
              {"growth"},
              {"function", Column::Name}},
             Offenders.size(), [&](size_t I) {
               const auto Figure =
                   OfCalls ? &Measures::Calls : &Measures::SelfNs;
               const double Old = (Offenders[I]->Old.*Figure).mean();
               const double New = (Offenders[I]->New.*Figure).mean();
               return Cells{OfCalls ? meanCount(Old) : timeCell(Old),
                            OfCalls ? meanCount(New) : timeCell(New),
                            Offenders[I]->Old.IsUsed
                                ? relativeChange(Old, New, Trend::Up)
                                : Cell("new", Style::Worse),
                            Names[I]};
             });
}

} // namespace dwell
