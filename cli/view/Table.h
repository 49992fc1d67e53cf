// Columns that fit the terminal. All text passes through printable() here, so
// no view can send a program's escape codes to it.

#ifndef DWELL_CLI_VIEW_TABLE_H
#define DWELL_CLI_VIEW_TABLE_H

#include "cli/support/Terminal.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <string>
#include <vector>

namespace dwell {

enum class Style : uint8_t { Plain, Dim, Bold, Worse, Better, Heat, External };

struct Cell {
  Cell(std::string Text = "", Style Look = Style::Plain)
      : Text(std::move(Text)), Look(Look) {}

  std::string Text;
  Style Look;
  /// Dim, straight after the text.
  std::string Unit;
  /// In the last column only: dim, before the text and after it.
  std::string Indent;
  std::string Note;
  /// Shorten the text rather than leave the note out.
  bool NeedsNote = false;
};

using Cells = std::vector<Cell>;

struct Column {
  enum Content : uint8_t { Figure, Words, Name };

  llvm::StringRef Title;
  /// Figures go to the right. A name that is too long loses its outer scopes,
  /// and words their end.
  Content Holds = Figure;
  /// The column gives way if the last one needs this much room and lacks it.
  unsigned YieldsBelow = 0;
};

/// \p RowAt is called twice for each row, so that none has to be kept. A column
/// whose cells are all empty is left out.
void printTable(const Terminal &T, llvm::ArrayRef<Column> Columns,
                size_t NumRows, llvm::function_ref<Cells(size_t)> RowAt);
void printTable(const Terminal &T, llvm::ArrayRef<Column> Columns,
                llvm::ArrayRef<Cells> Rows);

/// One line, cut at the terminal's edge.
void printLine(const Terminal &T, llvm::StringRef Text,
               Style Look = Style::Plain);

/// Broken between words at the terminal's edge.
void printParagraph(const Terminal &T, llvm::StringRef Text,
                    Style Look = Style::Plain);

} // namespace dwell

#endif
