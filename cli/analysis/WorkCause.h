// Where the work of a program, a phase or a function grew: the user's lines,
// and the path of calls that leads to them.

#ifndef DWELL_CLI_ANALYSIS_WORKCAUSE_H
#define DWELL_CLI_ANALYSIS_WORKCAUSE_H

#include "cli/analysis/PairedWork.h"

namespace dwell {

struct GrownLine {
  /// These two are the new side's.
  std::string File;
  uint32_t Line = 0;
  bool IsGuess = false;
  double Old = 0, New = 0;
};

struct WorkCause {
  struct Step {
    /// An index into Comparison::Functions.
    uint32_t Function;
    /// The step before reaches it in several ways.
    bool IsIndirect = false;
  };

  /// The few that hold most of the growth, the largest first.
  std::vector<GrownLine> Lines;
  /// It leads from a root to the first of Lines.
  std::vector<Step> Path;
};

/// An item of one side, and what its work counts for.
struct WeighedItem {
  const ProgramWork::Item *Item;
  double Work;
};

WorkCause findWorkCause(const PairedWork &Program,
                        const BothSides<std::vector<WeighedItem>> &Items);

} // namespace dwell

#endif
