#include "cli/view/TopView.h"

#include "cli/analysis/ChoiceNotes.h"
#include "cli/analysis/CpuTime.h"
#include "cli/analysis/RunSummary.h"
#include "cli/support/Units.h"
#include "cli/view/Cells.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace dwell {
namespace {

std::string stateOf(ArrayRef<Process> Processes) {
  if (any_of(Processes, isRunning))
    return "running";
  const bool WasCutOff = any_of(Processes, [](const Process &P) {
    return P.isCheckpoint() || P.State == "signal";
  });
  return WasCutOff ? "killed" : "ended";
}

std::string formatRate(double PerSecond) {
  return PerSecond < 9.95 && PerSecond != 0 ? formatPercent(PerSecond)
                                            : formatRoundCount(PerSecond);
}

/// Returns \p Load, an amount for each nanosecond, as one for each second.
/// It is empty unless \p M is work or a metric of the heap.
std::string countedRateOf(Metric M, double Load) {
  if (!isCountedInRows(M))
    return "";
  const double PerSecond = 1e9 * Load;
  if (definitionOf(M).Measure == metric::Unit::Bytes)
    return formatBytes(PerSecond) + "/s";
  return formatRate(PerSecond) + " " + definitionOf(M).Heading + "/s";
}

/// Says in which functions threads waited, and how many did on average.
void printWaitingThreads(const Terminal &T,
                         std::vector<FunctionActivity> Functions) {
  constexpr size_t MostWaits = 3;
  constexpr double LeastThreads = 0.05;
  stable_sort(Functions,
              [](const FunctionActivity &A, const FunctionActivity &B) {
                return A.WaitLoad > B.WaitLoad;
              });
  std::string Text;
  for (size_t I = 0; I != limitedTo(MostWaits, Functions.size()); ++I)
    if (const FunctionActivity &F = Functions[I]; F.WaitLoad >= LeastThreads)
      Text += (I == 0 ? "Threads waiting: " : ", ") +
              formatPercent(F.WaitLoad) + " in " +
              nameCells({&F.SoFar}).front().Text;
  printLine(T, Text, Style::Dim);
}

} // namespace

void printActivity(const Terminal &T, Activity A, SortKey Sort, uint64_t Top) {
  // Shares of live bytes are those of what grew.
  double Load = 0;
  double NetLoad = 0;
  double CallsPerSecond = 0;
  for (const FunctionActivity &F : A.Functions) {
    Load += std::max(F.SelfLoad, 0.0);
    NetLoad += F.SelfLoad;
    CallsPerSecond += F.CallsPerSecond;
  }
  uint64_t WallNs = 0;
  for (const Process &P : A.Processes)
    WallNs = std::max(WallNs, P.WallNs);
  const std::string CountedRate = countedRateOf(A.Ranking, NetLoad);
  printLine(
      T,
      programsOf(A.Processes) + "  " +
          (A.Processes.size() > 1
               ? countOf(A.Processes.size(), "process") + "  "
               : "") +
          stateOf(A.Processes) + "  the last " + formatTime(A.IntervalNs) +
          " of " + formatTime(WallNs) + "  " + formatRate(CallsPerSecond) +
          " calls/s" + (CountedRate.empty() ? "" : "  " + CountedRate) +
          (A.Ranking == metric::Wall
               ? ""
               : std::string("  metric: ") + definitionOf(A.Ranking).Name),
      Style::Bold);
  // What matches nothing yet may do so later, so it is no error here.
  for (const Choice &Each : A.ChoicesInForce)
    if (Each.Misses.empty())
      printLine(T, "So far, " + describe(Each, A.Ranking));
    else
      printLine(T, "So far, " + Each.Misses.begin()->second, Style::Heat);
  for (const std::string &Warning : A.Warnings)
    printWarning(T, Warning);
  if (A.ListsWaits)
    printLine(T, phrase::RankedByCpu, Style::Dim);
  T.OS << '\n';

  const auto Key = Sort == SortKey::Calls ? &FunctionActivity::CallsPerSecond
                   : Sort == SortKey::Inclusive
                       ? &FunctionActivity::InclusiveLoad
                       : &FunctionActivity::SelfLoad;
  stable_sort(A.Functions,
              [&](const FunctionActivity &X, const FunctionActivity &Y) {
                return X.*Key > Y.*Key;
              });
  std::vector<const Function *> Shown;
  for (size_t I = 0; I != limitedTo(Top, A.Functions.size()); ++I)
    Shown.push_back(&A.Functions[I].SoFar);
  const Cells Names = nameCells(Shown);
  const double ToPercent = Load == 0 ? 0 : 100 / Load;
  printTable(T,
             {{"self"},
              {"self %"},
              BarColumn,
              {"inclusive %", Column::Figure, 20},
              {"calls/s"},
              {"calls so far", Column::Figure, 36},
              {"function", Column::Name}},
             Shown.size(), [&](size_t I) {
               const FunctionActivity &F = A.Functions[I];
               return Cells{
                   countedRateOf(A.Ranking, F.SelfLoad),
                   percentCell(F.SelfLoad * ToPercent),
                   barCell(F.SelfLoad * ToPercent, F.SoFar.isExternal()),
                   percentCell(F.InclusiveLoad * ToPercent),
                   formatRate(F.CallsPerSecond),
                   F.SoFar.LacksCalls ? Cell() : countCell(F.SoFar.calls()),
                   Names[I]};
             });
  if (A.Functions.empty())
    printLine(T, "No profiled function ran in this interval.");
  if (Shown.size() != A.Functions.size())
    printLine(T, moreOf(A.Functions.size() - Shown.size(), "function"),
              Style::Dim);
  if (A.ListsWaits)
    printWaitingThreads(T, std::move(A.Functions));
}

} // namespace dwell
