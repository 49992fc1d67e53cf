// What stands around the call that each kind of allocation function passes on.

#ifndef DWELL_RT_HEAP_FORWARDING_H
#define DWELL_RT_HEAP_FORWARDING_H

#include "rt/heap/Recorder.h"

/// These call \p Each with the symbol of every operator new, or operator
/// delete. None takes more than three words, the first of which is the size or
/// the block.
// clang-format off
#define DWELL_EACH_NEW(Each)                                                   \
  Each(_Znwm) Each(_Znam) Each(_ZnwmRKSt9nothrow_t) Each(_ZnamRKSt9nothrow_t)  \
  Each(_ZnwmSt11align_val_t) Each(_ZnamSt11align_val_t)                        \
  Each(_ZnwmSt11align_val_tRKSt9nothrow_t)                                     \
  Each(_ZnamSt11align_val_tRKSt9nothrow_t)
#define DWELL_EACH_DELETE(Each)                                                \
  Each(_ZdlPv) Each(_ZdaPv) Each(_ZdlPvm) Each(_ZdaPvm)                        \
  Each(_ZdlPvRKSt9nothrow_t) Each(_ZdaPvRKSt9nothrow_t)                        \
  Each(_ZdlPvSt11align_val_t) Each(_ZdaPvSt11align_val_t)                      \
  Each(_ZdlPvmSt11align_val_t) Each(_ZdaPvmSt11align_val_t)                    \
  Each(_ZdlPvSt11align_val_tRKSt9nothrow_t)                                    \
  Each(_ZdaPvSt11align_val_tRKSt9nothrow_t)
// clang-format on

namespace dwell::heap {

using AnyNew = void *(size_t, size_t, size_t);
using AnyDelete = void(void *, size_t, size_t);

/// The call that returned \p Block may have got it from another allocation
/// function, and may have asked that for more.
inline void recordOnce(const void *Block, size_t Bytes) {
  const auto Address = reinterpret_cast<uintptr_t>(Block);
  if (!Local.Newest ||
      (Address != Local.Newest && Address - Local.Newest >= Local.NewestBytes))
    recordAllocation(Block, Bytes);
  else if (Address == Local.Newest && Bytes < Local.NewestBytes)
    shrinkNewest(Bytes);
}

/// \p Next may throw, so nothing is left to undo while it runs.
template <class Function, class... Types>
void *allocate(size_t Bytes, Function *Next, Types... Arguments) {
  Local.Newest = 0;
  void *Block = Next(Arguments...);
  recordOnce(Block, Bytes);
  return Block;
}

/// For posix_memalign.
inline int allocateInto(int (*Next)(void **, size_t, size_t), void **Block,
                        size_t Alignment, size_t Bytes) {
  Local.Newest = 0;
  const int Error = Next(Block, Alignment, Bytes);
  if (!Error)
    recordOnce(*Block, Bytes);
  return Error;
}

inline void *reallocate(void *(*Next)(void *, size_t), void *Old,
                        size_t Bytes) {
  const BlockFacts Before = takeBlock(Old);
  Local.Newest = 0;
  void *Block = Next(Old, Bytes);
  // With no bytes, null means that the block was freed.
  if (Block || !Bytes)
    countAsFreed(Before);
  else
    putBlockBack(Old, Before);
  recordOnce(Block, Bytes);
  return Block;
}

template <class Function, class... Types>
void deallocate(Function *Next, void *Block, Types... Others) {
  if (Block != Local.Deleting)
    recordFree(Block);
  Next(Block, Others...);
}

/// An operator delete mostly calls another, and then free.
inline void deleteBlock(AnyDelete *Next, void *Block, size_t B, size_t C) {
  if (Block == Local.Deleting)
    return Next(Block, B, C);
  recordFree(Block);
  Local.Deleting = Block;
  Next(Block, B, C);
  Local.Deleting = nullptr;
}

} // namespace dwell::heap

#endif
