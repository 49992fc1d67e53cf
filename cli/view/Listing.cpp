#include "cli/view/Listing.h"

#include "cli/analysis/CompiledSource.h"
#include "cli/view/Frame.h"

using namespace llvm;

namespace dwell {

std::string withoutTabs(StringRef Text) {
  constexpr size_t TabStop = 4;
  std::string Result;
  for (const char C : Text)
    if (C == '\t')
      Result.append(TabStop - Result.size() % TabStop, ' ');
    else
      Result += C;
  return Result;
}

SourceFile &Sources::load(const SourceLine &Line) {
  const Digests Compiled = digestsOf(P, Line);
  const auto [It, IsNew] = Files.try_emplace({Line.File, Compiled});
  if (IsNew)
    It->second = loadSource(Line.File, Compiled, Root, Unchecked::Anywhere);
  return It->second;
}

const SourceText &Sources::textOf(const SourceLine &Line) {
  SourceFile &File = load(Line);
  if (!File.Problem.empty())
    printWarning(T, "the source " +
                        (File.Path.empty() ? Line.File : File.Path) + " " +
                        std::exchange(File.Problem, ""));
  return File.Lines;
}

Listing::Listing(std::vector<Column> FigureColumns, const SourceText &Text,
                 unsigned LongestGap, unsigned Margin)
    : Columns(std::move(FigureColumns)), Text(Text), LongestGap(LongestGap),
      Margin(Margin) {
  Columns.push_back({"line"});
  Columns.push_back({Text.empty() ? "" : "source", Column::Words});
}

void Listing::startAt(const Function &F, const SourceLine &First) {
  if (F.File == First.File && F.Line != 0)
    Next = std::min(First.Line, F.Line);
  else
    Next = First.Line > Margin ? First.Line - Margin : std::min(First.Line, 1U);
}

Cell &Listing::add(unsigned Line, Cells Figures) {
  if (Line > Next + LongestGap && !Text.empty()) {
    addPlainUpTo(Next + Margin);
    addPlain("…", "");
    Next = Line - Margin;
  }
  addPlainUpTo(Line);
  Next = uint64_t{Line} + 1;
  return Rows.emplace_back(rowOf(Line, std::move(Figures))).back();
}

Cell &Listing::addMinor(unsigned Line, Cells Figures) {
  return (MinorRows[Line] = rowOf(Line, std::move(Figures))).back();
}

void Listing::print(const Terminal &T) {
  // The closing brace has no figures of its own.
  if (StringRef(textAt(Next)).trim() == "}")
    addPlainUpTo(Next + 1);
  // The indentation that all lines share would only take room.
  size_t Shared = std::string::npos;
  for (const Cells &Row : Rows)
    Shared = std::min(Shared, Row.back().Text.find_first_not_of(' '));
  for (Cells &Row : Rows)
    Row.back().Text.erase(0, Shared);
  printTable(T, Columns, Rows);
}

std::string Listing::textAt(uint64_t Line) const {
  return Line >= 1 && Line <= Text.size() ? withoutTabs(Text[Line - 1]) : "";
}

Cells Listing::rowOf(unsigned Line, Cells Figures) const {
  Figures.emplace_back(std::to_string(Line), Style::Dim);
  Figures.emplace_back(textAt(Line));
  return Figures;
}

void Listing::addPlain(std::string Number, std::string Words) {
  Cells &Row = Rows.emplace_back(Columns.size() - 2);
  Row.emplace_back(std::move(Number), Style::Dim);
  Row.emplace_back(std::move(Words), Style::Dim);
}

void Listing::addPlainUpTo(uint64_t End) {
  for (; Next < End && Next <= Text.size(); ++Next)
    if (const auto Minor = MinorRows.find(Next); Minor != MinorRows.end())
      Rows.push_back(std::move(Minor->second));
    else
      addPlain(std::to_string(Next), textAt(Next));
}

} // namespace dwell
