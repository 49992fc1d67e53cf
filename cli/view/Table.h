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
  /// The unit is printed dim, directly after the text.
  std::string Unit;
  /// Indent is printed before the text and Note after it, both dim. Only the
  /// last column may have them.
  std::string Indent;
  std::string Note;
  /// If true and room is short, the text is shortened so that the note still
  /// fits.
  bool NeedsNote = false;
};

using Cells = std::vector<Cell>;

struct Column {
  enum Content : uint8_t { Figure, Words, Name };

  llvm::StringRef Title;
  /// A Figure is aligned right. A Name that is too long loses its outer scopes,
  /// and Words that are too long lose their end.
  Content Holds = Figure;
  /// This column is dropped if the last column's text does not fit and has
  /// fewer than this many terminal columns. With 0 it is never dropped.
  /// Columns with equal values are dropped together.
  unsigned YieldsBelow = 0;
};

/// \p RowAt is called twice for each row, so that none has to be kept. A column
/// whose cells are all empty is left out.
void printTable(const Terminal &T, llvm::ArrayRef<Column> Columns,
                size_t NumRows, llvm::function_ref<Cells(size_t)> RowAt);
void printTable(const Terminal &T, llvm::ArrayRef<Column> Columns,
                llvm::ArrayRef<Cells> Rows);

/// Prints one line, cut at the terminal's edge.
void printLine(const Terminal &T, llvm::StringRef Text,
               Style Look = Style::Plain);

/// Prints \p Text, wrapped between words at the terminal's edge. Each line
/// starts with the spaces of \p Indent.
void printParagraph(const Terminal &T, llvm::StringRef Text,
                    Style Look = Style::Plain, llvm::StringRef Indent = "");

} // namespace dwell

#endif
