#include "cli/view/AsmView.h"
#include "cli/support/Utf8.h"

#include "cli/analysis/SystemHeaders.h"
#include "cli/support/Failure.h"
#include "cli/support/Units.h"
#include "cli/view/Cells.h"
#include "cli/view/Frame.h"
#include "cli/view/Listing.h"
#include "common/names/Names.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

#include <set>

using namespace llvm;

namespace dwell {
namespace {

std::string bareNameOf(StringRef Symbol) {
  const bool IsStub = Symbol.consume_back("@plt");
  return shortName(readableName(asUtf8(Symbol), ""), Detail::Bare) +
         (IsStub ? "@plt" : "");
}

/// The table of one function's instructions.
class AsmListing {
public:
  AsmListing(const Profile &P, const SampledCode &Code, Sources &Files,
             Footnotes &Notes)
      : P(P), Code(Code), Files(Files), Notes(Notes) {}

  /// An excerpt without a sample of this function is skipped.
  void add(const Excerpt &Each) {
    const uint64_t First = Each.Instructions.front().Address;
    const uint64_t Last = Each.Instructions.back().Address;
    if (Code.Instructions.lower_bound(First) ==
            Code.Instructions.upper_bound(Last) &&
        Code.Calls.lower_bound(First) == Code.Calls.lower_bound(Last))
      return;
    if (!Each.StartsFunction || !Rows.empty())
      addGap();
    for (const Instruction &I : Each.Instructions) {
      addSource(I.Frames);
      addInstruction(I);
      if (I.Address != Last)
        addTimeOfCall(std::next(&I)->Address - 1);
    }
    EndsFunction = Each.EndsFunction;
  }

  void print(const Terminal &T) {
    if (!EndsFunction)
      addGap();
    printTable(T,
               {{"cpu"},
                {"%"},
                {"", Column::Words, 44},
                {"cpu in call"},
                {"address"},
                {"source and instructions", Column::Words}},
               Rows);
  }

private:
  void addGap() {
    Rows.push_back({{}, {}, {}, {}, {"…", Style::Dim}});
    LastPlace = {};
  }

  /// Adds the line of the innermost frame that is the user's own. If there is
  /// none, it is that of the innermost frame.
  void addSource(ArrayRef<SourceFrame> Frames) {
    const SourceFrame *Folded = nullptr;
    const SourceFrame *Own = find_if_not(
        Frames, [](const SourceFrame &F) { return isSystemHeader(F.File); });
    if (Own != Frames.begin() && Own != Frames.end()) {
      Folded = Own - 1;
      Frames = {Own, Frames.end()};
    }
    if (Frames.empty() || Frames.front().File.empty())
      return;
    SourceLine Line;
    Line.Function = Code.Function;
    Line.File = asUtf8(Frames.front().File);
    Line.Line = Frames.front().Line;
    const std::string Note = Folded ? bareNameOf(Folded->Symbol) : "";
    const SourcePlace Here{Line.File, Line.Line, Note};
    if (std::exchange(LastPlace, Here) == Here)
      return;

    Cell Words("(no one line)", Style::Dim);
    if (Line.Line != 0) {
      Words = {(sys::path::filename(Line.File) + ":" + Twine(Line.Line)).str(),
               Style::Bold};
      // Few users have the source of libraries, so its lack gets no warning.
      if (!P.Functions[Code.Function].isInside() || Files.has(Line))
        if (const SourceText &Text = Files.textOf(Line);
            Line.Line <= Text.size())
          Words.Text +=
              "  " + withoutTabs(StringRef(Text[Line.Line - 1]).trim());
    }
    if (!Note.empty())
      Words.Note = "[" + Note + "]";
    Rows.push_back({{}, {}, {}, {}, {}, std::move(Words)});
  }

  void addInstruction(const Instruction &I) {
    Cell Words(
        I.Mnemonic.empty()
            ? "(unknown)"
            : StringRef(formatv("{0,-7} {1}", I.Mnemonic, I.Operands).str())
                  .rtrim()
                  .str());
    Words.Indent = "    ";
    if (!I.Callee.empty())
      Words.Text += "  <" + bareNameOf(I.Callee) + ">";
    else if (I.Target != 0)
      Words.Note = I.Target <= I.Address ? "↑" : "↓";

    Cells &Row = Rows.emplace_back(3);
    if (const auto Found = Code.Instructions.find(I.Address);
        Found != Code.Instructions.end()) {
      const auto &[Time, KernelNs] = Found->second;
      const uint64_t Ns = Time.Self[metric::Wall];
      const double Percent = percentOf(Ns, Code.CpuNs);
      Notes.noteRough(P, Time);
      Row = {timeCell(Ns, Time.SelfIsRough), percentCell(Percent),
             barCell(Percent)};
      if (KernelNs > Ns / 2)
        Words.Note = KernelName;
    }
    Row.emplace_back();
    Row.emplace_back(utohexstr(I.Address, /*LowerCase=*/true), Style::Dim);
    Row.push_back(std::move(Words));
  }

