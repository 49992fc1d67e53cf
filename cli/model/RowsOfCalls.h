// Finds the rows in which single calls had time.
//
// A coroutine's call is kept by the thread that ended it. So it may name rows
// that have no figures there: those that other threads ran, and its awaits.

#ifndef DWELL_CLI_MODEL_ROWSOFCALLS_H
#define DWELL_CLI_MODEL_ROWSOFCALLS_H

#include "cli/model/CallLog.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"

namespace dwell {

/// Sets the bit in \p Rows of each row that a slow or typical call names.
inline void markRowsOf(const CallHistory &History, llvm::BitVector &Rows) {
  const auto Mark = [&](const RowTimes &Times) {
    for (const uint32_t Index : llvm::make_first_range(Times.Parts))
      Rows.set(Index);
  };
  llvm::for_each(History.Slow, Mark);
  llvm::for_each(llvm::make_second_range(History.Typical), Mark);
}

inline llvm::BitVector rowsOfCalls(const CallLog &Calls, size_t NumRows) {
  llvm::BitVector Rows(NumRows);
  for (const CallHistory &Each : llvm::make_second_range(Calls.Histories))
    markRowsOf(Each, Rows);
  return Rows;
}

} // namespace dwell

#endif
