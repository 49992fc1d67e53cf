#include "cli/view/HeapView.h"

#include "cli/analysis/HeapUsers.h"
#include "cli/support/Units.h"
#include "cli/view/Cells.h"

using namespace llvm;

namespace dwell {
namespace {

constexpr size_t MostUsers = 5;

void printUsers(const Terminal &T, const Profile &P,
                const std::vector<bool> &Chosen, Metric M,
                const std::string &Title) {
  T.OS << '\n';
  printParagraph(T, Title, Style::Bold);
  const std::vector<HeapUser> Users = largestUsers(P, Chosen, M, MostUsers);
  std::vector<uint32_t> Named;
  for (const HeapUser &Each : Users)
    for (const uint32_t Index : {Each.Function, Each.Caller})
      if (Index != NoIndex)
        Named.push_back(Index);
  const NameCells Names(P, std::move(Named));
  const Metric Beside =
      M == metric::Allocs ? metric::AllocBytes : metric::Allocs;
  printTable(T,
             {{definitionOf(M).Heading},
              {"%"},
              {definitionOf(Beside).Heading, Column::Figure, 30},
              {"function", Column::Name}},
             Users.size(), [&](size_t I) {
               const Function &F = P.Functions[Users[I].Function];
               Cell Name = Names[Users[I].Function];
               if (Users[I].Caller != NoIndex)
                 Name.Text = Names[Users[I].Caller].Text + " › " + Name.Text;
               return Cells{selfCell(P, F, M),
                            percentCell(percentOf(F.Self[M], P.wholeOf(M))),
                            selfCell(P, F, Beside), Name};
             });
}

std::string titleOfLive(const Profile &P) {
  const int64_t Live = P.Total[metric::LiveBytes];
  // Only a span of time lacks the peak.
  if (!P.has(metric::PeakBytes))
    return "What grew: " + formatBytes(P.GrownBytes) + ", while " +
           formatBytes(P.GrownBytes - Live) + " shrank";
  const bool HaveEnded = none_of(P.Processes, [](const Process &Each) {
    return Each.isCheckpoint() || Each.State == "requested";
  });
  return (HaveEnded ? "What was never freed: " : "What is not freed yet: ") +
         (Live == 0 ? "nothing" : formatBytes(Live));
}

} // namespace

void printHeapSummary(const Terminal &T, const Profile &P,
                      const std::vector<bool> &Chosen) {
  if (!P.has(metric::Allocs) || !P.has(metric::LiveBytes))
    return;
  printUsers(T, P, Chosen, metric::Allocs,
             "Who allocates most often: " +
                 countOf(P.Total[metric::Allocs], "allocation") + " of " +
                 formatBytes(P.Total[metric::AllocBytes]) + " in all");
  if (P.has(metric::PeakBytes))
    printUsers(T, P, Chosen, metric::PeakBytes,
               "Who held the peak: " + formatBytes(P.Total[metric::PeakBytes]) +
                   (P.Processes.size() > 1
                        ? ", the sum of each process's own peak"
                        : ""));
  printUsers(T, P, Chosen, metric::LiveBytes, titleOfLive(P));
}

} // namespace dwell
