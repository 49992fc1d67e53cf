#include "bench/CallShapes.h"

#include <coroutine>
#include <utility>

#include <pthread.h>

#include "rt/include/dwell.h"

#ifndef SHAPES
#define SHAPES Plain
#endif

// Keeps a call from being removed, merged with another or made a jump.
#define STAY() asm volatile("")

namespace {

constexpr int Width = 200, Depth = 1000, Repeats = 1000;

/// dwell cannot see into assembly, so this gets a whole pair of probes.
template <int> [[gnu::noinline]] void leaf() { asm volatile("nop"); }

/// This one is only counted.
[[gnu::noinline]] void briefLeaf() { STAY(); }

template <int> [[gnu::noinline]] void caller() {
  leaf<0>();
  STAY();
}

template <int... Each> void callLeaves(std::integer_sequence<int, Each...>) {
  (leaf<Each>(), ...);
}

template <int... Each> void callCallers(std::integer_sequence<int, Each...>) {
  (caller<Each>(), ...);
}

/// Each level is a different function, so dwell does not fold the calls as
/// recursion.
template <int Level> [[gnu::noinline]] void descend() {
  if constexpr (Level > 1)
    descend<Level - 1>();
  STAY();
}

[[gnu::noinline]] void recurse(int Levels) {
  if (Levels > 1)
    recurse(Levels - 1);
  STAY();
}

template <void (*Callee)()> void oneCallee() {
  for (int I = 0; I < Repeats; ++I)
    Callee();
}

void eightLines() {
  for (int I = 0; I < Repeats; ++I) {
    STAY();
    STAY();
    STAY();
    STAY();
    STAY();
    STAY();
    STAY();
  }
}

[[gnu::noinline]] void timedLeaf() { STAY(); }

void lockMutex() {
  static pthread_mutex_t Lock = PTHREAD_MUTEX_INITIALIZER;
  for (int I = 0; I < Repeats; ++I) {
    pthread_mutex_lock(&Lock);
    pthread_mutex_unlock(&Lock);
  }
}

void lockToWrite() {
  static pthread_rwlock_t Lock = PTHREAD_RWLOCK_INITIALIZER;
  for (int I = 0; I < Repeats; ++I) {
    pthread_rwlock_wrlock(&Lock);
    pthread_rwlock_unlock(&Lock);
  }
}

struct Endless {
  // NOLINTBEGIN(readability-identifier-naming)
  struct promise_type {
    Endless get_return_object() {
      return {std::coroutine_handle<promise_type>::from_promise(*this)};
    }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void unhandled_exception() {}
  };
  // NOLINTEND(readability-identifier-naming)
  std::coroutine_handle<> Frame;
};

[[gnu::noinline]] Endless suspendForEver() {
  for (;;)
    co_await std::suspend_always();
}

void resumeOwn() {
  const Endless Own = suspendForEver();
  for (int I = 0; I < Repeats; ++I)
    Own.Frame.resume();
  Own.Frame.destroy();
}

/// Another thread has started these coroutines.
void resumeOthers() {
  static Endless Started[Width];
  if (!Started[0].Frame) {
    pthread_t Starter;
    pthread_create(
        &Starter, nullptr,
        [](void *Unused) {
          for (Endless &Each : Started)
            Each = suspendForEver();
          return Unused;
        },
        nullptr);
    pthread_join(Starter, nullptr);
  }
  for (const Endless &Each : Started)
    Each.Frame.resume();
}

void carryAndCall() {
  for (int I = 0; I < Repeats; ++I)
    dwell::carry(briefLeaf)();
}

} // namespace

const CallShapes SHAPES = {
    {oneCallee<leaf<0>>, Repeats},
    {oneCallee<briefLeaf>, Repeats},
    {[] { callLeaves(std::make_integer_sequence<int, Width>()); }, Width},
    {[] { callCallers(std::make_integer_sequence<int, Width>()); }, 2 * Width},
    {descend<Depth>, Depth},
    {[] { recurse(Depth); }, Depth},
    {eightLines, 8 * Repeats},
    {oneCallee<timedLeaf>, Repeats},
    {lockMutex, Repeats},
    {lockToWrite, Repeats},
    {resumeOwn, Repeats},
    {resumeOthers, Width},
    {carryAndCall, Repeats}};
