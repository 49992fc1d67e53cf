#include "cli/view/Frame.h"

#include "cli/analysis/ChoiceNotes.h"
#include "cli/analysis/CpuTime.h"
#include "cli/analysis/Facts.h"
#include "cli/support/Units.h"
#include "cli/view/Cells.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dwell {

void printWarning(const Terminal &T, StringRef Text) {
  printParagraph(T, "warning: " + Text.str(), Style::Heat);
}

void printHeading(const Terminal &T, const Profile &P) {
  constexpr size_t MostWarnings = 20;
  printParagraph(T, programsOf(P.Processes) + "  " + join(factsOf(P), "  "),
                 Style::Bold);
  for (const Choice &Each : P.ChoicesInForce)
    printParagraph(T, describe(Each, P.Ranking));
  for (size_t I = 0; I != limitedTo(MostWarnings, P.Warnings.size()); ++I)
    printWarning(T, P.Warnings[I]);
  if (P.Warnings.size() > MostWarnings)
    printWarning(T, moreOf(P.Warnings.size() - MostWarnings, "warning") +
                        " (dwell export --format json has all)");
  if (ranksPastWaits(P))
    printParagraph(T, RankedByCpuNote, Style::Dim);
  T.OS << '\n';
}

void printNoCalls(const Terminal &T, const Profile &P) {
  printParagraph(T, P.ChoicesInForce.empty()
                        ? "No profiled function was called."
                        : "No profiled function ran in what was chosen.");
}

void printWaits(const Terminal &T, const Profile &P,
                const std::vector<bool> &Chosen) {
  if (!ranksPastWaits(P))
    return;
  const std::vector<const Function *> Waits = largestWaits(P, Chosen);
  if (Waits.empty())
    return;
  const Cells Names = nameCells(Waits);
  T.OS << '\n';
  printTable(T, {{"wait"}, {"%"}, {"calls"}, {"largest waits", Column::Name}},
             Waits.size(), [&](size_t I) {
               const Function &F = *Waits[I];
               return Cells{selfCell(P, F, metric::Wait),
                            percentCell(percentOf(F.Self[metric::Wait],
                                                  P.Total[metric::Wait])),
                            countCell(F.calls()), Names[I]};
             });
}

void Footnotes::noteSamples(const Profile &P, bool NeedsSamples) {
  for (std::string &Note : notesOnSamples(P, NeedsSamples || P.ShowsInside))
    add(std::move(Note));
}

void Footnotes::print(const Terminal &T) const {
  if (!Notes.empty() || HasMarks)
    T.OS << '\n';
  for (const Cell &Note : Notes)
    printParagraph(T, Note.Text, Note.Look);
  if (HasMarks)
    printParagraph(T,
                   "~ rests on few ticks or samples, or is mostly probe cost.",
                   Style::Dim);
}

std::string moreOf(uint64_t Count, StringRef Noun) {
  return countOf(Count, "more " + Noun.str());
}

} // namespace dwell
