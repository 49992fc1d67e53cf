#include "cli/view/Cells.h"

#include "cli/analysis/AmountText.h"
#include "cli/analysis/CpuTime.h"
#include "cli/analysis/Labels.h"
#include "cli/analysis/LockHolders.h"
#include "cli/support/Units.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"

#include <cmath>

using namespace llvm;

namespace dwell {

/// \p Text is a number, a space and a unit. Units are padded to two columns.
static Cell unitCell(StringRef Text, bool IsRough) {
  const auto [Number, Unit] = Text.split(' ');
  Cell C((IsRough ? "~" : "") + Number.str());
  C.Unit = " " + Unit.str() + (Unit.size() == 1 ? " " : "");
  return C;
}

/// Like amountCell, but a count is not converted to a double, which could round
/// it.
static Cell exactCell(Metric M, int64_t Amount, bool IsRough) {
  return definitionOf(M).Measure == metric::Unit::Count
             ? countCell(Amount)
             : amountCell(M, Amount, IsRough);
}

Cell timeCell(double Ns, bool IsRough) {
  return unitCell(formatTime(Ns), IsRough);
}

Cell amountCell(Metric M, double Amount, bool IsRough) {
  const std::string Text = formatAmount(M, Amount);
  return definitionOf(M).Measure == metric::Unit::Count
             ? Cell(Text)
             : unitCell(Text, IsRough && isThreadTime(M));
}

Cell selfCell(const Profile &P, const Figures &F, Metric M) {
  if (M == metric::Calls && F.LacksCalls)
    return {};
  return exactCell(M, F.Self[M],
                   F.SelfIsRough || isRoughInShortRun(P, M, F.Self[M]));
}

Cell inclusiveCell(const Profile &P, const Figures &F, Metric M) {
  if (M == metric::Calls && F.LacksCalls)
    return {};
  return exactCell(M, F.Inclusive[M],
                   F.InclusiveIsRough ||
                       isRoughInShortRun(P, M, F.Inclusive[M]));
}

Cell perCallCell(const Profile &P, const Figures &F, Metric M) {
  if (F.calls() == 0 || F.LacksCalls || M == metric::Calls)
    return {};
  const int64_t Amount = hasInclusiveForm(M) ? F.Inclusive[M] : F.Self[M];
  return amountCell(M, static_cast<double>(Amount) / F.calls(),
                    F.InclusiveIsRough || isRoughInShortRun(P, M, Amount));
}

Cell callsCell(const Profile &P, const Figures &F, const Function &Callee) {
  return Callee.isInside() || F.LacksCalls || P.Ranking == metric::Calls
             ? Cell()
             : countCell(F.calls());
}

StringRef selfTitle(const Profile &P) {
  static const auto Titles = [] {
    std::array<std::string, metric::NumMetrics> All;
    for (unsigned I = 0; I != metric::NumMetrics; ++I)
      All[I] = std::string("self ") + metric::Table[I].Heading;
    All[metric::Wall] = "self";
    All[metric::Calls] = "calls";
    return All;
  }();
  return Titles[P.Ranking];
}

OtherMetrics::OtherMetrics(const Profile &P, Form Shown, size_t At)
    : P(P), Metrics(P.otherMetrics()), Shown(Shown), At(At) {
  // With both of its parts shown, wall time would say nothing new.
  if (isPartOfWallTime(P.Ranking))
    omit(metric::Wall);
  if (!locksMatter(P))
    omit(metric::Blocking);
}

void OtherMetrics::omit(Metric Unwanted) {
  erase_if(Metrics, [Unwanted](Metric M) { return M == Unwanted; });
}

std::vector<Column> OtherMetrics::addTo(std::vector<Column> Columns) const {
  // Where there was little waiting, the split of wall time is the first thing
  // to give way to names. Elsewhere it is almost the last.
  const bool SplitMatters =
      isTime(P.Ranking) && P.Total[metric::Wait] > P.Total[metric::Wall] / 20;
  size_t Next = At;
  for (const Metric M : Metrics) {
    unsigned YieldsBelow = 30;
    if (isPartOfWallTime(M))
      YieldsBelow = SplitMatters ? 16 : 46;
    else if (M == metric::Work)
      YieldsBelow = 24;
    Columns.insert(Columns.begin() + Next++,
                   {definitionOf(M).Heading, Column::Figure, YieldsBelow});
  }
  return Columns;
}

Cells OtherMetrics::addTo(Cells Row, const Figures &F) const {
  const Amounts &Own = Shown == Self ? F.Self : F.Inclusive;
  size_t Next = At;
  for (const Metric M : Metrics) {
    Cell C = Shown == Self ? selfCell(P, F, M) : inclusiveCell(P, F, M);
    // The eye should fall on the part of the wall time that counts.
    if (M != metric::Wall &&
        std::abs(Own[M]) <= (M == metric::Wait ? Own[metric::Wall] / 200 : 0))
      C = Cell();
    else if (isPartOfWallTime(M) && Own[M] < Own[metric::Wall] / 10)
      C.Look = Style::Dim;
    Row.insert(Row.begin() + Next++, std::move(C));
  }
  return Row;
}

Cell countCell(uint64_t Count) { return formatCount(Count); }

Cell percentCell(double Percent) { return formatPercent(Percent); }

Cell signedCell(Cell Size, double Difference, Trend Direction) {
  if (Difference != 0)
    Size.Text.insert(0, Difference > 0 ? "+" : "-");
  if (Direction == Trend::Same)
    Size.Look = Style::Dim;
  else
    Size.Look = Direction == Trend::Up ? Style::Worse : Style::Better;
  return Size;
}

Cell relativeChangeCell(double Old, double New, Trend Direction) {
  if (Old == 0)
    return {};
  return signedCell(formatPercent(100 * std::abs((New - Old) / Old)) + "%",
                    New - Old, Direction);
}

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
  const std::vector<std::string> Places = placesOf(Functions, Labels);
  StringMap<unsigned> Uses, ExternalUses;
  for (size_t I = 0; I != Labels.size(); ++I) {
    ++Uses[Labels[I]];
    if (Functions[I]->isExternal())
      ++ExternalUses[Labels[I]];
  }
  Cells Names;
  for (size_t I = 0; I != Labels.size(); ++I) {
    const Function &F = *Functions[I];
    Cell &Name = Names.emplace_back(Labels[I]);
    Name.Note = Places[I];
    if (F.isExternal())
      Name.Note = ExternalUses[Labels[I]] > 1 && !Places[I].empty()
                      ? "[external] " + Places[I]
                      : "[external]";
    else if (F.Kind == FunctionKind::Inlined)
      Name.Note = Name.Note.empty() ? "[inlined]" : "[inlined] " + Name.Note;
    else if (F.Kind == FunctionKind::Library)
      Name.Note = moduleNoteOf(F);
    Name.NeedsNote = F.Kind != FunctionKind::Function || Uses[Labels[I]] > 1;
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
