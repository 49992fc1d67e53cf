// The finished times of one thread, or of a sum of ended ones. Its rows, what
// ran outside them and the runtime's own time add up to the kernel's CPU time.
// Dumps and snapshots take their times from here alone. Everything here needs
// the ProfileLock.

#ifndef DWELL_RT_COLLECT_TIMEACCOUNT_H
#define DWELL_RT_COLLECT_TIMEACCOUNT_H

#include "rt/collect/Measured.h"

namespace dwell {

/// A row as a dump has it.
struct RowColumns {
  uint64_t Values[format::NumRowColumns];

  uint64_t &operator[](unsigned Column) { return Values[Column]; }
  uint64_t operator[](unsigned Column) const { return Values[Column]; }
};

/// All of the unclocked time of the thread that \p Rows reads, as if none of
/// its wait were for a core.
Estimate unclockedTimeOf(const RowReader &Rows, uint64_t Now);

/// Divides that time, and the time without a core, among the rows. \p Used is
/// what the kernel says of the thread.
void divideTimes(const RowReader &Rows, const Usage &Used, uint64_t Now);

class TimeAccount {
public:
  /// It calls divideTimes, and so must come before \p Rows lists them.
  TimeAccount(const RowReader &Rows, const Usage &Used, uint64_t Now);

  /// The parent, the site, work and the heap's columns are left as zeroes.
  RowColumns columnsOf(const Row &Each, const Counts &Seen) const;
  /// What ran with no profiled function on the stack. Its waits are not kept.
  const RowColumns &outside() const { return Outside; }
  /// The runtime's CPU time, apart from the probe cost in rows.
  uint64_t overheadNs() const { return OverheadNs; }

private:
  RowColumns unfitted(const Row &Each, const Counts &Seen) const;

  uint64_t Now, KernelNs;
  /// The CPU time of the rows and of the runtime, before it is fitted.
  uint64_t ClaimedNs = 0;
  uint64_t OverheadNs;
  RowColumns Outside = {};
};

} // namespace dwell

#endif
