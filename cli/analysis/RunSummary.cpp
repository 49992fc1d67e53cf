#include "cli/analysis/RunSummary.h"

#include "cli/analysis/CpuTime.h"
#include "cli/analysis/Wording.h"
#include "cli/support/Units.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dwell {
namespace {

SetVector<StringRef> distinct(ArrayRef<Process> Processes,
                              std::string Process::*Field) {
  SetVector<StringRef> Values;
  for (const Process &Each : Processes)
    if (!(Each.*Field).empty())
      Values.insert(Each.*Field);
  return Values;
}

} // namespace

bool areAllPlain(ArrayRef<Process> Processes) {
  return !Processes.empty() &&
         all_of(Processes, [](const Process &Each) { return Each.IsPlain; });
}

std::string clocksOf(ArrayRef<Process> Processes) {
  return join(distinct(Processes, &Process::Clock), "+");
}

std::vector<std::string> summaryOf(const Profile &P) {
  std::vector<std::string> Facts{
      P.Processes.size() > 1
          ? say(phrase::WallOfProcesses, formatTime(P.WallNs),
                countOf(P.Processes.size(), "process"))
          : say(phrase::Wall, formatTime(P.WallNs))};
  if (hasCpuTime(P))
    Facts.push_back(say(phrase::Cpu, formatTime(P.Total[metric::Cpu])));
  uint64_t Threads = 0;
  for (const Thread &Each : P.Threads)
    Threads += Each.Count;
  Facts.push_back(countOf(Threads, "thread"));
  const bool HasProbes = !areAllPlain(P.Processes);
  if (HasProbes)
    Facts.push_back(formatRoundCount(P.Total[metric::Calls]) +
                    (P.Total[metric::Calls] == 1 ? " call" : " calls"));
  if (P.has(metric::Work))
    Facts.push_back(say(phrase::Work, formatRoundCount(P.Total[metric::Work])));
  if (P.has(metric::Allocs))
    Facts.push_back(formatRoundCount(P.Total[metric::Allocs]) +
                    (P.Total[metric::Allocs] == 1 ? " alloc" : " allocs"));
  const std::string Clocks = clocksOf(P.Processes);
  if (!HasProbes)
    Facts.emplace_back(phrase::NotRebuilt);
  else if (!Clocks.empty())
    Facts.push_back(P.Looks == 0 ? say(phrase::Clock, Clocks)
                                 : say(phrase::ClockAndLooks, Clocks,
                                       countOf(P.Looks, "look")));
  if (P.Ranking != (HasProbes ? metric::Wall : metric::Cpu))
    Facts.push_back(std::string("metric: ") + definitionOf(P.Ranking).Name);
  if (P.ShowsInside && HasProbes)
    Facts.emplace_back("inside rows");
  if (P.IsRaw)
    Facts.emplace_back(phrase::RawTimes);
  return Facts;
}

std::string programsOf(ArrayRef<Process> Processes) {
  constexpr size_t MostNames = 3;
  const SetVector<StringRef> Names = distinct(Processes, &Process::Program);
  if (Names.empty())
    return "(unknown program)";
  std::string Text = join(Names.getArrayRef().take_front(MostNames), ", ");
  if (Names.size() > MostNames)
    Text += " and " + formatCount(Names.size() - MostNames) + " more";
  return Text;
}

} // namespace dwell
