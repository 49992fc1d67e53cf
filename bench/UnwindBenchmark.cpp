// What one unwind takes. A sample comes every 4 ms, so 40 µs is 1% of a run.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <vector>

#include "rt/sampling/Unwinder.h"

namespace {

constexpr unsigned Depth = 500;

dwell::Thread Self;
benchmark::State *Running;

/// With a first argument, it writes that many megabytes between unwinds, as a
/// program that empties the processor's caches does.
void measure() {
  benchmark::State &State = *Running;
  std::vector<char> Data(State.range(0) << 20);
  const dwell::SignalsBlocked Blocked;
  std::vector<double> Times;
  dwell::Stack Found = {};
  for ([[maybe_unused]] auto Each : State) {
    for (size_t I = 0; I < Data.size(); I += dwell::CacheLineBytes)
      ++Data[I];
    const auto Start = std::chrono::steady_clock::now();
    dwell::unwindFromHere(
        Self,
        [](dwell::Thread &, const dwell::Stack &Result, void *Into) {
          *static_cast<dwell::Stack *>(Into) = Result;
        },
        &Found);
    const std::chrono::duration<double> Taken =
        std::chrono::steady_clock::now() - Start;
    State.SetIterationTime(Taken.count());
    Times.push_back(Taken.count());
  }
  // The mean includes the first unwind, and any that the kernel interrupted.
  std::sort(Times.begin(), Times.end());
  State.counters["median"] = Times[Times.size() / 2];
  if (!Found.IsWhole)
    State.SkipWithError("the stack was cut short");
  State.counters["frames"] = Found.Size;
}

// Each frame takes about 100 bytes, which is usual for optimised code.

[[gnu::noinline]] void recurse(unsigned Levels) {
  char Locals[80];
  Levels ? recurse(Levels - 1) : measure();
  benchmark::DoNotOptimize(&Locals);
}

template <unsigned Levels> [[gnu::noinline]] void descend() {
  char Locals[80];
  if constexpr (Levels > 0)
    descend<Levels - 1>();
  else
    measure();
  benchmark::DoNotOptimize(&Locals);
}

void onFiber() {
  std::vector<char> Memory(1 << 20);
  ucontext_t Main, Fiber;
  getcontext(&Fiber);
  Fiber.uc_stack = {Memory.data(), 0, Memory.size()};
  Fiber.uc_link = &Main;
  makecontext(&Fiber, descend<Depth>, 0);
  swapcontext(&Main, &Fiber);
}

void unwind(benchmark::State &State, void (*Shape)()) {
  Running = &State;
  Shape();
}

void warmAndCold(benchmark::internal::Benchmark *Case) {
  Case->Arg(0)->Arg(16)->Iterations(500)->UseManualTime()->Unit(
      benchmark::kMicrosecond);
}

BENCHMARK_CAPTURE(unwind, shallow, measure)->Apply(warmAndCold);
BENCHMARK_CAPTURE(unwind, recursive, [] {
  recurse(Depth);
})->Apply(warmAndCold);
BENCHMARK_CAPTURE(unwind, distinct, descend<Depth>)->Apply(warmAndCold);
BENCHMARK_CAPTURE(unwind, fiber, onFiber)->Apply(warmAndCold);

} // namespace
