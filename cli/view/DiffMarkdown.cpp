#include "cli/view/DiffMarkdown.h"

#include "cli/analysis/DiffWords.h"
#include "cli/support/Text.h"
#include "cli/view/DiffTables.h"
#include "cli/view/Frame.h"
#include "cli/view/WorkTable.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dwell {
namespace {

/// Returns \p Text as a code span, in which nothing is markup, a link or a
/// mention. Its fence is longer than any run of backticks in it.
std::string code(StringRef Text) {
  // A comment on GitHub holds 65,536 characters.
  constexpr size_t MostColumns = 300;
  const std::string Safe = elideMiddle(printable(Text.trim(' ')), MostColumns);
  if (Safe.empty())
    return "";
  std::string Fence = "`";
  while (StringRef(Safe).contains(Fence))
    Fence += '`';
  const std::string Gap = Fence.size() == 1 ? "" : " ";
  return Fence + Gap + Safe + Gap + Fence;
}

/// Only a column of names holds users' text.
std::string markupOf(const Cell &C, const Column &Where) {
  if (Where.Holds != Column::Name)
    return StringRef(C.Text + C.Unit).rtrim().str();
  std::string Markup = C.Indent;
  // A bar ends a cell even inside a code span.
  for (const char Each : code(C.Text) + " " + code(C.Note))
    Markup += Each == '|' ? std::string("\\|") : std::string(1, Each);
  return StringRef(Markup).rtrim().str();
}

class MarkdownWriter {
public:
  MarkdownWriter(const DiffResult &Result, uint64_t Top, raw_ostream &OS)
      : Result(Result), C(Result.Changes), Top(Top), OS(OS) {}

  void write() {
    OS << "### dwell diff";
    if (!Result.Verdicts.empty())
      OS << (Result.hasPassed() ? ": passed" : ": failed");
    OS << "\n\n"
       << code(Result.OldName) << " → " << code(Result.NewName) << '\n';
    for (const Shortfall &Each : Result.Shortfalls)
      OS << '\n' << code(Each.Program) << ' ' << Each.Problem << ".\n";
    OS << '\n' << leadOf(Result) << '\n';
    if (Result.Why)
      writeCause(Result.Why->Steps);
    for (const Verdict &Each : Result.Verdicts)
      writeGate(Each);
    if (none_of(Result.Verdicts,
                [](const Verdict &Each) { return Each.hasOffenders(); }))
      writeChanges();
    writeRemarks();
  }

  /// A column whose cells are all empty is left out.
  void operator()(ArrayRef<Column> Columns, ArrayRef<Cells> Rows) {
    if (Rows.empty())
      return;
    const auto WriteRow = [&](auto TextOf) {
      for (size_t I = 0; I != Columns.size(); ++I)
        if (any_of(Rows,
                   [I](const Cells &Row) { return !Row[I].Text.empty(); }))
          OS << "| " << TextOf(I) << ' ';
      OS << "|\n";
    };
    OS << '\n';
    WriteRow([&](size_t I) { return Columns[I].Title; });
    WriteRow([&](size_t I) {
      return Columns[I].Holds == Column::Figure ? "---:" : "---";
    });
    for (const Cells &Row : Rows)
      WriteRow([&](size_t I) { return markupOf(Row[I], Columns[I]); });
  }

private:
  void writeRest(size_t Count, StringRef Noun) {
    if (const size_t Rest = Count - limitedTo(Top, Count))
      OS << '\n' << moreOf(Rest, Noun) << " not shown.\n";
  }

  void writeCause(ArrayRef<CauseStep> Steps) {
    printCauseTable(Result, limitedTo(Top, Steps.size()), *this);
    writeRest(Steps.size(), "caller");
  }

  void writeGate(const Verdict &Found) {
    const ArrayRef<Offender> All = Found.Offenders;
    OS << "\n**" << headingOf(Found) << "**\n";
    printOffendersTable(Found, All.take_front(limitedTo(Top, All.size())),
                        *this);
    const ArrayRef<WorkOffender> OfWork = Found.OfWork.Offenders;
    printWorkTable(C, OfWork.take_front(limitedTo(Top, OfWork.size())), *this);
    writeRest(All.size() + OfWork.size(), "offender");
    if (const std::vector<std::string> Notes = notesOf(Found); !Notes.empty())
      OS << '\n' << join(Notes, " ") << '\n';
    if (const std::string Doubt = doubtOf(Found, C); !Doubt.empty())
      OS << '\n' << Doubt << '\n';
  }

  void writeChanges() {
    const std::vector<const Change *> Marked = markedChangesOf(C);
    printChangesTable({Marked.data(), limitedTo(Top, Marked.size())}, C.Ranking,
                      *this);
    writeRest(Marked.size(), "changed function");
  }

  /// Warnings and choices can hold users' text anywhere.
  void writeRemarks() {
    constexpr size_t MostWarnings = 3;
    StringRef Gap = "\n";
    for (const std::string &Text : warningsOf(Result, MostWarnings))
      OS << std::exchange(Gap, "") << "- Warning: " << code(Text) << '\n';
    for (const std::string &Text : choicesInWords(C))
      OS << std::exchange(Gap, "") << "- " << code(Text) << '\n';
    for (const std::string &Text : notesOf(Result))
      OS << std::exchange(Gap, "") << "- " << Text << '\n';
  }

  const DiffResult &Result;
  const Comparison &C;
  uint64_t Top;
  raw_ostream &OS;
};

} // namespace

void writeDiffMarkdown(const DiffResult &Result, uint64_t Top,
                       raw_ostream &OS) {
  MarkdownWriter(Result, Top, OS).write();
}

} // namespace dwell
