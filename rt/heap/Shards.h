// Finds the moments at which the heap is at its largest.
//
// Threads would contend for one count of live bytes. So each has a *shard* with
// its own, and adds all of them up only when its own passes a trigger. With one
// thread the trigger is the last peak, so none is missed. With more, a shard's
// trigger is at most Margin above its count, so no peak is missed by more than
// that for each shard.

#ifndef DWELL_RT_HEAP_SHARDS_H
#define DWELL_RT_HEAP_SHARDS_H

#include "rt/abi/HeapRecorder.h"
#include "rt/heap/BlockMap.h"

namespace dwell::heap {

struct alignas(128) Shard {
  /// What its threads allocated less what they freed, modulo 2^64.
  Counter Net;
  Atomic<int64_t> Trigger;
  /// For what they allocate with no profiled function on the stack.
  abi::AccountId Outside;
  Supply<BlockMap::Node> Nodes;

  int64_t net() const { return static_cast<int64_t>(Net.load()); }
};

/// Zeroed memory is an empty heap.
class Shards {
public:
  /// Further threads share shards.
  static constexpr unsigned Count = 64;
  static constexpr int64_t Margin = 256 << 10;

  /// Returns the shard for a new thread.
  Shard &join();

  /// Returns whether the heap is now at a new peak.
  bool grow(Shard &Own, uint64_t Bytes) {
    add(Own, Bytes);
    return DWELL_UNLIKELY(Own.net() > Own.Trigger.load()) && passTrigger(Own);
  }

  void shrink(Shard &Own, uint64_t Bytes) {
    add(Own, -Bytes);
    if (NumThreads.load() > 1 && Own.Trigger.load() > Own.net() + Margin)
      Own.Trigger.store(Own.net() + Margin);
  }

  /// Returns whether the heap is now at a new peak.
  bool lookForPeak();
  uint64_t peak() const { return Peak.load(); }
  void restart(bool ForgetsThreads);

  Shard *begin() { return All; }
  Shard *end() { return All + min<uint64_t>(NumThreads.load(), Count); }

private:
  void add(Shard &Own, uint64_t Bytes) {
    if (DWELL_LIKELY(NumThreads.load() <= Count))
      Own.Net.add(Bytes);
    else
      Own.Net.fetchAdd(Bytes);
  }

  bool passTrigger(Shard &Own);

  Atomic<uint64_t> NumThreads;
  alignas(128) Atomic<int64_t> Peak;
  Shard All[Count];
};

} // namespace dwell::heap

#endif
