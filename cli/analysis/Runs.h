// One side of a diff: each function's figures over the runs.

#ifndef DWELL_CLI_ANALYSIS_RUNS_H
#define DWELL_CLI_ANALYSIS_RUNS_H

#include "cli/analysis/Endings.h"
#include "cli/analysis/MeanPaths.h"
#include "cli/analysis/ProgramWork.h"
#include "cli/analysis/SpreadChange.h"
#include "cli/model/FunctionIndex.h"

#include "llvm/ADT/StringSet.h"

#include <deque>
#include <map>
#include <set>

namespace dwell {

/// The self amounts of one function, or of all, as comparedAmounts gives them.
struct Measures {
  Series &operator[](Metric M) { return ByMetric[M]; }
  const Series &operator[](Metric M) const { return ByMetric[M]; }
  /// The mean with its time without a core, as the other commands give it.
  double measured(Metric M) const {
    return ByMetric[M].mean() +
           (holdsNoCoreTime(M) ? ByMetric[metric::NoCore].mean() : 0);
  }

  std::array<Series, metric::NumMetrics> ByMetric;
  /// The means of a function's other amounts, which are not judged and keep
  /// their time without a core.
  Means Inclusive{}, External{};
  /// The time against which a change is large or small: the busy time of a run
  /// of the smallest program that calls the function. Idle threads do not add
  /// to it.
  double ScaleNs = 0;
  bool IsUsed = false;
};

class Runs {
public:
  struct Entry {
    /// Gives the function's names and location. Its figures are those of one
    /// run only.
    Function Identity;
    std::string StableSymbol;
    Measures Measured;
    /// The number of the last profile that had it, from 1.
    size_t LastProfile = 0;
    /// It has no calls unless the function is timed.
    SpreadOverRuns Durations{};
  };

  /// Adds a run of the current program. If \p P is the sum of \p Repeats runs,
  /// their mean counts as one. Returns the entry of each of its functions, or
  /// nothing if the choices left no run.
  std::vector<uint32_t> add(const Profile &P, size_t Repeats = 1);
  /// Call this after the last run of each program.
  void endProgram();

  size_t NumRuns = 0, NumProfiles = 0, NumPrograms = 0;
  /// The most threads that one profile had.
  uint64_t MostThreads = 1;
  /// Whether any process had profiled code.
  bool HasProbes = false;
  /// Whether the calls of some function could not follow the choices.
  bool LacksCalls = false;
  /// That of the runs, or wall time if they differ in it.
  Metric Ranking = metric::Wall;
  /// How many of the profiles have each metric.
  std::array<size_t, metric::NumMetrics> ProfilesWith{};
  /// Includes unused functions, which help to pair functions that share a
  /// symbol.
  std::deque<Entry> Functions;
  /// The key is the phase's path.
  std::map<std::vector<std::string>, SpreadOverRuns> Phases;
  Measures Total;
  MeanPaths Paths;
  Endings Ended;
  /// The entries of the functions that were called in the runs that had each
  /// program, by its name. Programs that ran together share a list.
  std::map<std::string, std::shared_ptr<std::vector<uint32_t>>> Programs;
  /// By program. It is filled in only for the gate on work.
  std::map<std::string, ProgramWork> Work;
  /// The compilers and weights by which work was counted.
  std::set<std::string> WorkModels;
  /// The processes' wall times added up, and that of the longest of each run.
  Series WallNs, ElapsedNs;
  /// When each run started, where its dumps say.
  std::vector<uint64_t> StartsNs;
  /// Warnings that differ only in their numbers are kept once, since every run
  /// may repeat them.
  std::vector<std::string> Warnings;
  /// Their amounts are sums over all runs.
  ChoiceList ChoicesInForce;

private:
  struct Tallies {
    std::array<Tally, metric::NumMetrics> Self;
    /// Sums over the runs.
    Means Inclusive{}, External{};
  };

  uint32_t entryFor(const Function &F);
  /// \p Entries holds the entry of each function of \p P.
  void addSpreads(const Profile &P, llvm::ArrayRef<uint32_t> Entries);

  FunctionIndex Indexes;
  llvm::StringSet<> WarningKinds;
  /// The figures of the current program.
  struct {
    std::map<uint32_t, Tallies> Functions;
    Tallies Total;
    std::set<std::string> ProgramNames;
    Tally WallNs, ElapsedNs, BusyNs;
  } Open;
};

} // namespace dwell

#endif
