#include "cli/view/PhasesView.h"

#include "cli/analysis/Wording.h"
#include "cli/support/Units.h"
#include "cli/view/Cells.h"

namespace dwell {
namespace {

Cell nameOf(const Phase &Ph, std::string Indent) {
  Cell Name(Ph.Name.empty() ? phrase::NoName : Ph.Name);
  Name.Indent = std::move(Indent);
  return Name;
}

/// Phases belong to no function, so their total includes the paths that were
/// left out.
Amounts leftOutPaths(const Profile &P) {
  Amounts Sum;
  for (const Choice &Each : P.ChoicesInForce)
    if (Each.Option == "focus" || Each.Option == "ignore")
      Sum += Each.LeftOut;
  return Sum;
}

/// Returns the part of \p Total that lies outside all phases.
Amounts unattributedOf(const Profile &P, Amounts Total) {
  for (const Phase &Ph : P.Phases)
    if (Ph.Parent == NoIndex)
      Total -= Ph.Inclusive;
  return Total;
}

void printPhaseTree(const Terminal &T, const Profile &P, uint64_t TotalNs,
                    const OutlineOptions &Options, Footnotes &Notes) {
  const Outline Rows(Forest(P.Phases), Options, [&](uint32_t Index) {
    return percentOf(P.Phases[Index].InclusiveNs, TotalNs);
  });
  Amounts Total = leftOutPaths(P);
  Total += P.Total;
  const auto WorkCell = [&](const Amounts &Sum) {
    return P.has(metric::Work) ? countCell(Sum[metric::Work]) : Cell();
  };
  const auto RowAt = [&](size_t Row) {
    if (Row >= Rows.size()) {
      const bool IsTotal = Row > Rows.size();
      const uint64_t Ns = IsTotal ? TotalNs : P.UnattributedNs;
      Cells Sum{timeCell(Ns), percentCell(percentOf(Ns, TotalNs)),
                barCell(IsTotal ? 0 : percentOf(Ns, TotalNs)),
                WorkCell(IsTotal ? Total : unattributedOf(P, Total))};
      Sum.resize(9);
      Sum.emplace_back(IsTotal ? "total" : "unattributed",
                       IsTotal ? Style::Bold : Style::Dim);
      return Sum;
    }
    const Phase &Ph = P.Phases[Rows.nodeAt(Row)];
    const double Percent = percentOf(Ph.InclusiveNs, TotalNs);
    const auto Duration = [&](uint64_t Ns) {
      return Ph.Calls == 0 ? Cell() : timeCell(Ns);
    };
    const Cell Name = nameOf(Ph, Rows.indentAt(Row, T));
    return Cells{timeCell(Ph.InclusiveNs), percentCell(Percent),
                 barCell(Percent),         WorkCell(Ph.Inclusive),
                 countCell(Ph.Calls),      Duration(Ph.MinNs),
                 Duration(Ph.MedianNs),    Duration(Ph.P99Ns),
                 Duration(Ph.MaxNs),       Name};
  };
  printTable(T,
             {{"time"},
              {"%"},
              BarColumn,
              {"work", Column::Figure, 14},
              {"calls"},
              {"shortest", Column::Figure, 18},
              {"median", Column::Figure, 14},
              {"p99", Column::Figure, 16},
              {"longest", Column::Figure, 15},
              {"phase", Column::Words}},
             Rows.size() + 2, RowAt);
  Rows.noteLeftOut(Notes, P.Phases.size(), "phase");
  if (P.WallNs != 0 &&
      TotalNs - P.UnattributedNs > limit::OverlapRatio * P.WallNs)
    Notes.add(phrase::PhasesOverlap);
}

void printCountsOfPhases(const Terminal &T, const Profile &P,
                         const OutlineOptions &Options, Footnotes &Notes) {
  const Metric Ranking = P.Ranking;
  Amounts Total = leftOutPaths(P);
  const int64_t Whole =
      P.wholeOf(Ranking) + std::max<int64_t>(Total[Ranking], 0);
  Total += P.Total;
  const Amounts Unattributed = unattributedOf(P, Total);

  Forest Tree(P.Phases);
  Tree.sortChildren([&](uint32_t A, uint32_t B) {
    return std::make_pair(P.Phases[B].Inclusive[Ranking], A) <
           std::make_pair(P.Phases[A].Inclusive[Ranking], B);
  });
  const Outline Rows(Tree, Options, [&](uint32_t Index) {
    return std::abs(percentOf(P.Phases[Index].Inclusive[Ranking], Whole));
  });
  const OtherMetrics Others(P, OtherMetrics::Inclusive, 3);
  const auto RowOf = [&](const Amounts &Sum, bool HasBar, const Cell &Calls,
                         const Cell &Name) {
    const double Percent = percentOf(Sum[Ranking], Whole);
    Figures Own;
    Own.Inclusive = Sum;
    return Others.addTo({inclusiveCell(P, Own, Ranking), percentCell(Percent),
                         barCell(HasBar ? Percent : 0), Calls, Name},
                        Own);
  };
  printTable(T,
             Others.addTo({{definitionOf(Ranking).Heading},
                           {"%"},
                           BarColumn,
                           {"calls"},
                           {"phase", Column::Words}}),
             Rows.size() + 2, [&](size_t Row) {
               if (Row == Rows.size())
                 return RowOf(Unattributed, true, {},
                              {"unattributed", Style::Dim});
               if (Row > Rows.size())
                 return RowOf(Total, false, {}, {"total", Style::Bold});
               const Phase &Ph = P.Phases[Rows.nodeAt(Row)];
               return RowOf(Ph.Inclusive, true, countCell(Ph.Calls),
                            nameOf(Ph, Rows.indentAt(Row, T)));
             });
  Rows.noteLeftOut(Notes, P.Phases.size(), "phase");
  if (isOfHeap(Ranking))
    Notes.add(phrase::HeapOfPhases);
}

/// Subjects stay whole under --phase, so they then have no share of \p TotalNs.
void printSubjects(const Terminal &T, const Profile &P, uint64_t TotalNs,
                   double ThresholdPercent, uint64_t Top, Footnotes &Notes) {
  const bool HasShares = !P.hasChoice("phase");
  size_t Shown = limitedTo(Top, P.Subjects.size());
  while (HasShares && Shown != 0 &&
         percentOf(P.Subjects[Shown - 1].InclusiveNs, TotalNs) <
             ThresholdPercent)
    --Shown;
  if (Shown != 0)
    T.OS << '\n';
  printTable(T,
             {{"time"}, {"%"}, BarColumn, {"calls"}, {"subject", Column::Name}},
             Shown, [&](size_t I) {
               const Subject &S = P.Subjects[I];
               const double Percent = percentOf(S.InclusiveNs, TotalNs);
               return Cells{timeCell(S.InclusiveNs),
                            HasShares ? percentCell(Percent) : Cell(),
                            HasShares ? barCell(Percent) : Cell(),
                            countCell(S.Calls), S.Name};
             });
  if (Shown != P.Subjects.size())
    Notes.add(moreOf(P.Subjects.size() - Shown, "subject") +
              " (--top 0 --threshold 0 shows them).");
}

} // namespace

void printPhases(const Terminal &T, const Profile &P,
                 const OutlineOptions &Options, uint64_t TopSubjects) {
  printHeading(T, P);
  uint64_t TotalNs = P.UnattributedNs;
  for (const Phase &Ph : P.Phases)
    if (Ph.Parent == NoIndex)
      TotalNs += Ph.InclusiveNs;

  Footnotes Notes;
  if (P.Phases.empty())
    printParagraph(
        T, P.ChoicesInForce.empty()
               ? "The program began no phase. Mark some with dwell_phase_begin "
                 "and dwell_phase_end, or dwell::Phase."
               : phrase::NoneChosen);
  else if (isCountedInRows(P.Ranking))
    printCountsOfPhases(T, P, Options, Notes);
  else
    printPhaseTree(T, P, TotalNs, Options, Notes);
  printSubjects(T, P, TotalNs, Options.ThresholdPercent, TopSubjects, Notes);
  if (!P.Counters.empty())
    T.OS << '\n';
  printTable(T, {{"value"}, {"counter", Column::Name}}, P.Counters.size(),
             [&](size_t I) {
               return Cells{formatSignedCount(P.Counters[I].Value),
                            P.Counters[I].Name};
             });
  if (P.hasChoice("phase") && !(P.Subjects.empty() && P.Counters.empty()))
    Notes.add(phrase::SubjectsStayWhole);
  if (P.hasChoice("focus") || P.hasChoice("ignore") || P.hasChoice("hide"))
    Notes.add(phrase::PhasesStayWhole);
  if (P.Ranking != metric::Wall && !isCountedInRows(P.Ranking) &&
      !P.Phases.empty())
    Notes.add(P.has(metric::Work)     ? phrase::PhasesHaveWallTimeAndWork
              : P.has(metric::Allocs) ? phrase::PhasesHaveWallTimeAndHeap
                                      : phrase::PhasesHaveWallTime);
  Notes.print(T);
}

} // namespace dwell
