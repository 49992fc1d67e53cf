// The digests that source files had when they were compiled.

#ifndef DWELL_CLI_MODEL_SOURCEDIGESTS_H
#define DWELL_CLI_MODEL_SOURCEDIGESTS_H

#include <map>
#include <set>
#include <string>

namespace dwell {

/// Those of one file. There are several if it differed between builds, and none
/// if no dump has its digest.
using Digests = std::set<std::string>;

/// By the file's path, which has no "." or ".." that could be removed.
using SourceDigests = std::map<std::string, Digests>;

} // namespace dwell

#endif
