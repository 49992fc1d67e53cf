#include "cli/view/SpreadDiffView.h"

#include "cli/analysis/Timings.h"
#include "cli/support/Units.h"
#include "cli/view/Cells.h"

#include <cmath>

using namespace llvm;

namespace dwell {

static double sizeOf(const SpreadChange &C) {
  const auto Size = [&](Trend Direction, uint64_t Percent) {
    return Direction == Trend::Same
               ? 0
               : std::abs(static_cast<double>(C.New->percentile(Percent)) -
                          static_cast<double>(C.Old->percentile(Percent)));
  };
  return std::max(Size(C.Median, 50), Size(C.P99, 99));
}

void printSpreadChanges(const Terminal &T, const Comparison &C, uint64_t Top,
                        Footnotes &Notes) {
  std::vector<const SpreadChange *> Shown;
  size_t Unchanged = 0;
  for (const SpreadChange &Each : C.Spreads)
    if (Each.hasChanged())
      Shown.push_back(&Each);
    else if (Each.Old && Each.New)
      ++Unchanged;
  stable_sort(Shown, [](const SpreadChange *A, const SpreadChange *B) {
    return sizeOf(*A) > sizeOf(*B);
  });
  const size_t NumChanged = Shown.size();
  Shown.resize(limitedTo(Top, NumChanged));

  std::vector<const Function *> Functions;
  for (const SpreadChange *Each : Shown)
    if (Each->Subject)
      Functions.push_back(Each->Subject);
  const Cells Names = nameCells(Functions);
  std::vector<Cells> Rows;
  size_t NextName = 0;
  for (const SpreadChange *Each : Shown) {
    Cells &Row = Rows.emplace_back();
    for (const auto &[Percent, Direction] :
         {std::pair{50, Each->Median}, std::pair{99, Each->P99}}) {
      const uint64_t OldNs = Each->Old->percentile(Percent);
      const uint64_t NewNs = Each->New->percentile(Percent);
      Row.insert(Row.end(), {timeCell(OldNs), timeCell(NewNs),
                             relativeChangeCell(OldNs, NewNs, Direction)});
    }
    Row.insert(Row.end(),
               {timeCell(Each->Old->MaxNs), timeCell(Each->New->MaxNs),
                Each->Subject ? Names[NextName++] : titleOfPath(Each->Path)});
    if (!Each->Subject)
      Row.back().Note = "[phase]";
  }
  T.OS << (Rows.empty() ? "" : "\n");
  printTable(T,
             {{"old median", Column::Figure, 14},
              {"new median"},
              {"change"},
              {"old p99", Column::Figure, 14},
              {"new p99"},
              {"change"},
              {"old max", Column::Figure, 40},
              {"new max", Column::Figure, 40},
              {"timed", Column::Name}},
             Rows);

  if (Shown.size() != NumChanged)
    Notes.add(moreOf(NumChanged - Shown.size(), "spread") +
              " changed (--top 0 shows them).");
  if (Unchanged != 0)
    Notes.add("The median and p99 of " +
              (Unchanged == 1
                   ? "1 timed function or phase"
                   : formatCount(Unchanged) + " timed functions and phases") +
              " did not change by more than the noise.");
}

} // namespace dwell
