// Writes a thread's work, and the frames that it names.

#ifndef DWELL_RT_DUMP_WORKWRITER_H
#define DWELL_RT_DUMP_WORKWRITER_H

#include "rt/collect/Measured.h"
#include "rt/dump/DumpStream.h"

namespace dwell {

/// Adds the field work_model to the open record.
void addWorkModel(JsonLines &Out);

/// It reads each counter once, so that a running thread's rows and lines agree.
class WorkWriter {
public:
  /// It reads nothing unless the dump \p HasWork.
  WorkWriter(const RowReader &Rows, bool HasWork);

  uint64_t workOf(const Row &Each) { return Newest ? ByRow[Each.Index] : 0; }

  /// It must follow the thread's rows.
  void writeLines(DumpStream &Dump);

private:
  /// Returns Values, filled with the counters that were read for \p Each.
  uint64_t *valuesOf(const Tally &Each);
  void writeLines(DumpStream &Dump, const Tally &Each, int32_t RowIndex);

  const RowReader &Rows;
  /// Null if there is nothing to write.
  const Tally *Newest;
  Scratch<uint64_t> Counters, ByRow, Values;
  /// It is all zeroes between two tallies.
  Scratch<LineWork> Lines;
};

} // namespace dwell

#endif
