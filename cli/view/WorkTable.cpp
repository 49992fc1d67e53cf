#include "cli/view/WorkTable.h"

#include "cli/analysis/DiffWords.h"
#include "cli/analysis/Timings.h"
#include "cli/view/Cells.h"

using namespace llvm;

namespace dwell {
namespace {

/// The name of each function that \p Offenders refer to.
std::map<const Change *, Cell> namesIn(const Comparison &C,
                                       ArrayRef<WorkOffender> Offenders) {
  std::map<const Change *, Cell> Names;
  for (const WorkOffender &Each : Offenders) {
    if (Each.Callee)
      Names.try_emplace(Each.Callee);
    for (const WorkCause::Step &Step : Each.Why.Path)
      Names.try_emplace(&C.Functions[Step.Function]);
  }
  std::vector<const Change *> Changes;
  append_range(Changes, make_first_range(Names));
  const Cells Made = namesOf(Changes);
  for (size_t I = 0; I != Changes.size(); ++I)
    Names[Changes[I]] = Made[I];
  return Names;
}

Cells rowOf(double Old, double New, Cell Ratio, Cell What, Cell Name) {
  return {amountCell(metric::Work, Old),
          amountCell(metric::Work, New),
          signedCell(amountCell(metric::Work, New - Old), 1, Trend::Same),
          std::move(Ratio),
          std::move(What),
          std::move(Name)};
}

Cell indented(Cell Name) {
  Name.Indent = "└─ ";
  return Name;
}

} // namespace

void printWorkTable(const Comparison &C, ArrayRef<WorkOffender> Offenders,
                    TablePrinter Print) {
  const std::map<const Change *, Cell> Names = namesIn(C, Offenders);
  std::vector<Cells> Rows;
  for (const WorkOffender &Each : Offenders) {
    Cell Name = nameOf(Each, C);
    if (Each.Callee) {
      const std::string Where = std::exchange(Name, Names.at(Each.Callee)).Text;
      if (!Where.empty())
        Name.Note += (Name.Note.empty() ? "" : ", ") + Where;
    }
    Rows.push_back(rowOf(
        Each.Old, Each.New,
        {Each.Old == 0 ? "new" : formatRatio(Each.Old, Each.New), Style::Worse},
        Cell(Each.Callee ? "each call" : Each.kindName()), Name));

    std::vector<std::string> Path;
    Path.reserve(Each.Why.Path.size());
    for (const WorkCause::Step &Step : Each.Why.Path)
      Path.push_back((Step.IsIndirect ? "… › " : "") +
                     Names.at(&C.Functions[Step.Function]).Text);
    for (const GrownLine &At : Each.Why.Lines) {
      Rows.push_back(rowOf(At.Old, At.New, {},
                           {At.IsGuess ? "perhaps" : "line", Style::Dim},
                           indented({locationOf(At), Style::Bold})));
      if (!Path.empty())
        Rows.push_back({{},
                        {},
                        {},
                        {},
                        {"path", Style::Dim},
                        indented(titleOfPath(std::exchange(Path, {})))});
    }
  }
  Print({{"old work", Column::Figure, 40},
         {"new work", Column::Figure, 40},
         {"change"},
         {"growth"},
         {"", Column::Words},
         {"where", Column::Name}},
        Rows);
}

} // namespace dwell
