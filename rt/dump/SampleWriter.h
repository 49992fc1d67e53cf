// Writes a thread's samples and call samples, and the stacks that they name.

#ifndef DWELL_RT_DUMP_SAMPLEWRITER_H
#define DWELL_RT_DUMP_SAMPLEWRITER_H

#include "rt/collect/Measured.h"
#include "rt/dump/DumpStream.h"

namespace dwell {

/// It must follow the thread's rows. \p OutsideRow is the number of the row for
/// what ran outside profiled functions, or -1 if there is none.
void writeSamples(DumpStream &Dump, const RowReader &Rows, int32_t OutsideRow,
                  bool HasPhases);

} // namespace dwell

#endif
