// Writes the profile as docs/dump-format.md describes. It needs no memory of
// its own, so it works when the program has used up all there is.

#ifndef DWELL_RT_DUMP_DUMPWRITER_H
#define DWELL_RT_DUMP_DUMPWRITER_H

#include <stdint.h>

namespace dwell {

struct DumpReason {
  enum Kind : uint8_t { Exit, Exec, Signal, Requested, Checkpoint } State;
  int SignalNumber = 0;
  /// A spare dump is written only in case no later one is, so a pipe or device
  /// does not get it.
  bool IsSpare = false;
};

/// Needs the ProfileLock. Returns 0 or an errno value.
int writeDump(int File, DumpReason Why);

/// How much writeDump has written so far.
uint64_t bytesOfAllDumps();

} // namespace dwell

#endif
