#include "rt/sampling/MetModules.h"

#include "rt/sampling/CodeOwners.h"

namespace dwell {

MetModule &MetModules::leastRecent() {
  MetModule *Oldest = Known;
  for (MetModule &Each : Known)
    if (Each.Unwind < Oldest->Unwind)
      Oldest = &Each;
  return *Oldest;
}

const MetModule *MetModules::find(uintptr_t Address, bool IsRunning,
                                  Copier &Copies, LocatingSpace &Space) {
  MetModule *Found = Known;
  while (Found < Known + Size && !Found->Code.holds(Address))
    ++Found;
  const bool IsKnown = Found < Known + Size;
  if (IsKnown && Found->Unwind == Unwind)
    return Found;
  if (!IsKnown)
    Found = Size < Capacity ? &Known[Size++] : &leastRecent();
  if ((!IsKnown || Found->Stay != LoadedModule::Always) &&
      !locate(Address, IsRunning, Copies, Space, *Found)) {
    Found->Code = {};
    return nullptr;
  }
  Found->OwnersVersion = updateOwners(*Found);
  // An entry for generated code is of no use later.
  Found->Unwind = Found->Code.Bytes ? Unwind : 0;
  return Found;
}

} // namespace dwell
