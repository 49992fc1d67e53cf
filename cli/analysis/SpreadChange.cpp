#include "cli/analysis/SpreadChange.h"

#include <cmath>

namespace dwell {
namespace {

struct Percentile {
  uint64_t Percent;
  Tally SpreadOverRuns::*OfRuns;
  /// The least growth that counts. Neighbouring buckets of a histogram differ
  /// by up to an eighth, and a tail varies more than that from run to run.
  double LeastRatio;
};

constexpr Percentile Middle{50, &SpreadOverRuns::Medians, 1.125};
constexpr Percentile Tail{99, &SpreadOverRuns::P99s, 1.25};

/// Returns an end of the percentile's 99% confidence interval: the lower for a
/// \p Sign of -1, and the upper for 1. The number of calls below a percentile
/// has a binomial distribution.
uint64_t boundOf(const Spread &Calls, uint64_t Percent, int Sign) {
  const auto Count = static_cast<double>(Calls.counted());
  const double Share = static_cast<double>(Percent) / 100;
  const double Rank =
      Count * Share +
      Sign * NormalQuantile * std::sqrt(Count * Share * (1 - Share));
  return Calls.atRank(static_cast<uint64_t>(std::max(1.0, std::ceil(Rank))));
}

bool isAbove(const SpreadOverRuns &High, const SpreadOverRuns &Low,
             const Percentile &Which) {
  // A few short calls say little, since one interrupt can double any of them.
  constexpr uint64_t FewCalls = 20, NoticeableNs = 1'000'000;
  const uint64_t HighNs = High.Pooled.percentile(Which.Percent);
  const uint64_t LowNs = Low.Pooled.percentile(Which.Percent);
  if (static_cast<double>(HighNs) <= Which.LeastRatio * LowNs ||
      (std::min(High.Pooled.Calls, Low.Pooled.Calls) < FewCalls &&
       HighNs - LowNs < NoticeableNs) ||
      boundOf(High.Pooled, Which.Percent, -1) <=
          boundOf(Low.Pooled, Which.Percent, 1))
    return false;
  const auto SeriesOf = [&](const SpreadOverRuns &Side) {
    Series Values;
    Values.add(Side.*Which.OfRuns, (Side.*Which.OfRuns).Count);
    return Values;
  };
  return SeriesOf(High).differsFrom(SeriesOf(Low), /*IsTime=*/true);
}

Trend trendOf(const SpreadOverRuns &Old, const SpreadOverRuns &New,
              const Percentile &Which) {
  if (isAbove(New, Old, Which))
    return Trend::Up;
  return isAbove(Old, New, Which) ? Trend::Down : Trend::Same;
}

} // namespace

void SpreadOverRuns::add(const Spread &OfRun) {
  if (OfRun.Calls == 0)
    return;
  Pooled.add(OfRun);
  Medians.add(OfRun.medianNs());
  P99s.add(OfRun.p99Ns());
}

SpreadChange::SpreadChange(const SpreadOverRuns *Before,
                           const SpreadOverRuns *After) {
  if (Before && Before->Pooled.Calls != 0)
    Old = &Before->Pooled;
  if (After && After->Pooled.Calls != 0)
    New = &After->Pooled;
  if (!Old || !New)
    return;
  Median = trendOf(*Before, *After, Middle);
  P99 = trendOf(*Before, *After, Tail);
}

} // namespace dwell
