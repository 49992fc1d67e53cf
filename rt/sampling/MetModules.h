// The modules that recent unwinds have met, so that an unwind identifies
// each at most once.

#ifndef DWELL_RT_SAMPLING_METMODULES_H
#define DWELL_RT_SAMPLING_METMODULES_H

#include "rt/sampling/Modules.h"

namespace dwell {

struct MetModule : LoadedModule {
  /// The result of updateOwners.
  uint32_t OwnersVersion;
  /// The last unwind that met it.
  uint64_t Unwind;
};

/// Zeroed memory has met none.
class MetModules {
public:
  /// Begins an unwind. Libraries may have come and gone since the last.
  void restart() { ++Unwind; }

  /// The arguments are those of locate. The result is valid until the next
  /// call, and is null if locate fails.
  const MetModule *find(uintptr_t Address, bool IsRunning, Copier &Copies,
                        LocatingSpace &Space);

private:
  static constexpr unsigned Capacity = 16;

  MetModule &leastRecent();

  uint64_t Unwind;
  unsigned Size;
  MetModule Known[Capacity];
};

} // namespace dwell

#endif
