// Joins the runtime to the heap recorder, if the process has one.

#ifndef DWELL_RT_PROCESS_HEAPLINK_H
#define DWELL_RT_PROCESS_HEAPLINK_H

namespace dwell {

struct LoadedObject;

/// Sets TheHeapRecorder. It is the last step of the runtime's start.
void attachHeapRecorder();

/// Makes the calls of \p Object reach the recorder even where the loader has
/// bound them past it. It comes after the object's relocation and before its
/// constructors.
void joinToHeapRecorder(const LoadedObject &Object);

} // namespace dwell

#endif
