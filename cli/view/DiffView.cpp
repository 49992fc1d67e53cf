#include "cli/view/DiffView.h"

#include "cli/analysis/DiffWords.h"
#include "cli/support/Units.h"
#include "cli/view/DiffTables.h"
#include "cli/view/SpreadDiffView.h"
#include "cli/view/WorkTable.h"

using namespace llvm;

namespace dwell {
namespace {

auto printerFor(const Terminal &T) {
  return [&T](ArrayRef<Column> Columns, ArrayRef<Cells> Rows) {
    printTable(T, Columns, Rows);
  };
}

void printShortfalls(const Terminal &T, const DiffResult &Result) {
  for (const Shortfall &Each : Result.Shortfalls)
    printParagraph(T, Each.Program + " " + Each.Problem + ".", Style::Worse);
}

void printCause(const Terminal &T, const DiffResult &Result, uint64_t Top,
                Footnotes &Notes) {
  printParagraph(T, leadOf(Result), Style::Bold);
  if (!Result.Why)
    return;
  const ArrayRef<CauseStep> Steps = Result.Why->Steps;
  const size_t Shown = limitedTo(Top, Steps.size());
  printCauseTable(Result, Shown, printerFor(T));
  if (Shown != Steps.size())
    Notes.add("The path starts with " + moreOf(Steps.size() - Shown, "caller") +
              " (--top 0 shows them).");
}

std::string nothingChanged(const Comparison &C) {
  if (C.isExact())
    return "No function's calls or work changed.";
  return any_of(C.Spreads,
                [](const SpreadChange &Each) { return Each.hasChanged(); })
             ? "No function's calls or self time changed by more than the "
               "noise."
             : "No function changed by more than the noise.";
}

void printChanges(const Terminal &T, const Comparison &C, uint64_t Top,
                  Footnotes &Notes) {
  const std::vector<const Change *> Marked = markedChangesOf(C);
  if (Marked.empty())
    printParagraph(T, nothingChanged(C));
  const size_t Shown = limitedTo(Top, Marked.size());
  printChangesTable({Marked.data(), Shown}, C.Ranking, printerFor(T));
  if (Shown != Marked.size())
    Notes.add(moreOf(Marked.size() - Shown, "function") +
              " changed (--top 0 shows them).");
  if (!Marked.empty() && Marked.size() != C.Functions.size())
    Notes.add(countOf(C.Functions.size() - Marked.size(), "function") + " " +
              didNotChange(C) + ".");
  if (const size_t Renamed = count_if(
          C.Functions, [](const Change &Each) { return Each.IsRenamed; }))
    Notes.add("Found " + countOf(Renamed, "function") + " under a new name.");
}

void printGate(const Terminal &T, const Verdict &Found, const Comparison &C,
               uint64_t Top) {
  T.OS << '\n';
  printParagraph(T, headingOf(Found),
                 Found.hasPassed() ? Style::Better : Style::Worse);
  printOffendersTable(Found, Found.Offenders, printerFor(T));
  const ArrayRef<WorkOffender> OfWork = Found.OfWork.Offenders;
  const size_t Shown = limitedTo(Top, OfWork.size());
  printWorkTable(C, OfWork.take_front(Shown), printerFor(T));
  if (Shown != OfWork.size())
    printParagraph(
        T, moreOf(OfWork.size() - Shown, "offender") + " (--top 0 shows them).",
        Style::Dim);
  for (const std::string &Text : notesOf(Found))
    printParagraph(T, Text, Style::Dim);
  if (const std::string Doubt = doubtOf(Found, C); !Doubt.empty())
    printParagraph(T, Doubt);
}

} // namespace

void printDiff(const Terminal &T, const DiffResult &Result, uint64_t Top) {
  constexpr size_t MostWarnings = 5;
  const Comparison &C = Result.Changes;
  Footnotes Notes;
  printShortfalls(T, Result);
  printCause(T, Result, Top, Notes);
  T.OS << '\n';
  printTotalsTable(Result, printerFor(T));
  for (const std::string &Text : choicesInWords(C))
    printParagraph(T, Text);
  for (const std::string &Text : notesOf(Result))
    printParagraph(T, Text, Style::Dim);
  for (const std::string &Text : warningsOf(Result, MostWarnings))
    printWarning(T, Text);
  T.OS << '\n';
  printChanges(T, C, Top, Notes);
  printSpreadChanges(T, C, Top, Notes);
  Notes.print(T);
  for (const Verdict &Each : Result.Verdicts)
    printGate(T, Each, C, Top);
}

void printFailures(const Terminal &T, const DiffResult &Result, uint64_t Top) {
  if (Result.hasPassed())
    return;
  printShortfalls(T, Result);
  for (const std::string &Text : warningsOfBoth(Result.Changes))
    printWarning(T, Text);
  for (const Verdict &Each : Result.Verdicts)
    if (!Each.hasPassed())
      printGate(T, Each, Result.Changes, Top);
}

} // namespace dwell
