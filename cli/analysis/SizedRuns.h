// The runs of one program at several sizes of input, with their functions and
// paths matched.

#ifndef DWELL_CLI_ANALYSIS_SIZEDRUNS_H
#define DWELL_CLI_ANALYSIS_SIZEDRUNS_H

#include "cli/analysis/PowerLaw.h"
#include "cli/model/Profile.h"

namespace dwell {

struct SizedProfile {
  double Size;
  Profile Measured;
};

/// It refers to the profiles that it is made of, which must outlive it.
struct SizedRuns {
  struct Path {
    uint32_t Parent, Function;
  };

  /// What one path counted on one line of the user's. Where the metric has no
  /// lines, that is the first line of the user's nearest function on the path.
  struct Piece {
    uint32_t Path;
    llvm::StringRef File;
    unsigned Line;
    AmountsBySize Values;
  };

  /// \p Profiles are in ascending order of size.
  SizedRuns(llvm::ArrayRef<SizedProfile> Profiles, Metric M);

  /// Returns the user's nearest function above \p PathIndex, or NoIndex.
  uint32_t callerOf(uint32_t PathIndex) const;

  std::vector<const Function *> Functions;
  /// Parents come before their children.
  std::vector<Path> Paths;
  /// The pieces of each function, which add up to its self amounts.
  std::vector<std::vector<Piece>> Pieces;

private:
  class Matcher;

  /// For each path, the nearest that ends in a function of the user's: itself,
  /// one above it, or NoIndex.
  std::vector<uint32_t> UsersPaths;
};

} // namespace dwell

#endif
