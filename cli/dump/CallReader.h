// Reads the records that describe single calls: phase paths, the spreads of
// timed functions, and slow and typical calls.

#ifndef DWELL_CLI_DUMP_CALLREADER_H
#define DWELL_CLI_DUMP_CALLREADER_H

#include "cli/dump/SumGuard.h"
#include "cli/model/Track.h"

namespace dwell {

/// Reads the fields that `phase` and `timed` records share.
llvm::Error readSpread(Fields &Record, llvm::StringRef Kind, SumGuard &Sums,
                       Spread &Into);

/// Adds a `phase_path` record to \p Into, and its index there to \p Paths.
llvm::Error readPhasePath(Fields &Record, std::vector<uint32_t> &Paths,
                          PhasePaths &Into);

/// Reads one record of the current thread.
struct CallReader {
  llvm::Error readTimed(Fields &Record) const;
  /// \p Known holds what the thread's and the process's records say of it.
  llvm::Expected<CallHistory &> readSlowCall(Fields &Record,
                                             const Occasion &Known) const;
  llvm::Error readTypicalCall(Fields &Record) const;

  llvm::Expected<CallHistory &> historyOf(Fields &Record) const;
  llvm::Error readParts(Fields &Record, RowTimes &Times) const;

  /// These map the dump's numbers to indexes in the recording and the track.
  llvm::ArrayRef<uint32_t> Sites, Paths, Rows;
  SumGuard &Sums;
  CallLog &Into;
};

} // namespace dwell

#endif
