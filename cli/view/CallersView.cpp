#include "cli/view/CallersView.h"

#include "cli/analysis/CallEdges.h"
#include "cli/analysis/CutStacks.h"
#include "cli/support/Units.h"
#include "cli/view/Cells.h"
#include "cli/view/Frame.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace dwell {
namespace {

/// A caller or a callee, with the figures of the calls between the two.
struct Neighbour {
  uint32_t Function;
  const Figures *Edge;
  ArrayRef<CallingLine> Lines;
};

/// Unless all are asked for, an edge shows at most this many of its lines.
constexpr size_t MostLines = 5;

struct Neighbours {
  std::vector<Neighbour> Callers;
  std::vector<Neighbour> Callees;
};

void printFunction(const Terminal &T, const Profile &P, uint32_t Index,
                   const Neighbours &Around, uint64_t Top, Footnotes &Notes) {
  std::vector<uint32_t> Named{Index};
  for (const auto *List : {&Around.Callers, &Around.Callees})
    for (size_t I = 0; I != limitedTo(Top, List->size()); ++I)
      if ((*List)[I].Function != NoIndex)
        Named.push_back((*List)[I].Function);
  const NameCells Names(P, Named);

  const Function &F = P.Functions[Index];
  const Metric M = P.Ranking;
  const OtherMetrics Others(P, OtherMetrics::Inclusive, 3);
  const std::vector<Column> Columns = Others.addTo(
      {{"inclusive"},
       {"%"},
       BarColumn,
       {selfTitle(P), Column::Figure, M == metric::Calls ? 0U : 26U},
       {"calls"},
       {"per call", Column::Figure, 36},
       {"function", Column::Name}});
  std::vector<Cells> Rows;
  const auto AddRow = [&](const Figures &Edge, Cell Name,
                          const Function &Callee) {
    const double Percent =
        percentOf(Edge.Inclusive[M], std::abs(F.Inclusive[M]));
    Notes.noteRough(P, Edge);
    // Nothing tells how many calls lay below a counted function.
    const bool IsKnown = M != metric::Calls || !Callee.HasUnknownPaths;
    Rows.push_back(Others.addTo(
        {IsKnown ? inclusiveCell(P, Edge, M) : Cell(),
         IsKnown ? percentCell(Percent) : Cell(),
         barCell(Percent, Callee.isExternal()), selfCell(P, Edge, M),
         callsCell(P, Edge, Callee), perCallCell(P, Edge, M), std::move(Name)},
        Edge));
  };
  const auto AddWords = [&](std::string Text) {
    Rows.emplace_back(Columns.size()).back() =
        Cell(std::move(Text), Style::Dim);
  };
  const auto AddLines = [&](ArrayRef<CallingLine> Lines) {
    const size_t Shown = limitedTo(Top == 0 ? 0 : MostLines, Lines.size());
    for (const CallingLine &L : Lines.take_front(Shown)) {
      Cell Place(
          ("at " + sys::path::filename(L.File) + ":" + Twine(L.Line)).str());
      Place.Indent = "    ";
      Notes.noteRough(P, L);
      const bool IsCount = M == metric::Calls;
      const Cell Count = L.IsExact ? countCell(L.calls()) : Cell();
      Cells Row = Others.addTo(
          {IsCount ? Cell() : inclusiveCell(P, L, M),
           IsCount ? Cell()
                   : percentCell(
                         percentOf(L.Inclusive[M], std::abs(F.Inclusive[M]))),
           {},
           IsCount ? Count : Cell(),
           IsCount ? Cell() : Count,
           perCallCell(P, L, M),
           std::move(Place)},
          L);
      for (Cell &Each : Row)
        Each.Look = Style::Dim;
      Rows.push_back(std::move(Row));
    }
    if (Shown != Lines.size())
      AddWords("    " + moreOf(Lines.size() - Shown, "line") + " (--top 0)");
  };
  const auto AddList = [&](StringRef Title, ArrayRef<Neighbour> List,
                           bool AreCallees) {
    if (!List.empty())
      AddWords(Title.str());
    const size_t Shown = limitedTo(Top, List.size());
    for (const Neighbour &N : List.take_front(Shown)) {
      Cell Name =
          N.Function == NoIndex ? Cell("(top of a thread)") : Names[N.Function];
      Name.Indent = "  ";
      AddRow(*N.Edge, Name, P.Functions[AreCallees ? N.Function : Index]);
      AddLines(N.Lines);
    }
    if (Shown != List.size())
      AddWords("  " + formatCount(List.size() - Shown) + " more (--top 0)");
  };

  Cell Own = Names[Index];
  Own.Look = Style::Bold;
  AddRow(F, Own, F);
  AddList(F.isInside() ? "runs in" : "is called by", Around.Callers, false);
  AddList("and calls", Around.Callees, true);
  printTable(T, Columns, Rows);
}

} // namespace

void printCallers(const Terminal &T, const Profile &P,
                  const std::vector<bool> &Chosen, uint64_t Top) {
  const Metric M = P.Ranking;
  std::vector<CallEdge> Edges = callEdges(P);
  erase_if(Edges, [&](const CallEdge &E) {
    return !Chosen[E.Callee] && (E.Caller == NoIndex || !Chosen[E.Caller]);
  });
  std::sort(
      Edges.begin(), Edges.end(), [M](const CallEdge &A, const CallEdge &B) {
        return std::make_tuple(B.Inclusive[M], B.calls(), A.Caller, A.Callee) <
               std::make_tuple(A.Inclusive[M], A.calls(), B.Caller, B.Callee);
      });
  CallingLines Lines = callingLinesOf(P);
  DenseMap<uint32_t, Neighbours> Around;
  for (const CallEdge &E : Edges) {
    const ArrayRef<CallingLine> Own = Lines[{E.Caller, E.Callee}];
    if (Chosen[E.Callee])
      Around[E.Callee].Callers.push_back({E.Caller, &E, Own});
    if (E.Caller != NoIndex && Chosen[E.Caller])
      Around[E.Caller].Callees.push_back({E.Callee, &E, Own});
  }

  std::vector<uint32_t> Functions;
  append_range(Functions, make_first_range(Around));
  std::sort(Functions.begin(), Functions.end(), [&](uint32_t A, uint32_t B) {
    return std::make_tuple(P.Functions[B].Inclusive[M], A) <
           std::make_tuple(P.Functions[A].Inclusive[M], B);
  });

  printHeading(T, P);
  Footnotes Notes;
  const size_t Shown = limitedTo(Top, Functions.size());
  for (size_t I = 0; I != Shown; ++I) {
    if (I != 0)
      T.OS << '\n';
    printFunction(T, P, Functions[I], Around[Functions[I]], Top, Notes);
  }
  if (Shown != Functions.size())
    Notes.add(moreOf(Functions.size() - Shown, "function") +
              " matched (--top 0 shows them).");
  Notes.noteSamples(P);
  // With inside rows, that has said it.
  if (std::string Cut = noteOnCutStacks(P); !Cut.empty() && !P.ShowsInside)
    Notes.add(std::move(Cut));
  Notes.print(T);
}

} // namespace dwell
