// Finds a function in a module's unwind tables: the sorted index .eh_frame_hdr,
// and the records of .eh_frame. The Linux Standard Base gives their layout.
// Nothing in them is trusted.

#ifndef DWELL_RT_UNWIND_TABLES_H
#define DWELL_RT_UNWIND_TABLES_H

#include "rt/unwind/Reader.h"

namespace dwell {

struct UnwindTables {
  Reader Memory;
  /// The address of .eh_frame_hdr, or 0 if the module has none.
  uintptr_t Index;
};

/// What a function's record (its FDE) says, with the part that it shares with
/// others (its CIE). All addresses are those in memory.
struct FunctionRecord {
  AddressRange Code;
  /// The instructions that give its rules. The shared ones run first.
  AddressRange SharedProgram, OwnProgram;
  /// The units of their distances in the code and on the stack.
  uint64_t CodeUnit, StackUnit;
  /// The register whose rule gives the return address.
  uint64_t ReturnColumn;
  uint8_t AddressEncoding;
  /// Whether it is the code to which a signal handler returns.
  bool EndsSignal;
};

/// Returns false if no usable record covers \p Address.
bool findFunction(const UnwindTables &Tables, uintptr_t Address,
                  FunctionRecord &Found);

} // namespace dwell

#endif
