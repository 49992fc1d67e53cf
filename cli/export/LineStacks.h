// Gives each part of a context's self amounts a whole stack of lines.
//
// A profile knows how a context's time divides among its caller's lines, but
// not which of those goes with which line further up or down. So each context
// hands out its calling lines in order, to whatever comes below it next. Every
// line then has its own total, and each adds at most one stack for a metric.

#ifndef DWELL_CLI_EXPORT_LINESTACKS_H
#define DWELL_CLI_EXPORT_LINESTACKS_H

#include "cli/analysis/ContextLines.h"

namespace dwell {

class LineStacks {
public:
  /// A line for a context and for each above it, innermost first. It is the
  /// function's first line where no other is known.
  using Stack = std::vector<unsigned>;

  LineStacks(const Profile &P, std::vector<ContextLines> Lines)
      : P(P), Metrics(dividedMetricsOf(P)), Left(std::move(Lines)) {}

  /// The result adds up to the context's self amounts. Ask once for each.
  std::map<Stack, Amounts> take(uint32_t ContextIndex);

private:
  unsigned firstLineOf(uint32_t ContextIndex) const;
  /// Moves \p Amount of \p M on \p Line from \p Rest to \p Parts.
  void move(uint32_t ContextIndex, unsigned Line, Metric M, int64_t Amount,
            Amounts &Rest, std::map<Stack, Amounts> &Parts);

  const Profile &P;
  const MetricList Metrics;
  /// The calling lines keep only what they have not handed out.
  std::vector<ContextLines> Left;
};

} // namespace dwell

#endif
