// Adds up the time of the lines that samples found running or making a call,
// and the work that was counted on lines.

#ifndef DWELL_CLI_ANALYSIS_SAMPLEDLINES_H
#define DWELL_CLI_ANALYSIS_SAMPLEDLINES_H

#include "cli/analysis/PathRules.h"
#include "cli/analysis/SampleStacks.h"

namespace dwell {

class SampledLineSums {
public:
  SampledLineSums(const Profile &P, Fates &Decided) : P(P), Decided(Decided) {}

  /// Gives the self figures of \p Time to the innermost line of \p Levels and
  /// to those that it is folded into, and its inclusive ones to each line. The
  /// lines of profiled hosts also get \p NoCoreNs, which inside rows and their
  /// lines leave to the context.
  void addRunning(llvm::ArrayRef<SampleStack::Level> Levels,
                  const Figures &Time, uint64_t NoCoreNs);

  /// Gives the inclusive figures of \p Time to the lines of \p Levels, the
  /// innermost of which called the profiled function \p Callee with \p Call.
  void addCalling(llvm::ArrayRef<SampleStack::Level> Levels, const Sample &Call,
                  uint32_t Callee, const Figures &Time);

  /// Gives the lines of \p Levels the work as addRunning would, and each of
  /// them the calls.
  void addWork(llvm::ArrayRef<SampleStack::Level> Levels, const LineWork &Work);

  /// Fills in Profile::SampledLines and Profile::SampledCalls.
  void moveInto(Profile &Sums) &&;

private:
  struct Sum : SampledLine {
    std::map<uint32_t, SampledCall> Calls;
    /// The last time that was added to it, and the callees that had that.
    uint64_t Turn = 0;
    llvm::SmallVector<uint32_t, 2> CalleesInTurn;
    /// The place of one of its calls to profiled functions.
    uint32_t CallPlace = NoIndex;
    bool HasSeveralCalls = false, Recurs = false;
  };

  /// Null for a level that is hidden or has no line.
  Sum *lineOf(const SampleStack::Level &At);
  bool isHidden(const SampleStack::Level &At);
  /// The last of \p Levels called \p Callee, unless that is NoIndex. A line
  /// that \p IsCounted already gains no time, though its callee does.
  void addInclusive(llvm::ArrayRef<SampleStack::Level> Levels, uint32_t Callee,
                    const Figures &Time, bool IsCounted);

  const Profile &P;
  Fates &Decided;
  std::map<std::tuple<uint32_t, uint32_t, llvm::StringRef, unsigned>, Sum>
      Lines;
  llvm::DenseMap<std::tuple<uint32_t, uint32_t, const SourceFrame *>, Sum *>
      ByLevel;
  uint64_t Turn = 0;
};

Figures workFigures(uint64_t Work);

/// Two calls on one line of a recursive function can be on the stack together,
/// and their call samples do not tell. So this keeps each line's inclusive time
/// within that of its function, which must have been summed.
void boundSampledLines(Profile &P);

} // namespace dwell

#endif
