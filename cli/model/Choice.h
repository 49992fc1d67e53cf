// What a profile says of the options that narrowed it.

#ifndef DWELL_CLI_MODEL_CHOICE_H
#define DWELL_CLI_MODEL_CHOICE_H

#include "cli/model/Metric.h"

#include <map>
#include <string>

namespace dwell {

struct Choice {
  /// Without dashes, as `thread`.
  std::string Option;
  std::vector<std::string> Values;
  /// What it took of all that the choices before it had left. --hide takes
  /// only calls, and gives its other amounts to callers.
  Amounts LeftOut{};
  /// The amounts before any choice.
  Amounts Whole{};
  /// The message for each value that matched nothing.
  std::map<std::string, std::string> Misses{};
};

/// In the order in which they were applied.
using ChoiceList = std::vector<Choice>;

} // namespace dwell

#endif