  /// Fills in the last row, if its instruction is a call that ends at \p End.
  void addTimeOfCall(uint64_t End) {
    const auto Found = Code.Calls.find(End);
    if (Found == Code.Calls.end())
      return;
    const Figures &Time = Found->second;
    Notes.noteRough(P, Time);
    Rows.back()[3] =
        timeCell(Time.Inclusive[metric::Cpu], Time.InclusiveIsRough);
  }

  /// A file, a line, and the function that was folded into it.
  using SourcePlace = std::tuple<std::string, unsigned, std::string>;

  const Profile &P;
  const SampledCode &Code;
  Sources &Files;
  Footnotes &Notes;
  std::vector<Cells> Rows;
  SourcePlace LastPlace;
  bool EndsFunction = false;
};

std::vector<const SampledCode *> select(const Profile &P,
                                        ArrayRef<SampledCode> Sampled,
                                        const std::vector<bool> &Chosen,
                                        const LinesOptions &Options,
                                        Footnotes &Notes) {
  std::vector<const SampledCode *> Shown;
  size_t Cut = 0;
  for (const SampledCode &Code : Sampled) {
    if (none_of(Code.Functions, [&](uint32_t I) -> bool { return Chosen[I]; }))
      continue;
    if (Options.isHot(P, Code.CpuNs) &&
        (Options.Top == 0 || Shown.size() < Options.Top))
      Shown.push_back(&Code);
    else
      ++Cut;
  }
  if (Cut != 0)
    Notes.add(moreOf(Cut, "function") +
              " had samples (--threshold 0 shows them).");
  return Shown;
}

} // namespace

Error printAsm(const Terminal &T, const Profile &P,
               ArrayRef<SampledCode> Sampled, const std::vector<bool> &Chosen,
               const LinesOptions &Options, ExcerptReader Read) {
  Footnotes Notes;
  const std::vector<const SampledCode *> Shown =
      select(P, Sampled, Chosen, Options, Notes);
  std::map<uint32_t, std::set<uint64_t>> Addresses;
  std::vector<uint32_t> Functions;
  for (const SampledCode *Code : Shown) {
    Functions.push_back(Code->Function);
    for (const auto &Entry : Code->Instructions)
      Addresses[Code->Module].insert(Entry.first);
    // Only the end of a call is known, so it is found as the one before the
    // next.
    for (const auto &[End, Time] : Code->Calls)
      if (Options.isHot(P, Time.Inclusive[metric::Cpu]))
        Addresses[Code->Module].insert(End + 1);
  }
  std::map<uint32_t, std::vector<Excerpt>> Excerpts;
  std::vector<std::string> Problems;
  for (const auto &[In, Sorted] : Addresses) {
    auto Found = Read(P.Places->modules()[In], {Sorted.begin(), Sorted.end()});
    if (Found)
      Excerpts[In] = std::move(*Found);
    else
      Problems.push_back(asUtf8(toString(Found.takeError())));
  }
  if (Excerpts.empty() && !Problems.empty())
    return failure(Problems.front());

  printHeading(T, P);
  for (const std::string &Problem : Problems)
    printWarning(T, Problem);
  Sources Files(T, P, Options.SourceRoot);
  const NameCells Names(P, std::move(Functions));
  bool HasPrinted = false;
  for (const SampledCode *Code : Shown) {
    const auto Found = Excerpts.find(Code->Module);
    if (Found == Excerpts.end())
      continue;
    if (std::exchange(HasPrinted, true))
      T.OS << '\n';
    printParagraph(T,
                   Names[Code->Function].Text + "  " +
                       P.Places->modules()[Code->Module].Path + "  " +
                       formatTime(Code->CpuNs) + " CPU in its instructions",
                   Style::Bold);
    AsmListing Table(P, *Code, Files, Notes);
    for (const Excerpt &Each : Found->second)
      Table.add(Each);
    Table.print(T);
  }
  if (HasPrinted)
    Notes.add("A sample usually lands on the instruction after the slow one, "
              "so suspect the one above, or the jump that led there.");
  else
    printParagraph(T, "There are no instructions to show.");
  Notes.noteSamples(P, /*NeedsSamples=*/true);
  Notes.print(T);
  return Error::success();
}

} // namespace dwell
