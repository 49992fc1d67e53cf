#include "cli/view/Outline.h"

using namespace llvm;

namespace dwell {

Outline::Outline(const Forest &Tree, const OutlineOptions &Options,
                 function_ref<double(uint32_t)> PercentOf) {
  uint32_t Current = NoIndex;
  uint32_t Depth = 0;
  uint32_t JustLeft = NoIndex;
  Tree.walk(
      [&](uint32_t Node) {
        if (PercentOf(Node) < Options.ThresholdPercent) {
          ThresholdCut = true;
          return false;
        }
        if (Options.Depth != 0 && Depth == Options.Depth) {
          DepthCut = true;
          return false;
        }
        if (JustLeft != NoIndex)
          Rows[std::exchange(JustLeft, NoIndex)].IsLast = false;
        Deepest = std::max(Deepest, Depth);
        Rows.push_back({Node, Current, Depth++});
        Current = Rows.size() - 1;
        return true;
      },
      [&](uint32_t) {
        JustLeft = std::exchange(Current, Rows[Current].ParentRow);
        --Depth;
      });
}

std::string Outline::indentAt(size_t Row, const Terminal &T) const {
  constexpr unsigned FiguresAndName = 58, LeastRoom = 8, MostRoom = 80;
  const unsigned Room = T.Columns == 0
                            ? MostRoom
                            : std::clamp(T.Columns, FiguresAndName + LeastRoom,
                                         FiguresAndName + MostRoom) -
                                  FiguresAndName;
  const uint32_t Depth = Rows[Row].Depth;
  if (Depth == 0)
    return "";
  const uint32_t Undrawn = (Depth - 1) / Room * Room;
  const std::string Space = 2 * Deepest <= Room ? " " : "";
  std::string Indent = Rows[Row].IsLast ? "└ " : "├ ";
  for (uint32_t Above = Rows[Row].ParentRow; Rows[Above].Depth > Undrawn;
       Above = Rows[Above].ParentRow)
    Indent.insert(0, (Rows[Above].IsLast ? " " : "│") + Space);
  return Undrawn == 0 ? Indent : "+" + std::to_string(Undrawn) + " " + Indent;
}

void Outline::noteLeftOut(Footnotes &Notes, size_t Total, StringRef Noun,
                          StringRef Detail) const {
  if (Total != size())
    Notes.add(moreOf(Total - size(), Noun) + Detail.str() + " (" +
              (DepthCut ? "--depth 0 " : "") +
              (ThresholdCut ? "--threshold 0 " : "") + "shows more).");
}

} // namespace dwell
