#include "cli/view/Table.h"

#include "cli/support/Text.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace dwell {
namespace {

constexpr size_t Gap = 2;
/// A name cut to fewer columns than this is unreadable, so the line overruns
/// the terminal's edge instead.
constexpr size_t LeastRoom = 12;

StringRef escapeOf(Style Look) {
  switch (Look) {
  case Style::Plain:
    return "";
  case Style::Dim:
    return "\033[2m";
  case Style::Bold:
    return "\033[1m";
  case Style::Worse:
    return "\033[31m";
  case Style::Better:
    return "\033[32m";
  case Style::Heat:
    return "\033[33m";
  case Style::External:
    return "\033[36m";
  }
  return "";
}

/// Holds spaces back until text follows, so that no line ends in them.
class LineWriter {
public:
  explicit LineWriter(const Terminal &T) : T(T) {}
  LineWriter(const LineWriter &) = delete;
  LineWriter &operator=(const LineWriter &) = delete;
  ~LineWriter() { T.OS << Line << '\n'; }

  void skip(size_t Spaces) { Pending += Spaces; }

  void write(StringRef Text, Style Look) {
    const StringRef Seen = Text.rtrim(' ');
    if (!Seen.empty()) {
      const bool HasEscape = T.HasColour && Look != Style::Plain;
      Line.append(std::exchange(Pending, 0), ' ')
          .append(HasEscape ? escapeOf(Look) : "")
          .append(Seen)
          .append(HasEscape ? "\033[0m" : "");
    }
    skip(Text.size() - Seen.size());
  }

private:
  const Terminal &T;
  std::string Line;
  size_t Pending = 0;
};

Cells madePrintable(Cells Row, size_t NumColumns) {
  Row.resize(NumColumns);
  for (Cell &C : Row) {
    C.Text = printable(C.Text);
    C.Note = printable(C.Note);
  }
  return Row;
}

size_t noteWidth(const Cell &C) {
  return C.Note.empty() ? 0 : Gap + columnsOf(C.Note);
}

size_t widthOf(const Cell &C) {
  return columnsOf(C.Indent) + columnsOf(C.Text) + columnsOf(C.Unit) +
         noteWidth(C);
}

/// Shortens \p Name to \p Room columns. The function's own name is the last
/// part to be cut, since it says more than its class or its arguments.
std::string elideName(StringRef Name, size_t Room) {
  std::vector<size_t> Scopes{0};
  int Depth = 0;
  for (size_t I = 0; I + 2 < Name.size(); ++I) {
    Depth += int{Name[I] == '<' || Name[I] == '('};
    Depth -= int{Name[I] == '>' || Name[I] == ')'};
    if (Depth == 0 && Name.substr(I, 2) == "::")
      Scopes.push_back(I + 2);
  }
  const auto From = [&](size_t Start, size_t End = StringRef::npos) {
    return (Start == 0 ? "" : "…") + Name.slice(Start, End).str();
  };
  const ArrayRef<size_t> Nearest = ArrayRef<size_t>(Scopes).take_back(8);
  for (const size_t Start : Nearest.drop_back())
    if (columnsOf(From(Start)) <= Room)
      return From(Start);
  const size_t Arguments = Name.find_first_of("<(", Scopes.back());
  for (const size_t Start : Nearest.take_back(2))
    if (columnsOf(From(Start, Arguments)) < Room)
      return elideEnd(From(Start), Room);
  return elideMiddle(From(Scopes.back()), Room);
}

void writeLast(LineWriter &Line, Cell C, Column::Content Holds, size_t Room) {
  Room -= std::min(Room - LeastRoom, columnsOf(C.Indent));
  // Of a note such as `[inlined] a.c:3`, the place is the first part to go.
  if (const size_t End = C.Note.find("] ");
      End != std::string::npos && C.Note.front() == '[' &&
      columnsOf(C.Text) + noteWidth(C) > Room)
    C.Note.resize(End + 1);
  if (C.NeedsNote && noteWidth(C) + LeastRoom <= Room)
    Room -= noteWidth(C);
  else if (columnsOf(C.Text) + noteWidth(C) > Room)
    C.Note.clear();
  if (columnsOf(C.Text) > Room)
    C.Text = Holds == Column::Name ? elideName(C.Text, Room)
                                   : elideEnd(C.Text, Room);
  Line.write(C.Indent, Style::Dim);
  Line.write(C.Text, C.Look);
  Line.skip(Gap);
  Line.write(C.Note, Style::Dim);
}

class Layout {
public:
  explicit Layout(ArrayRef<Column> Columns)
      : Columns(Columns), Widths(Columns.size()) {}

