// Writes the records that describe single calls.

#ifndef DWELL_CLI_DUMP_CALLWRITER_H
#define DWELL_CLI_DUMP_CALLWRITER_H

#include "cli/dump/RecordWriter.h"
#include "cli/model/CallLog.h"

namespace dwell {

llvm::json::Array histogramOf(const Spread &Durations);

/// Writes the spreads and the slow and typical calls of one thread. \p Rows
/// gives the number under which each of its rows was written.
void writeCalls(RecordWriter &Out, const CallLog &Log,
                const WrittenNumbers &Numbers, llvm::ArrayRef<int64_t> Rows);

} // namespace dwell

#endif
