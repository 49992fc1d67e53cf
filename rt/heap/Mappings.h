// Notices when much of the process's memory came from the program's own calls
// of mmap. The heap's figures do not hold that.

#ifndef DWELL_RT_HEAP_MAPPINGS_H
#define DWELL_RT_HEAP_MAPPINGS_H

#include <stddef.h>
#include <stdint.h>

namespace dwell::heap {

/// These two take the result of the call, and return it.
void *noteMap(void *Start, size_t Bytes, int Flags);
void *noteRemap(void *Start, size_t OldBytes, size_t Bytes);
void noteUnmap(size_t Bytes);
void forgetMappings();

/// Returns a sentence that lasts until the next call, or null if the mappings
/// do not matter. A runtime must have attached.
const char *describeMappings(uint64_t HeapPeak);

} // namespace dwell::heap

#endif
