// Writes the records of single calls: spreads, slow and typical calls, and the
// timeline. It needs the ProfileLock.

#ifndef DWELL_RT_DUMP_LATENCYWRITER_H
#define DWELL_RT_DUMP_LATENCYWRITER_H

#include "rt/collect/Measured.h"
#include "rt/dump/DumpStream.h"

namespace dwell {

class LatencyWriter {
public:
  /// It notes the time of day, from which it reckons that of each call.
  explicit LatencyWriter(DumpStream &Dump);

  /// \p Rows has just listed the thread's rows. \p Live is null for a sum of
  /// ended threads.
  void writeThread(Figures &Measured, Thread *Live, const RowReader &Rows,
                   const Moment &Now);
  void writeTimeline();

private:
  uint64_t timeOfDayAt(uint64_t Cycles) const;
  JsonLines &beginCall(Text Kind, const Site &What, uint64_t Ns, Story &Whole,
                       const RowReader &Rows);
  void writeSlowCall(const EndedCall &Own, bool IsOpen, Story &Whole,
                     const RowReader &Rows);
  void writeEvent(format::EventKind Kind, const Event &Own,
                  const uint32_t *Stack, bool IsOpen);

  DumpStream &Dump;
  /// One moment by both clocks, and their ratio. The ratio is fixed for the
  /// dump, so that calls which nest by the precise clock nest in it too.
  uint64_t BaseCycles = 0, BaseNs = 0;
  /// In units of 2^-32 ns.
  uint64_t NsPerCycle;
};

} // namespace dwell

#endif
