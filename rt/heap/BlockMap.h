// A map from the address of a block to a value, for any number of threads.
//
// Each *span* of 128 addresses has one word. A word is empty, or holds one
// entry, or points to a node whose four words divide its addresses. An entry
// moves down only when another needs its word, and nodes stay. So each step is
// one compare-and-swap, nobody waits, and blocks that lie together have entries
// that lie together.
//
// Most of the cost is in the loads that lead to an entry. glibc's blocks are at
// least 32 bytes apart, so with this span they need no more than one node.

#ifndef DWELL_RT_HEAP_BLOCKMAP_H
#define DWELL_RT_HEAP_BLOCKMAP_H

#include "rt/heap/LazyMemory.h"

namespace dwell::heap {

/// Zeroed memory is an empty map. Only the low 48 bits of an address count.
class BlockMap {
public:
  /// A value has this many bits, and is not 0.
  static constexpr unsigned ValueBits = 56;
  static constexpr uint64_t NoMemory = UINT64_MAX;

  struct alignas(32) Node {
    Atomic<uint64_t> Words[4];
  };

  /// Returns the value that \p Address had before, 0 if it had none, or
  /// NoMemory.
  uint64_t put(uintptr_t Address, uint64_t Value, Supply<Node> &Nodes) {
    Atomic<uint64_t> *Spans = Regions[regionOf(Address)].reach();
    if (DWELL_UNLIKELY(!Spans))
      return NoMemory;
    for (Descent Way(Spans, Address);;) {
      const uint64_t Seen = Way.findEntry();
      if (DWELL_LIKELY(!Seen) || holds(Seen, Address)) {
        if (Way.At->replace(Seen, Value << ValueShift | offsetOf(Address) << 1))
          return Seen >> ValueShift;
      } else if (!split(Way, Seen, Nodes)) {
        return NoMemory;
      }
    }
  }

  /// Removes the value of \p Address and returns it, or 0 if it has none.
  uint64_t take(uintptr_t Address) {
    Atomic<uint64_t> *Spans = Regions[regionOf(Address)].find();
    if (DWELL_UNLIKELY(!Spans))
      return 0;
    for (Descent Way(Spans, Address);;) {
      const uint64_t Seen = Way.findEntry();
      if (DWELL_UNLIKELY(!Seen || !holds(Seen, Address)))
        return 0;
      if (DWELL_LIKELY(Way.At->replace(Seen, 0)))
        return Seen >> ValueShift;
    }
  }

private:
  static constexpr unsigned SpanBits = 7, RegionBits = 30, AddressBits = 48;
  static constexpr size_t SpansInRegion = size_t{1} << (RegionBits - SpanBits);
  static constexpr size_t NumRegions = size_t{1} << (AddressBits - RegionBits);
  /// An entry is its value, its offset in the span, and a 0 for this bit.
  static constexpr uint64_t IsNode = 1;
  static constexpr unsigned ValueShift = SpanBits + 1;
  static_assert(ValueShift + ValueBits == 64);

  static size_t regionOf(uintptr_t Address) {
    return (Address >> RegionBits) % NumRegions;
  }
  static size_t spanOf(uintptr_t Address) {
    return (Address >> SpanBits) % SpansInRegion;
  }
  static uint64_t offsetOf(uintptr_t Address) {
    return Address % (1U << SpanBits);
  }
  static bool holds(uint64_t Entry, uintptr_t Address) {
    return offsetOf(Entry >> 1) == offsetOf(Address);
  }

  /// The way from the word of a span down to that of an address.
  struct Descent {
    Descent(Atomic<uint64_t> *Spans, uintptr_t Address)
        : At(Spans + spanOf(Address)), Path(pathOf(Address)) {}

    /// The offset at the top of a word. Each level takes two bits from there.
    static uint64_t pathOf(uintptr_t Address) {
      return Address << (64 - SpanBits);
    }

    static Atomic<uint64_t> &below(uint64_t Link, uint64_t Path) {
      return reinterpret_cast<Node *>(Link - IsNode)->Words[Path >> 62];
    }

    /// Goes down to a word that is no link, and returns it.
    uint64_t findEntry() {
      for (;; ++Depth) {
        const uint64_t Seen = At->load();
        if (!(Seen & IsNode))
          return Seen;
        At = &below(Seen, Path);
        Path <<= 2;
      }
    }

    Atomic<uint64_t> *At;
    uint64_t Path;
    unsigned Depth = 0;
  };

  /// Moves \p Entry into a new node, unless another thread changes its word
  /// first. That node is then lost, which is too rare to matter.
  [[gnu::noinline]] static bool split(Descent Way, uint64_t Entry,
                                      Supply<Node> &Nodes) {
    Node *Fresh = Nodes.take();
    if (!Fresh)
      return false;
    const uint64_t Link = reinterpret_cast<uintptr_t>(Fresh) + IsNode;
    Descent::below(Link, Descent::pathOf(Entry >> 1) << 2 * Way.Depth)
        .store(Entry);
    Way.At->replace(Entry, Link);
    return true;
  }

  LazyArray<Atomic<uint64_t>, SpansInRegion> Regions[NumRegions];
};

} // namespace dwell::heap

#endif
