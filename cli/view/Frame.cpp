#include "cli/view/Frame.h"

#include "cli/support/Units.h"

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

std::vector<std::string> factsOf(const Profile &P) {
  std::vector<std::string> Facts{formatTime(P.WallNs) + " wall"};
  if (P.Processes.size() > 1)
    Facts.back() += " over " + countOf(P.Processes.size(), "process");
  uint64_t Threads = 0;
  for (const Thread &Each : P.Threads)
    Threads += Each.Count;
  Facts.push_back(countOf(Threads, "thread"));
  Facts.push_back(formatRoundCount(P.TotalCalls) +
                  (P.TotalCalls == 1 ? " call" : " calls"));
  const SetVector<StringRef> Clocks = distinct(P.Processes, &Process::Clock);
  if (!Clocks.empty())
    Facts.push_back("clock: " + join(Clocks, "+") +
                    (P.Ticks != 0 ? ", " + countOf(P.Ticks, "tick") : ""));
  if (P.IsRaw)
    Facts.emplace_back("raw times");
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

void printWarning(const Terminal &T, StringRef Text) {
  printParagraph(T, "warning: " + Text.str(), Style::Heat);
}

void printHeading(const Terminal &T, const Profile &P) {
  constexpr size_t MostWarnings = 20;
  printParagraph(T, programsOf(P.Processes) + "  " + join(factsOf(P), "  "),
                 Style::Bold);
  for (size_t I = 0; I != limitedTo(MostWarnings, P.Warnings.size()); ++I)
    printWarning(T, P.Warnings[I]);
  if (P.Warnings.size() > MostWarnings)
    printWarning(T, moreOf(P.Warnings.size() - MostWarnings, "warning") +
                        " (dwell export --format json has all)");
  T.OS << '\n';
}

void Footnotes::print(const Terminal &T) const {
  if (!Notes.empty() || HasMarks)
    T.OS << '\n';
  for (const std::string &Note : Notes)
    printParagraph(T, Note, Style::Dim);
  if (HasMarks)
    printParagraph(T, "~ rests on few ticks or is mostly probe cost.",
                   Style::Dim);
}

std::string moreOf(uint64_t Count, StringRef Noun) {
  return countOf(Count, "more " + Noun.str());
}

} // namespace dwell
