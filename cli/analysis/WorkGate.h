// The gate on work. It limits each program, each phase and each call of the
// functions that --each matches, in exact arithmetic.

#ifndef DWELL_CLI_ANALYSIS_WORKGATE_H
#define DWELL_CLI_ANALYSIS_WORKGATE_H

#include "cli/analysis/WorkCause.h"

#include "llvm/Support/Error.h"

namespace dwell {

/// Something whose work grew by more than the limit.
struct WorkOffender {
  enum Scope : uint8_t { Program, Call, Phase };

  double growth() const { return New - Old; }

  const char *kindName() const {
    constexpr const char *Names[] = {"program", "call", "phase"};
    return Names[Kind];
  }

  Scope Kind;
  std::string ProgramName;
  /// The work of a run, or of a call.
  double Old, New;
  /// Only a Call has a function, and only a Phase has the names of a path.
  const Change *Callee = nullptr;
  std::vector<std::string> PhaseNames{};
  /// It is empty for all but the worst offenders of a kind.
  WorkCause Why{};
};

struct WorkFindings {
  /// They are in the order of their kinds, the largest growth first.
  std::vector<WorkOffender> Offenders;
  /// How many matching functions were judged, once for each program.
  size_t NumFunctions = 0;
  /// What only the new side has, and so was held against nothing.
  size_t NewPrograms = 0, NewPhases = 0, NewFunctions = 0;
  /// The matching functions that only the old side called.
  size_t GoneFunctions = 0;
  /// The sides called the matching functions unequally often.
  bool IsReweighted = false;
  /// A program that failed ran a function of Google Benchmark more than once,
  /// as that does when it chooses the iterations.
  bool MayChooseIterations = false;
};

/// It is an error if a side lacks the work of something to judge, or if one of
/// \p Globs matches nothing that has work on both. Where the new side \p
/// IsIncomplete, that says more, and neither is an error.
llvm::Expected<WorkFindings> judgeWork(const Comparison &C, double Percent,
                                       llvm::ArrayRef<std::string> Globs,
                                       bool IsIncomplete);

} // namespace dwell

#endif
