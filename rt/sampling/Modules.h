// Finds the program or library that an address belongs to.

#ifndef DWELL_RT_SAMPLING_MODULES_H
#define DWELL_RT_SAMPLING_MODULES_H

#include "rt/tree/SampleTable.h"
#include "rt/unwind/Tables.h"

namespace dwell {

/// Notes where the program itself is. It must come before the other two.
void noteProgramModule();

/// A module as it lies in memory.
struct LoadedModule {
  /// How long it is sure to stay there.
  enum Stays : uint8_t {
    /// Another thread may unload it at any moment, so only the kernel reads it.
    Unsure,
    /// The calling thread was running its code when the unwind began.
    ThisUnwind,
    Always
  };

  /// It is GeneratedCode for an address in no module, and all else is then 0.
  Module *Identity;
  /// From the start of its first executable segment to the end of its last.
  AddressRange Code;
  /// What is added to an address in the file to get the address in memory.
  uintptr_t Bias;
  UnwindTables Tables;
  Stays Stay;
};

/// Room for locate, which may be called on a small stack.
struct LocatingSpace {
  alignas(8) char FirstPage[SmallestPage];
  char File[SmallestPage];
};

/// Returns false if it cannot tell what holds \p Address. \p IsRunning says
/// that the calling thread is running the code there. It takes no lock, and
/// never faults.
bool locate(uintptr_t Address, bool IsRunning, Copier &Copies,
            LocatingSpace &Space, LoadedModule &Found);

/// Returns the module that holds \p Data, or null. It takes the loader's lock,
/// so it is for constructors.
Instruction placeOfData(const void *Data);

} // namespace dwell

#endif
