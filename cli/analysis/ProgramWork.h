// The work of one program on one side of a diff, by path, line and phase. It
// holds sums over the runs, so that no figure is rounded.

#ifndef DWELL_CLI_ANALYSIS_PROGRAMWORK_H
#define DWELL_CLI_ANALYSIS_PROGRAMWORK_H

#include "cli/analysis/LineGains.h"
#include "cli/model/PhasePaths.h"
#include "cli/model/Profile.h"

#include "llvm/ADT/DenseMap.h"

namespace dwell {

class ProgramWork {
public:
  struct Path {
    uint32_t Parent;
    /// An index into Runs::Functions.
    uint32_t Entry;
    uint64_t Calls = 0;
  };

  /// The work of one path on one line of the user's, as a UserLineWork has it.
  struct Item {
    /// These two are indexes into Paths, and Line is one into Lines.
    uint32_t Path, Host, Line;
    bool IsGuess = false;
    uint64_t Work = 0;
  };

  /// Adds \p P, which is the sum of \p Repeats runs. \p Entries holds the entry
  /// of each of its functions, or NoIndex to leave out the paths through it.
  void addRun(const Profile &P, llvm::ArrayRef<uint32_t> Entries,
              size_t Repeats);
  /// Adds the part of that run that lies in one of Phases, and in none inside
  /// it.
  void addPhase(uint32_t Phase, const Profile &P,
                llvm::ArrayRef<uint32_t> Entries);

  bool hasWork() const { return !Items.at(NoIndex).empty(); }

  size_t Runs = 0;
  /// The runtime did not keep the phase of some work.
  bool LacksPhases = false;
  /// Parents come first.
  std::vector<Path> Paths;
  std::vector<CodeLine> Lines;
  PhasePaths Phases;
  /// The key is a phase, or NoIndex for the whole program.
  std::map<uint32_t, std::vector<Item>> Items;

private:
  /// Returns the path of each context.
  std::vector<uint32_t> add(uint32_t Phase, const Profile &P,
                            llvm::ArrayRef<uint32_t> Entries);

  llvm::DenseMap<std::pair<uint32_t, uint32_t>, uint32_t> PathIndexes;
  std::map<std::tuple<uint32_t, std::string, std::string>, uint32_t,
           std::less<>>
      LineIndexes;
  /// The key is a phase, a path and a line.
  llvm::DenseMap<std::tuple<uint32_t, uint32_t, uint32_t>, uint32_t>
      ItemIndexes;
};

} // namespace dwell

#endif
