// Source text with figures beside it, for lines from probes and from samples.

#ifndef DWELL_CLI_VIEW_LISTING_H
#define DWELL_CLI_VIEW_LISTING_H

#include "cli/model/Profile.h"
#include "cli/support/SourceFile.h"
#include "cli/view/Table.h"

#include <map>

namespace dwell {

using SourceText = std::vector<std::string>;

std::string withoutTabs(llvm::StringRef Text);

/// Reads each file once, and warns once if it is missing, changed or unchecked.
class Sources {
public:
  Sources(const Terminal &T, const Profile &P, llvm::StringRef Root)
      : T(T), P(P), Root(Root) {}

  /// Whether there is a file, changed or not. This gives no warning.
  bool has(const SourceLine &Line) { return !load(Line).Path.empty(); }
  /// The text of the line's file, which is empty if it is missing or changed.
  const SourceText &textOf(const SourceLine &Line);

private:
  SourceFile &load(const SourceLine &Line);

  const Terminal &T;
  const Profile &P;
  llvm::StringRef Root;
  /// A file loses its Problem once that is printed.
  std::map<std::pair<std::string, Digests>, SourceFile> Files;
};

/// A table whose last two columns are a line's number and its text.
class Listing {
public:
  /// A run of more than \p LongestGap lines without figures is left out, except
  /// for \p Margin lines at each end.
  Listing(std::vector<Column> FigureColumns, const SourceText &Text,
          unsigned LongestGap, unsigned Margin);

  /// Starts at the first line of \p F, if that comes before \p First.
  void startAt(const Function &F, const SourceLine &First);
  /// Lines must be added in order. Returns the cell of the line's text, which
  /// is valid until the next line is added.
  Cell &add(unsigned Line, Cells Figures);
  /// The same for a line that is shown only if it lies among the others.
  Cell &addMinor(unsigned Line, Cells Figures);
  void print(const Terminal &T);

private:
  std::string textAt(uint64_t Line) const;
  Cells rowOf(unsigned Line, Cells Figures) const;
  void addPlain(std::string Number, std::string Words);
  void addPlainUpTo(uint64_t End);

  std::vector<Column> Columns;
  const SourceText &Text;
  unsigned LongestGap;
  unsigned Margin;
  std::vector<Cells> Rows;
  std::map<uint64_t, Cells> MinorRows;
  uint64_t Next = 1;
};

} // namespace dwell

#endif