  void measure(const Cells &Row) {
    for (size_t I = 0; I != Columns.size(); ++I)
      if (const size_t Width = widthOf(Row[I]))
        Widths[I] = std::max({Widths[I], Width, columnsOf(Columns[I].Title)});
  }

  void fit(size_t Edge) {
    if (Edge == 0)
      return;
    std::vector<size_t> Order;
    for (size_t I = 0; I + 1 < Columns.size(); ++I)
      if (Columns[I].YieldsBelow != 0)
        Order.push_back(I);
    std::stable_sort(Order.begin(), Order.end(), [&](size_t A, size_t B) {
      return Columns[A].YieldsBelow > Columns[B].YieldsBelow;
    });
    unsigned Yielded = 0;
    for (const size_t I : Order) {
      const unsigned Wanted = Columns[I].YieldsBelow;
      if (Wanted == Yielded ||
          taken() + std::min<size_t>(Widths.back(), Wanted) > Edge) {
        Widths[I] = 0;
        Yielded = Wanted;
      }
    }
    Room = std::max(LeastRoom, Edge - std::min(Edge, taken()));
  }

  void print(const Terminal &T, const Cells &Row) const {
    LineWriter Line(T);
    for (size_t I = 0; I + 1 < Columns.size(); ++I) {
      if (Widths[I] == 0)
        continue;
      const size_t Padding = Widths[I] - widthOf(Row[I]);
      const bool GoesRight = Columns[I].Holds == Column::Figure;
      Line.skip(GoesRight ? Padding : 0);
      Line.write(Row[I].Text, Row[I].Look);
      Line.write(Row[I].Unit, Style::Dim);
      Line.skip(GoesRight ? Gap : Padding + Gap);
    }
    writeLast(Line, Row.back(), Columns.back().Holds, Room);
  }

private:
  size_t taken() const {
    size_t Sum = 0;
    for (size_t I = 0; I + 1 < Widths.size(); ++I)
      Sum += Widths[I] == 0 ? 0 : Widths[I] + Gap;
    return Sum;
  }

  ArrayRef<Column> Columns;
  /// The width of each column, or 0 for one that is left out.
  std::vector<size_t> Widths;
  size_t Room = SIZE_MAX;
};

} // namespace

void printTable(const Terminal &T, ArrayRef<Column> Columns, size_t NumRows,
                function_ref<Cells(size_t)> RowAt) {
  if (NumRows == 0)
    return;
  Layout Shape(Columns);
  for (size_t I = 0; I != NumRows; ++I)
    Shape.measure(madePrintable(RowAt(I), Columns.size()));
  Shape.fit(T.Columns);

  Cells Titles;
  for (const Column &C : Columns)
    Titles.emplace_back(C.Title.str(), Style::Dim);
  Shape.print(T, Titles);
  for (size_t I = 0; I != NumRows; ++I)
    Shape.print(T, madePrintable(RowAt(I), Columns.size()));
}

void printTable(const Terminal &T, ArrayRef<Column> Columns,
                ArrayRef<Cells> Rows) {
  printTable(T, Columns, Rows.size(), [&](size_t I) { return Rows[I]; });
}

void printLine(const Terminal &T, StringRef Text, Style Look) {
  LineWriter(T).write(
      elideEnd(printable(Text), T.Columns == 0 ? SIZE_MAX : T.Columns), Look);
}

void printParagraph(const Terminal &T, StringRef Text, Style Look,
                    StringRef Indent) {
  const std::string Safe = printable(Text);
  StringRef Rest = Safe;
  while (!Rest.empty()) {
    size_t End = T.Columns == 0 ? StringRef::npos : Rest.find(' ');
    while (End < Rest.size()) {
      const size_t Next = Rest.find(' ', End + 1);
      if (Indent.size() + columnsOf(Rest.take_front(Next)) > T.Columns)
        break;
      End = Next;
    }
    LineWriter Line(T);
    Line.skip(Indent.size());
    Line.write(Rest.take_front(End), Look);
    Rest = Rest.substr(End).ltrim(' ');
  }
}

} // namespace dwell
