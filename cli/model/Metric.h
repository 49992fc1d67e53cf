// Amounts and sets of the metrics that rt/abi/Metrics.h defines.

#ifndef DWELL_CLI_MODEL_METRIC_H
#define DWELL_CLI_MODEL_METRIC_H

#include "rt/abi/Metrics.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>
#include <vector>

namespace dwell {

using Metric = metric::Id;
using MetricList = std::vector<Metric>;
using ColumnSet = std::bitset<format::NumRowColumns>;

/// The columns that every dump has.
inline constexpr ColumnSet FixedColumns{(1U << format::NumFixedColumns) - 1};

/// Takes from both amounts what they have in common.
inline void cancelCommon(uint64_t &A, uint64_t &B) {
  const uint64_t Common = std::min(A, B);
  A -= Common;
  B -= Common;
}

/// One number for each value of \p Index from \p First up to \p End.
template <typename Number, typename Index, unsigned First, unsigned End>
class Numbers {
public:
  Number &operator[](Index I) { return Values[I - First]; }
  Number operator[](Index I) const { return Values[I - First]; }

  Numbers &operator+=(const Numbers &Other) {
    for (unsigned I = 0; I != End - First; ++I)
      Values[I] += Other.Values[I];
    return *this;
  }

  Numbers &operator-=(const Numbers &Other) {
    for (unsigned I = 0; I != End - First; ++I)
      Values[I] -= Other.Values[I];
    return *this;
  }

  /// Returns by how much each number exceeds that of \p Other, or 0.
  Numbers beyond(const Numbers &Other) const {
    Numbers Excess;
    for (unsigned I = 0; I != End - First; ++I)
      Excess.Values[I] = Values[I] - std::min(Values[I], Other.Values[I]);
    return Excess;
  }

  /// Takes from both what they have in common.
  void cancel(Numbers &Other) {
    for (unsigned I = 0; I != End - First; ++I)
      cancelCommon(Values[I], Other.Values[I]);
  }

  bool isZero() const { return Values == decltype(Values){}; }

private:
  std::array<Number, End - First> Values{};
};

/// The columns of a row that add up, which are all but its parent and site.
using ColumnValues =
    Numbers<uint64_t, format::RowColumn, format::Calls, format::NumRowColumns>;

/// An amount of each metric. That of an absent metric is 0 and means nothing.
/// Only live bytes can be negative, and only over a span of time.
using Amounts = Numbers<int64_t, Metric, 0, metric::NumMetrics>;

inline const metric::Definition &definitionOf(Metric M) {
  return metric::Table[M];
}

inline bool isTime(Metric M) {
  return definitionOf(M).Measure == metric::Unit::Nanoseconds;
}

/// Whether \p M divides up a thread's own time, so that ticks, samples and
/// probe cost bear on it.
inline bool isThreadTime(Metric M) {
  return isTime(M) && M != metric::Blocking;
}

inline bool isOfHeap(Metric M) { return M >= metric::Allocs; }

/// Whether \p M is counted in rows, so that no clock or sample bears on it.
inline bool isCountedInRows(Metric M) {
  return M == metric::Work || isOfHeap(M);
}

inline bool hasInclusiveForm(Metric M) {
  return definitionOf(M).InclusiveField != nullptr;
}

/// The unit of \p M as other tools spell it. They differ only in their word for
/// a plain count, which is \p ForCount.
inline const char *unitName(Metric M, const char *ForCount) {
  if (definitionOf(M).Measure == metric::Unit::Count)
    return ForCount;
  return isTime(M) ? "nanoseconds" : "bytes";
}

/// Computes a row's amount by the formula \p F. \p Earlier holds the row's
/// amounts of the metrics that \p F names. \p IsRaw leaves probe cost in.
inline int64_t evaluate(const metric::Formula &F, const ColumnValues &Row,
                        const Amounts &Earlier, bool IsRaw) {
  int64_t Amount = F.Column == format::NoColumn ? INT64_MAX : Row[F.Column];
  if (F.ProbeCost != format::NoColumn && !IsRaw)
    Amount -= std::min<int64_t>(Amount, Row[F.ProbeCost]);
  if (F.Limit != metric::None)
    Amount = std::min(Amount, Earlier[F.Limit]);
  if (F.Less != metric::None)
    Amount -= std::min(Amount, Earlier[F.Less]);
  if (F.Minus != format::NoColumn)
    Amount -= static_cast<int64_t>(Row[F.Minus]);
  return Amount;
}

/// The metrics that can be computed from \p Columns, in the table's order.
inline MetricList metricsIn(ColumnSet Columns) {
  MetricList Present;
  const auto HasColumn = [&](format::RowColumn C) {
    return C == format::NoColumn || Columns[C];
  };
  const auto HasMetric = [&](Metric M) {
    return M == metric::None ||
           std::count(Present.begin(), Present.end(), M) != 0;
  };
  for (unsigned I = 0; I != metric::NumMetrics; ++I) {
    const metric::Formula &F = metric::Table[I].Amount;
    if (HasColumn(F.Column) && HasColumn(F.ProbeCost) && HasColumn(F.Minus) &&
        HasMetric(F.Limit) && HasMetric(F.Less))
      Present.push_back(static_cast<Metric>(I));
  }
  return Present;
}

/// \p Metrics with \p First at the front and the rest in their order.
inline MetricList startingWith(Metric First, MetricList Metrics) {
  Metrics.erase(std::remove(Metrics.begin(), Metrics.end(), First),
                Metrics.end());
  Metrics.insert(Metrics.begin(), First);
  return Metrics;
}

} // namespace dwell

#endif
