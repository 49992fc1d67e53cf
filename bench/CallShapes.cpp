#include "bench/CallShapes.h"

#include <utility>

#include <pthread.h>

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
    {lockToWrite, Repeats}};
