// The frames of work come from the compiler, and those of samples from debug
// information. That may spell a path with `..`, and line tables alone do not
// say where a function starts. So one inlined function would have a row for its
// time and another for its work, unless the frames of samples are completed.

#ifndef DWELL_CLI_ANALYSIS_KNOWNFUNCTIONS_H
#define DWELL_CLI_ANALYSIS_KNOWNFUNCTIONS_H

#include "cli/model/Places.h"

#include <map>
#include <set>

namespace dwell {

class KnownFunctions {
public:
  /// Notes the functions whose starts the frames of \p Places give.
  explicit KnownFunctions(const PlaceTable &Places);

  /// Gives \p F the path and the start of the known function that it lies in,
  /// if any. Of several with its name, that is the last to start before its
  /// line.
  void complete(SourceFrame &F) const;

private:
  /// By symbol and file.
  std::map<std::pair<std::string, std::string>, std::set<uint32_t>> Starts;
};

} // namespace dwell

#endif
