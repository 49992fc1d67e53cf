#include "cli/view/Frame.h"

#include "cli/analysis/ChoiceNotes.h"
#include "cli/analysis/CpuTime.h"
#include "cli/analysis/RunSummary.h"
#include "cli/analysis/Waits.h"
#include "cli/analysis/Wording.h"
#include "cli/support/Units.h"
#include "cli/view/Cells.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dwell {

static bool exceedsWallTime(const Profile &P) {
  return isThreadTime(P.Ranking) && P.WallNs != 0 &&
         any_of(P.Functions, [&](const Function &F) {
           return F.Inclusive[P.Ranking] > limit::OverlapRatio * P.WallNs;
         });
}

void printWarning(const Terminal &T, StringRef Text) {
  printParagraph(T, "warning: " + Text.str(), Style::Heat);
}

void printHeading(const Terminal &T, const Profile &P) {
  constexpr size_t MostWarnings = 20;
  printParagraph(T, programsOf(P.Processes) + "  " + join(summaryOf(P), "  "),
                 Style::Bold);
  for (const Choice &Each : P.ChoicesInForce)
    printParagraph(T, describe(Each, P.Ranking));
  for (size_t I = 0; I != limitedTo(MostWarnings, P.Warnings.size()); ++I)
    printWarning(T, P.Warnings[I]);
  if (P.Warnings.size() > MostWarnings)
    printWarning(T, moreOf(P.Warnings.size() - MostWarnings, "warning") +
                        " (dwell export --format json has all)");
  if (ranksPastWaits(P))
    printParagraph(T, phrase::RankedByCpu, Style::Dim);
  if (exceedsWallTime(P))
    printParagraph(T, phrase::SumsOverThreads, Style::Dim);
  T.OS << '\n';
}

bool ranNoFunction(const Profile &P) {
  return !isOfHeap(P.Ranking) && P.ChoicesInForce.empty() &&
         all_of(P.Contexts, [&](const Context &C) {
           return P.Functions[C.Function].Symbol == format::NoFunction;
         });
}

void printNoCalls(const Terminal &T, const Profile &P) {
  if (areAllPlain(P.Processes) && P.ChoicesInForce.empty()) {
    const std::string &Why = P.Processes.front().WhyNoSamples;
    printParagraph(
        T, "There are no samples: " +
               (Why.empty() ? "no thread ran for long enough" : Why) + ".");
    return;
  }
  printParagraph(T, P.ChoicesInForce.empty()
                        ? "No profiled function was called."
                        : "No profiled function ran in what was chosen.");
}

void printWaits(const Terminal &T, const Profile &P,
                const std::vector<bool> &Chosen) {
  if (!ranksPastWaits(P))
    return;
  const LargestWaits Waits = largestWaits(P, Chosen);
  std::vector<const Function *> Waiters;
  Waiters.reserve(Waits.Entries.size());
  for (const LargestWaits::Entry &Each : Waits.Entries)
    Waiters.push_back(Each.Waiter);
  const Cells Names = nameCells(Waiters);
  if (!Waiters.empty() || Waits.IdleNs != 0)
    T.OS << '\n';
  if (!Waiters.empty())
    printTable(T,
               {{"blocked"}, {"%"}, {"calls"}, {"largest waits", Column::Name}},
               Waiters.size(), [&](size_t I) {
                 Figures Blocked = *Waiters[I];
                 const int64_t Ns = Waits.Entries[I].BlockedNs;
                 Blocked.Self[metric::Wait] = Ns;
                 return Cells{selfCell(P, Blocked, metric::Wait),
                              percentCell(percentOf(Ns, Waits.BlockedNs)),
                              countCell(Blocked.calls()), Names[I]};
               });
  if (Waits.IdleNs != 0)
    printParagraph(T, say(phrase::IdleWorkers, formatTime(Waits.IdleNs)),
                   Style::Dim);
}

void Footnotes::noteSamples(const Profile &P, bool NeedsSamples) {
  if (P.Ranking == metric::Work)
    return;
  for (std::string &Note : notesOnSamples(P, NeedsSamples || P.ShowsInside))
    add(std::move(Note));
}

void Footnotes::print(const Terminal &T) const {
  if (!Notes.empty() || HasRough)
    T.OS << '\n';
  for (const Cell &Note : Notes)
    printParagraph(T, Note.Text, Note.Look);
  if (HasRough)
    printParagraph(T, phrase::RoughMark, Style::Dim);
}

std::string moreOf(uint64_t Count, StringRef Noun) {
  return countOf(Count, "more " + Noun.str());
}

} // namespace dwell
