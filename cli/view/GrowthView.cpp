#include "cli/view/GrowthView.h"

#include "cli/analysis/GrowthWords.h"
#include "cli/analysis/Labels.h"
#include "cli/analysis/RunSummary.h"
#include "cli/support/Units.h"
#include "cli/view/Cells.h"
#include "cli/view/Frame.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dwell {
namespace {

using RowList = std::vector<const FunctionGrowth *>;

/// The suspects and what fails, and then the rest by their share.
RowList rowsOf(const Growth &G) {
  RowList Rows;
  append_range(Rows, make_pointer_range(G.Ranked));
  std::stable_sort(Rows.begin() + static_cast<ptrdiff_t>(G.NumSuspects),
                   Rows.end(),
                   [](const FunctionGrowth *A, const FunctionGrowth *B) {
                     return std::pair(A->HasFailed, A->Values.back()) >
                            std::pair(B->HasFailed, B->Values.back());
                   });
  return Rows;
}

/// A suspect has the line that grows in place of its first.
Cells namesOf(const Growth &G, const RowList &Rows) {
  std::vector<const Function *> Functions;
  for (const FunctionGrowth *Each : Rows)
    Functions.push_back(G.Functions[Each->Function]);
  Cells Names = nameCells(Functions);
  for (size_t I = 0; I != Rows.size(); ++I)
    if (isSuspect(Rows[I]->Curve) && !Rows[I]->File.empty()) {
      Names[I].Note = locationOf(*Rows[I]);
      Names[I].NeedsNote = true;
    }
  return Names;
}

std::string headlineOf(const Cell &Name, const FunctionGrowth &F) {
  return Name.Text + (Name.Note.empty() ? "" : " at " + Name.Note) +
         " grows as size^" + formatExponent(F);
}

std::string pathOf(const Growth &G, const FunctionGrowth &F) {
  constexpr size_t AtStart = 2, AtEnd = 6;
  std::vector<const Function *> Steps;
  Steps.reserve(F.Path.size());
  for (const uint32_t Each : F.Path)
    Steps.push_back(G.Functions[Each]);
  std::vector<std::string> Labels = labelsOf(Steps);
  if (Labels.size() > AtStart + 1 + AtEnd) {
    Labels.erase(Labels.begin() + AtStart + 1, Labels.end() - AtEnd);
    Labels[AtStart] = "…";
  }
  return join(Labels, " › ");
}

void printCurves(const Terminal &T, const Growth &G, const RowList &Rows,
                 const Cells &Names) {
  constexpr unsigned RoomForName = 32;
  std::vector<std::string> Titles;
  append_range(Titles, map_range(G.Sizes, formatSize));
  std::vector<Column> Columns{{"exponent"}, {"%"}};
  for (std::string &Title : Titles) {
    const bool IsAtEnd = &Title == &Titles.front() || &Title == &Titles.back();
    Title.insert(0, "at ");
    Columns.push_back({Title, Column::Figure, IsAtEnd ? 0 : RoomForName});
  }
  Columns.push_back({"function", Column::Name});
  printTable(T, Columns, Rows.size(), [&](size_t I) {
    const FunctionGrowth &F = *Rows[I];
    Cells Row{{formatExponent(F),
               isSuspect(F.Curve) || F.HasFailed ? Style::Worse : Style::Plain},
              percentCell(100 * G.shareOf(F.Judged))};
    for (const double Amount : F.Judged)
      Row.push_back(amountCell(G.Counted, Amount));
    Row.push_back(Names[I]);
    return Row;
  });
}

} // namespace

void printGrowth(const Terminal &T, const Growth &G, uint64_t Top) {
  printParagraph(T,
                 programsOf(G.Profiles.back().Measured.Processes) + "  " +
                     join(summaryOf(G), "  "),
                 Style::Bold);
  for (const std::string &Each : choicesOf(G))
    printParagraph(T, Each);
  for (const std::string &Each : warningsOf(G))
    printWarning(T, Each);
  T.OS << '\n';
  printParagraph(T, findingOf(G));

  RowList Rows = rowsOf(G);
  Rows.resize(limitedTo(Top, Rows.size()));
  const Cells Names = namesOf(G, Rows);
  for (size_t I = 0; I != std::min(Rows.size(), G.NumSuspects); ++I) {
    T.OS << '\n';
    printParagraph(T, headlineOf(Names[I], *Rows[I]), Style::Worse);
    printParagraph(T, pathOf(G, *Rows[I]), Style::Plain, "  ");
    printParagraph(T, outlookOf(G, *Rows[I]), Style::Plain, "  ");
  }
  T.OS << '\n';
  printCurves(T, G, Rows, Names);

  Footnotes Notes;
  if (Rows.size() < G.Ranked.size())
    Notes.add(moreOf(G.Ranked.size() - Rows.size(), "function") +
              " (--top 0 shows them).");
  for (std::string &Each : notesOf(G))
    Notes.add(std::move(Each));
  Notes.print(T);
  if (G.Limit) {
    T.OS << '\n';
    printVerdict(T, G);
  }
}

void printVerdict(const Terminal &T, const Growth &G) {
  constexpr size_t MostNames = 10;
  RowList Failed = rowsOf(G);
  erase_if(Failed, [](const FunctionGrowth *F) { return !F->HasFailed; });
  printParagraph(T, verdictOf(G) + (Failed.empty() ? "." : ":"),
                 Failed.empty() ? Style::Better : Style::Worse);
  Failed.resize(limitedTo(MostNames, Failed.size()));
  const Cells Names = namesOf(G, Failed);
  for (size_t I = 0; I != Failed.size(); ++I)
    printParagraph(T, headlineOf(Names[I], *Failed[I]), Style::Plain, "  ");
  if (G.numFailed() > Failed.size())
    printParagraph(T,
                   "and " + moreOf(G.numFailed() - Failed.size(), "function"),
                   Style::Plain, "  ");
}

} // namespace dwell
