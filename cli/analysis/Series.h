// One figure over several runs, and whether two such series really differ.

#ifndef DWELL_CLI_ANALYSIS_SERIES_H
#define DWELL_CLI_ANALYSIS_SERIES_H

#include <cstddef>
#include <vector>

namespace dwell {

class Series {
public:
  explicit Series(size_t Runs = 1) : Values(Runs) {}

  /// \p Variance is that of the measurement itself, as of a time from ticks.
  void add(size_t Run, double Value, double Variance = 0) {
    Values[Run] += Value;
    VarianceSum += Variance;
  }

  size_t runs() const { return Values.size(); }
  double mean() const;
  Series scaled(double Factor) const;

  /// Whether the means are further apart than chance puts them once in a
  /// hundred times. With one run a side only the measurement's variance is
  /// known.
  bool differsFrom(const Series &Other) const;

private:
  double squaredDeviations() const;

  std::vector<double> Values;
  double VarianceSum = 0;
};

} // namespace dwell

#endif
