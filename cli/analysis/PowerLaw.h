// The model of `dwell growth`, an offset power law:
//
//     amount = fixed + scale * size^exponent
//
// and the test of whether amounts give evidence for their exponent.
// docs/growth-model.md gives the reasons for both.

#ifndef DWELL_CLI_ANALYSIS_POWERLAW_H
#define DWELL_CLI_ANALYSIS_POWERLAW_H

#include "cli/model/Metric.h"

#include "llvm/ADT/ArrayRef.h"

#include <optional>

namespace dwell {

/// n log n stays below this exponent from a size of about 20.
inline constexpr double SuspectExponent = 1.25;

/// One amount for each size. None is negative.
using AmountsBySize = std::vector<double>;

struct PowerLaw {
  /// \p Ratio is a size divided by the largest that was measured.
  double at(double Ratio) const;

  double Fixed = 0;
  /// The amount at the largest size, less Fixed.
  double Scale = 0;
  /// It is rounded to two decimals, so that a gate judges what people read.
  double Exponent = 0;
};

/// Strict is for the parts of functions. They are so many that some would pass
/// the usual tests by chance.
enum class Scrutiny : bool { Usual, Strict };

class GrowthModel {
public:
  /// \p Sizes are at least three, above 0 and ascending.
  GrowthModel(llvm::ArrayRef<double> Sizes, Metric M);

  /// Returns a curve through the last of \p Values. Its exponent is above
  /// SuspectExponent only if they give evidence for that. There is none if they
  /// rise faster without such evidence, or at too few sizes.
  std::optional<PowerLaw> curveOf(llvm::ArrayRef<double> Values,
                                  Scrutiny Level = Scrutiny::Usual) const;

  /// Whether \p Values rise by more than chance allows a curve of \p Exponent.
  bool outgrows(llvm::ArrayRef<double> Values, double Exponent) const;

  /// Returns the amounts of the last term, if \p Values are four or more and
  /// equal a + b * size + c * size^2 as exactly as the counts of nested loops
  /// do. However large b is, it then hides nothing.
  std::optional<AmountsBySize>
  squareTermOf(llvm::ArrayRef<double> Values) const;

  /// Each size divided by the largest.
  llvm::ArrayRef<double> ratios() const { return Ratios; }

private:
  /// The variance of an amount, of which \p Growing is not fixed.
  double varianceOf(double Growing) const;

  std::vector<double> Ratios;
  /// The amount of one event that may happen by chance, such as a call or a
  /// trip round a loop.
  double Event;
};

inline bool isSuspect(const std::optional<PowerLaw> &Curve) {
  return Curve && Curve->Exponent > SuspectExponent;
}

} // namespace dwell

#endif
