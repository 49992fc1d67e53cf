// What goes above and below a view's tables.

#ifndef DWELL_CLI_VIEW_FRAME_H
#define DWELL_CLI_VIEW_FRAME_H

#include "cli/model/Profile.h"
#include "cli/view/Table.h"

namespace dwell {

/// Prints the summary of the run, its choices and warnings, and an empty line.
void printHeading(const Terminal &T, const Profile &P);

/// Whether all that ran lies outside profiled functions, and the views of time
/// so have nothing to list.
bool ranNoFunction(const Profile &P);

/// Stands in the place of a table that would have no rows.
void printNoCalls(const Terminal &T, const Profile &P);

/// If the ranking leaves out several threads' waiting, lists the largest waits
/// among the \p Chosen functions.
void printWaits(const Terminal &T, const Profile &P,
                const std::vector<bool> &Chosen);

void printWarning(const Terminal &T, llvm::StringRef Text);

/// Says what a view left out, and what its marks mean.
class Footnotes {
public:
  void add(std::string Note, Style Look = Style::Dim) {
    Notes.emplace_back(std::move(Note), Look);
  }
  /// Only times are marked, and a table of counted metrics has none.
  void noteRough(const Profile &P, const Figures &Shown) {
    HasRough |= !isCountedInRows(P.Ranking) &&
                (Shown.SelfIsRough || Shown.InclusiveIsRough);
  }
  /// Says if the run was short or took no samples, unless work ranks.
  void noteSamples(const Profile &P, bool NeedsSamples = false);
  void print(const Terminal &T) const;

private:
  Cells Notes;
  bool HasRough = false;
};

/// Returns a phrase such as `41 more functions`.
std::string moreOf(uint64_t Count, llvm::StringRef Noun);

/// How many of \p Count rows `--top` lets through; 0 means all.
inline size_t limitedTo(uint64_t Top, size_t Count) {
  return Top == 0 || Top > Count ? Count : Top;
}

} // namespace dwell

#endif
