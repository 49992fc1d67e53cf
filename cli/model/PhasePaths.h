// The paths of phases that rows, calls and events name. Equal paths from
// several dumps are one.

#ifndef DWELL_CLI_MODEL_PHASEPATHS_H
#define DWELL_CLI_MODEL_PHASEPATHS_H

#include "cli/model/Index.h"

#include <map>
#include <string>
#include <vector>

namespace dwell {

/// Stands for a path that the runtime did not keep. NoIndex stands for the time
/// outside all phases.
inline constexpr uint32_t UnknownPath = NoIndex - 1;

struct PhasePath {
  uint32_t Parent = NoIndex;
  std::string Name;
  /// It is 1 for a path without a parent.
  unsigned Depth = 1;
};

class PhasePaths {
public:
  uint32_t add(uint32_t Parent, const std::string &Name) {
    const auto [It, IsNew] = Indexes.try_emplace({Parent, Name}, Paths.size());
    if (IsNew)
      Paths.push_back({Parent, Name, depthOf(Parent) + 1});
    return It->second;
  }

  unsigned depthOf(uint32_t Index) const {
    return Index == NoIndex ? 0 : Paths[Index].Depth;
  }

  /// Parents come first.
  const std::vector<PhasePath> &all() const { return Paths; }

private:
  std::vector<PhasePath> Paths;
  std::map<std::pair<uint32_t, std::string>, uint32_t> Indexes;
};

} // namespace dwell

#endif
