// The named figures that the JSON and CSV exports share.

#ifndef DWELL_CLI_EXPORT_METRICFIELDS_H
#define DWELL_CLI_EXPORT_METRICFIELDS_H

#include "cli/model/Profile.h"

namespace dwell {

/// Calls \p Visit(name, amount) for each field of each metric of \p P. Only a
/// function has \p External amounts.
template <typename Visitor>
void forEachField(const Profile &P, const Figures &F, const Amounts *External,
                  Visitor Visit) {
  for (const Metric M : P.Metrics) {
    const metric::Definition &D = definitionOf(M);
    Visit(D.SelfField, F.Self[M]);
    if (D.InclusiveField)
      Visit(D.InclusiveField, F.Inclusive[M]);
    if (D.ExternalField && External)
      Visit(D.ExternalField, (*External)[M]);
  }
}

/// Calls \p Visit(name, amount) for each field of a spread.
template <typename Visitor>
void forEachField(const Spread &Durations, Visitor Visit) {
  Visit("min_ns", Durations.MinNs);
  Visit("median_ns", Durations.medianNs());
  Visit("p99_ns", Durations.p99Ns());
  Visit("max_ns", Durations.MaxNs);
}

} // namespace dwell

#endif
