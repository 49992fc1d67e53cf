// What --phase leaves of a track.

#ifndef DWELL_CLI_ANALYSIS_PHASECHOICE_H
#define DWELL_CLI_ANALYSIS_PHASECHOICE_H

#include "cli/model/Recording.h"

namespace dwell {

class PhaseChoice {
public:
  /// A path is chosen if one of \p Globs matches any phase on it.
  PhaseChoice(const PhasePaths &Paths, llvm::ArrayRef<std::string> Globs);

  /// \p Path may be NoIndex or UnknownPath, which are never chosen.
  bool has(uint32_t Path) const { return Path < Chosen.size() && Chosen[Path]; }

  /// Returns what \p Whole, a track of one name, did inside the chosen phases.
  /// The callers of its rows and the phases around the chosen ones stay, with
  /// no calls and no time of their own. Subjects, counters and the spreads of
  /// functions stay whole. It has no thread if nothing was chosen.
  Track narrow(const Track &Whole) const;

  /// Drops the calls, phases and stacks that began outside the chosen phases.
  void narrow(Timeline &Line) const;

private:
  bool matches(const std::string &Name) const;
  /// Returns the new index of each row, or NoIndex.
  std::vector<uint32_t> addRows(const Track &Whole, Track &Part) const;
  /// Returns the time of the outermost chosen phases.
  uint64_t addPhases(const Track &Whole, Track &Part) const;
  void addCalls(const Track &Whole, llvm::ArrayRef<uint32_t> MovedRows,
                Track &Part) const;

  llvm::ArrayRef<std::string> Globs;
  std::vector<bool> Chosen;
};

} // namespace dwell

#endif
