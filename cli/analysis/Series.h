// One figure over several runs, and whether two such series really differ. Only
// sums are kept, so the size does not grow with the number of runs.

#ifndef DWELL_CLI_ANALYSIS_SERIES_H
#define DWELL_CLI_ANALYSIS_SERIES_H

#include <cstddef>
#include <cstdint>

namespace dwell {

enum class Trend : int8_t { Down = -1, Same, Up };

/// The two-sided 99% quantile of the normal distribution.
inline constexpr double NormalQuantile = 2.576;

/// A function's figure in those runs of one program that called it.
struct Tally {
  /// \p Uncertainty is the variance of this one value, such as that of a time
  /// estimated from looks.
  void add(double Value, double Uncertainty = 0);

  size_t Count = 0;
  double Sum = 0, SquaredDeviations = 0, Variance = 0, Least = 0, Most = 0;
};

/// The mean of each program's runs, added up over the programs.
class Series {
public:
  /// Adds a program that ran \p Runs times. Runs that \p Values lacks count as
  /// 0.
  void add(const Tally &Values, size_t Runs);

  double mean() const { return Mean; }
  bool hasRepeats() const { return OfAll.Freedom != 0; }
  Series scaled(double Factor) const;

  /// Whether the means differ at the 99% confidence level, or by so much that
  /// noise is no likely cause. With one run a side, only the uncertainties
  /// given to a Tally count as noise.
  bool differsFrom(const Series &Other, bool IsTime) const;

private:
  struct Scatter {
    double SquaredDeviations = 0;
    size_t Freedom = 0;
    /// The variance of Mean, in units of the variance of one run.
    double Weight = 0;
  };

  bool isFarAbove(const Series &Other, bool IsTime) const;

  double Mean = 0, Variance = 0, Least = 0, Most = 0;
  /// The share of each program's runs that called the function, added up.
  double CallerShare = 0;
  Scatter OfAll, OfCallers;
};

} // namespace dwell

#endif
