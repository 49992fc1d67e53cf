// Records each block in the account of the context that allocated it.

#ifndef DWELL_RT_HEAP_RECORDER_H
#define DWELL_RT_HEAP_RECORDER_H

#include <stddef.h>

#include "rt/abi/HeapRecorder.h"
#include "rt/support/Atomic.h"

namespace dwell::heap {

struct Shard;

struct ThreadState {
  Shard *Own;
  /// The block that was last recorded, and its size. One allocation function
  /// often calls another, as operator new calls malloc.
  uintptr_t Newest;
  size_t NewestBytes;
  /// Newest has this value while an allocator looks for a block.
  static constexpr uintptr_t Awaited = 1;
  /// The block that an operator delete has recorded and is passing on.
  const void *Deleting;
  /// Set while the recorder itself makes libc allocate.
  bool IsInside;
};

extern __thread ThreadState Local
    __attribute__((tls_model("initial-exec"), visibility("hidden")));

/// Null until a runtime has attached.
inline Atomic<const abi::HeapServices *> Services;

/// What is known of a live block. Its account is 0 if it was not recorded.
struct BlockFacts {
  abi::AccountId Account;
  uint64_t Bytes;
};

/// For a block that an allocator has just returned, or null.
void recordAllocation(const void *Block, size_t Bytes);
/// Corrects the size of the Newest block to a smaller one.
void shrinkNewest(size_t Bytes);
/// It comes before the allocator gets the block back, and may reuse it.
void recordFree(const void *Block);

// These are the steps of recordFree, for a call that may leave the block.

BlockFacts takeBlock(const void *Block);
void putBlockBack(const void *Block, BlockFacts Facts);
void countAsFreed(BlockFacts Facts);

} // namespace dwell::heap

#endif
