// What `dwell growth` finds: each function's curve, and for those that grow
// faster than the input, where they do so and when it will matter.

#ifndef DWELL_CLI_ANALYSIS_GROWTH_H
#define DWELL_CLI_ANALYSIS_GROWTH_H

#include "cli/analysis/SizedRuns.h"

namespace dwell {

struct FunctionGrowth {
  /// An index in Growth::Functions.
  uint32_t Function;
  /// Its self amounts.
  AmountsBySize Values;
  /// What Curve describes. That is less than Values if only some of its lines
  /// or callers, or one term, make it a suspect.
  AmountsBySize Judged;
  std::optional<PowerLaw> Curve;
  bool HasFailed = false;

  /// These three say where most of a suspect's growth lies. The path holds
  /// indexes in Growth::Functions, the outermost first. Other functions have
  /// only their own file and line.
  std::vector<uint32_t> Path{};
  std::string File{};
  unsigned Line = 0;
  /// For a suspect, the size from which Judged is half of the run, if any.
  std::optional<double> HalfSize{};

  bool isPart() const { return Judged != Values; }
};

/// It refers to the profiles that it is made of, which must outlive it.
struct Growth {
  /// \p Profiles are at least three, in ascending order of size.
  Growth(llvm::ArrayRef<SizedProfile> Profiles, Metric M,
         std::optional<double> Limit);

  llvm::ArrayRef<FunctionGrowth> suspects() const {
    return llvm::ArrayRef<FunctionGrowth>(Ranked).take_front(NumSuspects);
  }
  size_t numFailed() const;
  /// The forecast for the whole run, at \p Ratio times the largest size.
  double totalAt(double Ratio) const;
  /// The part of the largest run that \p Values have, from 0 to 1.
  double shareOf(const AmountsBySize &Values) const {
    return Total.back() > 0 ? Values.back() / Total.back() : 0;
  }

  llvm::ArrayRef<SizedProfile> Profiles;
  Metric Counted;
  /// The highest exponent that passes, if this is a gate.
  std::optional<double> Limit;
  std::vector<double> Sizes;
  AmountsBySize Total;
  std::vector<const Function *> Functions;
  /// The functions that have an amount at some size. The suspects come first,
  /// the worst at the front. The rest are in descending order of exponent, and
  /// those without a curve come last.
  std::vector<FunctionGrowth> Ranked;
  size_t NumSuspects = 0;
  /// The curve of all that is not a suspect.
  PowerLaw Rest;
  /// The size from which the suspects together are half of the run, if any.
  std::optional<double> HalfSize;
};

} // namespace dwell

#endif
