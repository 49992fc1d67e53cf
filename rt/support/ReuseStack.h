#ifndef DWELL_RT_SUPPORT_REUSESTACK_H
#define DWELL_RT_SUPPORT_REUSESTACK_H

#include "rt/support/Atomic.h"
#include "rt/support/Memory.h"

namespace dwell {

/// Objects from allocateUnshared that any thread or signal handler may give
/// back and take again. Zeroed memory is an empty stack.
template <class T, T *T::*Next> class ReuseStack {
public:
  bool isEmpty() const { return !objectIn(Top.load()); }

  void giveBack(T &Unused) {
    uint64_t Seen;
    do {
      Seen = Top.load();
      __atomic_store_n(&(Unused.*Next), objectIn(Seen), __ATOMIC_RELAXED);
    } while (!Top.replace(Seen, following(Seen, &Unused)));
  }

  /// Returns null if there is none. It may read the link of an object that
  /// another thread has just taken, and then tries again.
  [[gnu::no_sanitize_thread]] T *take() {
    for (;;) {
      const uint64_t Seen = Top.load();
      T *First = objectIn(Seen);
      if (!First || Top.replace(Seen, following(Seen, First->*Next)))
        return First;
    }
  }

  /// An address has 48 bits, and an object starts a cache line. So a word has
  /// room for one and for the low bits of a count.
  static uint64_t pack(const T *Object, uint64_t Count) {
    return Count << LineBits |
           reinterpret_cast<uintptr_t>(Object) / CacheLineBytes;
  }
  static T *objectIn(uint64_t Word) {
    return reinterpret_cast<T *>(Word % (uint64_t{1} << LineBits) *
                                 CacheLineBytes);
  }

private:
  static constexpr unsigned LineBits = 42;

  /// Top counts its changes, so that an object which was taken and given back
  /// meanwhile does not pass for an unchanged stack.
  static uint64_t following(uint64_t Word, T *First) {
    return pack(First, (Word >> LineBits) + 1);
  }

  Atomic<uint64_t> Top;
};

} // namespace dwell

#endif
