// One side of a diff: each function's figures in each run.

#ifndef DWELL_CLI_ANALYSIS_RUNS_H
#define DWELL_CLI_ANALYSIS_RUNS_H

#include "cli/analysis/Series.h"
#include "cli/model/Profile.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"

namespace dwell {

struct Measures {
  explicit Measures(size_t Runs = 1) : Calls(Runs), SelfNs(Runs) {}

  Series Calls;
  Series SelfNs;
  bool IsUsed = false;
};

struct Runs {
  struct Entry {
    /// For its names and place. Its figures are those of one run.
    Function Identity;
    std::string StableSymbol;
    Measures Measured;
  };

  explicit Runs(size_t Count) : Count(Count), Total(Count), WallNs(Count) {}

  /// A file is one run, and a folder as many as its dumps came from.
  static llvm::Expected<Runs> load(const std::string &Path);

  void add(size_t Run, const Profile &P);

  size_t Count;
  /// Unused ones too, as they help to tell namesakes apart.
  std::vector<Entry> Functions;
  Measures Total;
  Series WallNs;
  /// One of each kind, as every run may have the same with other figures.
  std::vector<std::string> Warnings;

private:
  llvm::StringMap<size_t> Indexes;
  llvm::StringSet<> WarningKinds;
};

} // namespace dwell

#endif
