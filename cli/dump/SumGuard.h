// Adds up each figure over all that is read. If these sums do not overflow, no
// partial sum that is made later can.

#ifndef DWELL_CLI_DUMP_SUMGUARD_H
#define DWELL_CLI_DUMP_SUMGUARD_H

#include "cli/dump/Fields.h"

#include "llvm/ADT/StringMap.h"

namespace dwell {

class SumGuard {
public:
  void add(uint64_t &Total, uint64_t Value) {
    if (Value > limits::Sum - Total)
      HasOverflowed = true;
    else
      Total += Value;
  }

  uint64_t &totalOf(llvm::StringRef Figure) { return Totals[Figure]; }

  /// Reads a field that will be added to others of its kind and name.
  uint64_t summand(Fields &Record, llvm::StringRef Kind, llvm::StringRef Name) {
    const uint64_t Value = Record.count(Name);
    add(totalOf((Kind + Name).str()), Value);
    return Value;
  }

  bool hasOverflowed() const { return HasOverflowed; }

private:
  llvm::StringMap<uint64_t> Totals;
  bool HasOverflowed = false;
};

} // namespace dwell

#endif
