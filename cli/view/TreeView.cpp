#include "cli/view/TreeView.h"

#include "cli/support/Units.h"
#include "cli/view/Cells.h"

#include "llvm/ADT/DenseMap.h"

namespace dwell {

std::vector<Context> focusOn(const Profile &P,
                             const std::vector<bool> &Chosen) {
  std::vector<Context> Focused;
  std::vector<uint32_t> Places;
  Places.reserve(P.Contexts.size());
  llvm::DenseMap<std::pair<uint32_t, uint32_t>, uint32_t> Indexes;
  for (const Context &C : P.Contexts) {
    const uint32_t Parent = C.Parent == NoIndex ? NoIndex : Places[C.Parent];
    if (Parent == NoIndex && !Chosen[C.Function]) {
      Places.push_back(NoIndex);
      continue;
    }
    const auto [It, IsNew] =
        Indexes.try_emplace({Parent, C.Function}, Focused.size());
    if (IsNew)
      Focused.push_back({{}, Parent, C.Function});
    Focused[It->second].add(C);
    Places.push_back(It->second);
  }
  return Focused;
}

void printTree(const Terminal &T, const Profile &P,
               const std::vector<Context> &Contexts,
               const OutlineOptions &Options) {
  printHeading(T, P);
  if (Contexts.empty()) {
    printParagraph(T, "No profiled function was called.");
    return;
  }
  Forest Tree(Contexts);
  Tree.sortChildren([&](uint32_t A, uint32_t B) {
    const Context &X = Contexts[A];
    const Context &Y = Contexts[B];
    return std::tie(Y.InclusiveNs, Y.Calls, X.Function) <
           std::tie(X.InclusiveNs, X.Calls, Y.Function);
  });
  uint64_t TreeNs = 0;
  for (const uint32_t Root : Tree.childrenOf(NoIndex))
    TreeNs += Contexts[Root].InclusiveNs;
  const Outline Rows(Tree, Options, [&](uint32_t Index) {
    // A run too short for any tick still has a tree to show.
    return TreeNs == 0 ? 100 : percentOf(Contexts[Index].InclusiveNs, TreeNs);
  });

  Footnotes Notes;
  std::vector<uint32_t> Functions;
  uint64_t LeftOutNs = TreeNs;
  for (size_t Row = 0; Row != Rows.size(); ++Row) {
    const Context &C = Contexts[Rows.nodeAt(Row)];
    Functions.push_back(C.Function);
    Notes.noteMarks(C);
    LeftOutNs -= C.SelfNs;
  }
  const NameCells Names(P, std::move(Functions));
  printTable(T,
             {{"inclusive"},
              {"%"},
              {"", Column::Words, 70},
              {"self", Column::Figure, 40},
              {"calls"},
              {"function", Column::Name}},
             Rows.size(), [&](size_t Row) {
               const Context &C = Contexts[Rows.nodeAt(Row)];
               const double Percent = percentOf(C.InclusiveNs, P.TotalNs);
               Cell Name = Names[C.Function];
               Name.Indent = Rows.indentAt(Row, T);
               return Cells{
                   inclusiveCell(C),
                   percentCell(Percent),
                   barCell(Percent, P.Functions[C.Function].IsExternal),
                   selfCell(C),
                   countCell(C.Calls),
                   Name};
             });
  Rows.noteLeftOut(Notes, Contexts.size(), "context",
                   ", " + formatPercent(percentOf(LeftOutNs, P.TotalNs)) +
                       "% in all");
  Notes.print(T);
}

} // namespace dwell
