#include "cli/view/TreeView.h"

#include "cli/support/Units.h"
#include "cli/view/Cells.h"

namespace dwell {

void printTree(const Terminal &T, const Profile &P,
               const OutlineOptions &Options) {
  const std::vector<Context> &Contexts = P.Contexts;
  printHeading(T, P);
  if (Contexts.empty() || ranNoFunction(P)) {
    printNoCalls(T, P);
    return;
  }
  const Metric M = P.Ranking;
  Forest Tree(Contexts);
  Tree.sortChildren([&](uint32_t A, uint32_t B) {
    const Context &X = Contexts[A];
    const Context &Y = Contexts[B];
    return std::make_tuple(Y.Inclusive[M], Y.calls(), X.Function) <
           std::make_tuple(X.Inclusive[M], X.calls(), Y.Function);
  });
  // What grew below a context and what shrank there must not hide each other.
  // Together they may need all 64 bits.
  std::vector<uint64_t> Sizes(Contexts.size());
  uint64_t AllSizes = 0;
  for (size_t I = Contexts.size(); I-- != 0;) {
    Sizes[I] += std::abs(Contexts[I].Self[M]);
    (Contexts[I].Parent == NoIndex ? AllSizes : Sizes[Contexts[I].Parent]) +=
        Sizes[I];
  }
  const Outline Rows(Tree, Options, [&](uint32_t Index) {
    // If the total is 0, as in a run too short for any tick, every context
    // passes the threshold.
    return AllSizes == 0 ? 100
                         : 100 * static_cast<double>(Sizes[Index]) /
                               static_cast<double>(AllSizes);
  });

  Footnotes Notes;
  std::vector<uint32_t> Functions;
  int64_t LeftOut = P.Total[M];
  for (size_t Row = 0; Row != Rows.size(); ++Row) {
    const Context &C = Contexts[Rows.nodeAt(Row)];
    Functions.push_back(C.Function);
    Notes.noteRough(P, C);
    LeftOut -= C.Self[M];
  }
  const NameCells Names(P, std::move(Functions));
  const OtherMetrics Others(P, OtherMetrics::Inclusive, 3);
  printTable(T,
             Others.addTo(
                 {{"inclusive"},
                  {"%"},
                  {"", Column::Words, 70},
                  {selfTitle(P), Column::Figure, M == metric::Calls ? 0U : 40U},
                  {"calls"},
                  {"function", Column::Name}}),
             Rows.size(), [&](size_t Row) {
               const Context &C = Contexts[Rows.nodeAt(Row)];
               const Function &F = P.Functions[C.Function];
               const double Percent = percentOf(C.Inclusive[M], P.wholeOf(M));
               Cell Name = Names[C.Function];
               Name.Indent = Rows.indentAt(Row, T);
               return Others.addTo(
                   {inclusiveCell(P, C, M), percentCell(Percent),
                    barCell(Percent, F.isExternal()), selfCell(P, C, M),
                    callsCell(P, C, F), Name},
                   C);
             });
  Rows.noteLeftOut(Notes, Contexts.size(), "context",
                   ", " + formatPercent(percentOf(LeftOut, P.wholeOf(M))) +
                       "% in all");
  Notes.noteSamples(P);
  Notes.print(T);
  printWaits(T, P, std::vector<bool>(P.Functions.size(), true));
}

} // namespace dwell
