// Sums and differences of amounts that the reader's limit on sums does not
// cover, because they come from dumps that were read apart.

#ifndef DWELL_CLI_MODEL_ARITHMETIC_H
#define DWELL_CLI_MODEL_ARITHMETIC_H

#include "cli/model/Metric.h"

namespace dwell {

/// Stops at the ends of the range, which is kept symmetric so that any amount
/// can be negated.
inline int64_t boundedSum(int64_t A, int64_t B) {
  if (B > 0)
    return A > INT64_MAX - B ? INT64_MAX : A + B;
  return A < -INT64_MAX - B ? -INT64_MAX : A + B;
}

inline Amounts boundedSum(Amounts A, const Amounts &B) {
  for (unsigned I = 0; I != metric::NumMetrics; ++I) {
    const auto M = static_cast<Metric>(I);
    A[M] = boundedSum(A[M], B[M]);
  }
  return A;
}

/// Returns \p Whole less \p Part. Only live bytes may fall below zero.
inline Amounts remainderOf(Amounts Whole, const Amounts &Part) {
  for (unsigned I = 0; I != metric::NumMetrics; ++I) {
    const auto M = static_cast<Metric>(I);
    Whole[M] = boundedSum(Whole[M], -Part[M]);
    if (M != metric::LiveBytes)
      Whole[M] = std::max<int64_t>(Whole[M], 0);
  }
  return Whole;
}

} // namespace dwell

#endif
