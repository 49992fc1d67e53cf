// What stands around the call that each kind of allocation function passes on.

#ifndef DWELL_RT_HEAP_FORWARDING_H
#define DWELL_RT_HEAP_FORWARDING_H

#include "rt/heap/Recorder.h"

// A definition in the program takes the place of one that is marked so. GNU ld
// wraps the calls of libraries too, and refuses them a hidden symbol.
#define DWELL_REPLACEABLE [[gnu::weak, gnu::visibility("default")]]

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

/// It saturates, so that a request that must fail is never taken for 0 bytes.
inline size_t productOf(size_t Count, size_t Each) {
  size_t Bytes;
  return __builtin_mul_overflow(Count, Each, &Bytes) ? SIZE_MAX : Bytes;
}

/// The call that returned \p Block may have got it from another allocation
/// function, and may have asked that for more.
inline void recordOnce(const void *Block, size_t Bytes) {
  const auto Address = reinterpret_cast<uintptr_t>(Block);
  if (Local.Newest <= ThreadState::Awaited ||
      (Address != Local.Newest && Address - Local.Newest >= Local.NewestBytes))
    recordAllocation(Block, Bytes);
  else if (Address == Local.Newest && Bytes < Local.NewestBytes)
    shrinkNewest(Bytes);
}

// In all of these, \p Next makes the call that is passed on.

/// \p Next may throw, so nothing is left to undo while it runs.
template <class Function> void *allocate(size_t Bytes, Function Next) {
  Local.Newest = ThreadState::Awaited;
  void *Block = Next();
  recordOnce(Block, Bytes);
  return Block;
}

/// For posix_memalign.
template <class Function>
int allocateInto(void **Block, size_t Bytes, Function Next) {
  Local.Newest = ThreadState::Awaited;
  const int Error = Next();
  recordOnce(Error ? nullptr : *Block, Bytes);
  return Error;
}

/// For a function that returns a new string.
template <class Character, class Function> void *allocateText(Function Next) {
  Local.Newest = ThreadState::Awaited;
  void *Block = Next();
  size_t Length = 0;
  while (Block && static_cast<const Character *>(Block)[Length])
    ++Length;
  recordOnce(Block, (Length + 1) * sizeof(Character));
  return Block;
}

template <class Function>
void *reallocate(void *Old, size_t Bytes, Function Next) {
  const BlockFacts Before = takeBlock(Old);
  Local.Newest = ThreadState::Awaited;
  void *Block = Next();
  // With no bytes, null means that the block was freed.
  if (Block || !Bytes)
    countAsFreed(Before);
  else
    putBlockBack(Old, Before);
  recordOnce(Block, Bytes);
  return Block;
}

template <class Function> void deallocate(void *Block, Function Next) {
  if (Block != Local.Deleting)
    recordFree(Block);
  Next();
}

/// An operator delete mostly calls another, and then free.
template <class Function> void deleteBlock(void *Block, Function Next) {
  if (Block == Local.Deleting)
    return void(Next());
  recordFree(Block);
  Local.Deleting = Block;
  Next();
  Local.Deleting = nullptr;
}

} // namespace dwell::heap

#endif
