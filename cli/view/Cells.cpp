#include "cli/view/Cells.h"

#include "cli/analysis/Labels.h"
#include "cli/support/Units.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"

#include <cmath>

using namespace llvm;

namespace dwell {

Cell timeCell(double Ns, bool IsRough) {
  const std::string Text = formatTime(Ns);
  const auto [Number, Unit] = StringRef(Text).split(' ');
  Cell C((IsRough ? "~" : "") + Number.str());
  C.Unit = Unit == "s" ? " s " : " " + Unit.str();
  return C;
}

Cell selfCell(const Figures &F) { return timeCell(F.SelfNs, F.SelfIsRough); }

Cell inclusiveCell(const Figures &F) {
  return timeCell(F.InclusiveNs, F.InclusiveIsRough);
}

Cell perCallCell(const Figures &F) {
  if (F.Calls == 0)
    return {};
  return timeCell(static_cast<double>(F.InclusiveNs) / F.Calls,
                  F.InclusiveIsRough);
}

Cell countCell(uint64_t Count) { return formatCount(Count); }

Cell percentCell(double Percent) { return formatPercent(Percent); }

Cell barCell(double Percent, bool IsExternal) {
  static constexpr const char *Eighths[] = {"",  "▏", "▎", "▍", "▌",
                                            "▋", "▊", "▉", "█"};
  constexpr double FullLength = 10 * 8;
  Cell Bar("", IsExternal ? Style::External : Style::Heat);
  for (long Left = std::lround(std::min(Percent, 100.0) / 100 * FullLength);
       Left > 0; Left -= 8)
    Bar.Text += Eighths[std::min(Left, 8L)];
  return Bar;
}

Cells nameCells(ArrayRef<const Function *> Functions) {
  const std::vector<std::string> Labels = labelsOf(Functions);
  StringMap<unsigned> Uses;
  for (size_t I = 0; I != Labels.size(); ++I) {
    ++Uses[Labels[I]];
    ++Uses[Labels[I] + '\n' + locationOf(*Functions[I])];
  }
  Cells Names;
  for (size_t I = 0; I != Labels.size(); ++I) {
    const Function &F = *Functions[I];
    Cell &Name = Names.emplace_back(Labels[I]);
    Name.Note = locationOf(F);
    if (F.IsLocal && Uses[Labels[I] + '\n' + Name.Note] > 1)
      Name.Note = F.File + ":" + std::to_string(F.Line);
    if (F.IsExternal)
      Name.Note = "[external]";
    Name.NeedsNote = F.IsExternal || Uses[Labels[I]] > 1;
  }
  return Names;
}

NameCells::NameCells(const Profile &P, std::vector<uint32_t> Indexes)
    : Sorted(std::move(Indexes)) {
  std::sort(Sorted.begin(), Sorted.end());
  Sorted.erase(std::unique(Sorted.begin(), Sorted.end()), Sorted.end());
  std::vector<const Function *> Functions;
  Functions.reserve(Sorted.size());
  for (const uint32_t Index : Sorted)
    Functions.push_back(&P.Functions[Index]);
  Names = nameCells(Functions);
}

const Cell &NameCells::operator[](uint32_t FunctionIndex) const {
  return Names[lower_bound(Sorted, FunctionIndex) - Sorted.begin()];
}

} // namespace dwell
