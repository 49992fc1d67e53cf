// Atomics without the C++ library. Zeroed memory is a valid value of each.

#ifndef DWELL_RT_SUPPORT_ATOMIC_H
#define DWELL_RT_SUPPORT_ATOMIC_H

#include <stdint.h>

#define DWELL_LIKELY(Condition) __builtin_expect(!!(Condition), 1)
#define DWELL_UNLIKELY(Condition) __builtin_expect(!!(Condition), 0)

namespace dwell {

/// A store has release order. Every other operation is sequentially consistent.
template <class T> struct Atomic {
  T Value;

  T load() const { return __atomic_load_n(&Value, __ATOMIC_SEQ_CST); }
  void store(T New) { __atomic_store_n(&Value, New, __ATOMIC_RELEASE); }
  T exchange(T New) {
    return __atomic_exchange_n(&Value, New, __ATOMIC_SEQ_CST);
  }
  T fetchAdd(T Amount) {
    return __atomic_fetch_add(&Value, Amount, __ATOMIC_SEQ_CST);
  }
  bool replace(T Expected, T New) {
    return __atomic_compare_exchange_n(&Value, &Expected, New, false,
                                       __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
  }

  /// Like replace, but atomic against this thread's signal handlers only.
  bool replaceLocally(T Expected, T New) {
#ifdef __x86_64__
    bool Replaced;
    asm volatile("cmpxchg %3, %1"
                 : "=@ccz"(Replaced), "+m"(Value), "+a"(Expected)
                 : "r"(New));
    return Replaced;
#else
    return replace(Expected, New);
#endif
  }
};

/// Adds to a counter that one thread writes and any may read. No signal handler
/// can come between its load and its store.
inline void addLocally(uint64_t &Total, uint64_t Amount) {
#if defined(__x86_64__) && !defined(__SANITIZE_THREAD__)
  asm volatile("addq %1, %0" : "+m"(Total) : "er"(Amount));
#else
  __atomic_fetch_add(&Total, Amount, __ATOMIC_RELAXED);
#endif
}

/// A count with one writing thread.
struct Counter : Atomic<uint64_t> {
  void add(uint64_t Amount) { addLocally(Value, Amount); }
};

/// Copies an object of whole words that another thread may be changing. Each
/// word is one that was stored, and the caller checks that they belong
/// together.
template <class T>
[[gnu::no_sanitize_thread]] void copyWords(T &To, const T &From) {
  static_assert(sizeof(T) % sizeof(uint64_t) == 0);
  for (unsigned I = 0; I < sizeof(T) / sizeof(uint64_t); ++I)
    reinterpret_cast<volatile uint64_t *>(&To)[I] =
        reinterpret_cast<const volatile uint64_t *>(&From)[I];
}

/// These two keep plain stores, or plain loads, on their side of an atomic one.
inline void orderStores() {
#ifndef __SANITIZE_THREAD__
  __atomic_thread_fence(__ATOMIC_RELEASE);
#endif
}
inline void orderLoads() {
#ifndef __SANITIZE_THREAD__
  __atomic_thread_fence(__ATOMIC_ACQUIRE);
#endif
}

/// Puts \p Node at the head of a list that any thread may push to.
template <class T> void push(Atomic<T *> &Head, T &Node, T *T::*Next) {
  do
    Node.*Next = Head.load();
  while (!Head.replace(Node.*Next, &Node));
}

template <class T> constexpr T min(T A, T B) { return A < B ? A : B; }
template <class T> constexpr T max(T A, T B) { return A < B ? B : A; }

template <class T> constexpr T clamp(T Value, T Least, T Most) {
  return min(max(Value, Least), Most);
}

/// The time from \p Start to \p End, or none if the clock stepped back.
constexpr uint64_t since(uint64_t Start, uint64_t End) {
  return End > Start ? End - Start : 0;
}

} // namespace dwell

#endif
