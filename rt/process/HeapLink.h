// Joins the runtime to the heap recorder, if the process has one.

#ifndef DWELL_RT_PROCESS_HEAPLINK_H
#define DWELL_RT_PROCESS_HEAPLINK_H

namespace dwell {

/// Sets TheHeapRecorder. It is the last step of the runtime's start.
void attachHeapRecorder();

} // namespace dwell

#endif
