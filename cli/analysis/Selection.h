// The choices of processes, threads and phases.

#ifndef DWELL_CLI_ANALYSIS_SELECTION_H
#define DWELL_CLI_ANALYSIS_SELECTION_H

#include "cli/analysis/Choices.h"
#include "cli/model/Recording.h"

#include "llvm/Support/Error.h"

namespace dwell {

/// Returns the self amounts of the rows of \p T, added up. \p Tables holds
/// their sites.
Amounts totalOf(const Recording &Tables, const Track &T, bool IsRaw);

/// Applies --process and --thread, and keeps count of what they leave out.
class Selection {
public:
  Selection(const Recording &Tables, const Choices &Chosen);

  /// Takes from \p Own, which is grouped by thread, all that was not chosen.
  /// Returns whether its processes count.
  llvm::Expected<bool> apply(Section &Own);

  /// The amounts of all the sections so far, chosen or not.
  const Amounts &seen() const { return Seen; }
  void addChoicesTo(ChoiceList &InForce) const;

private:
  /// The globs of one option.
  struct Filter {
    /// Whether a glob matches one of \p Names or \p Ids. A message for a glob
    /// that matches nothing offers only names.
    bool takes(llvm::ArrayRef<std::string> Names,
               llvm::ArrayRef<std::string> Ids);

    Choice Result;
    std::set<std::string> Matched{}, Known{};
  };

  bool takes(const Process &P);

  const Recording &Tables;
  bool IsRaw;
  Filter Processes, Threads;
  Amounts Seen;
};

/// Fails unless \p Globs is empty, since no dump says which rows belong to a
/// phase. A glob that matches no phase of \p Sum is reported first.
llvm::Error checkPhases(const Section &Sum, llvm::ArrayRef<std::string> Globs);

} // namespace dwell

#endif
