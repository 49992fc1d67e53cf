// What the heap recorder costs. This file is linked twice, with it and without.

#include <cstdlib>
#include <fstream>
#include <random>

#include <unistd.h>

#include <benchmark/benchmark.h>

#include "rt/base/Settings.h"
#include "rt/include/dwell.h"

namespace {

[[gnu::constructor]] void discardDump() {
  dwell::TheSettings.Out = "/dev/null";
}

/// Each iteration frees one block and allocates another, in a profiled context.
void allocationPair(benchmark::State &State) {
  const dwell_call Call = dwell_start_call(dwell_site_for("pair", "bench", 1));
  constexpr unsigned NumBlocks = 64;
  void *Blocks[NumBlocks] = {};
  unsigned Next = 0;
  for ([[maybe_unused]] auto Iteration : State) {
    void *&Block = Blocks[++Next % NumBlocks];
    free(Block);
    Block = malloc(16 + Next % 8 * 16);
    benchmark::DoNotOptimize(Block);
  }
  for (void *Each : Blocks)
    free(Each);
  dwell_finish_call(Call);
}
BENCHMARK(allocationPair)->Threads(1)->Threads(2);

double residentBytes() {
  double Size = 0, Resident = 0;
  std::ifstream("/proc/self/statm") >> Size >> Resident;
  return Resident * static_cast<double>(getpagesize());
}

/// The blocks have sizes between the two arguments. They are never freed, so
/// that a later case finds no memory to use again.
void liveBlocks(benchmark::State &State) {
  std::minstd_rand Random(1);
  std::uniform_int_distribution<size_t> Size(State.range(0), State.range(1));
  const double Before = residentBytes();
  for ([[maybe_unused]] auto Iteration : State)
    benchmark::DoNotOptimize(calloc(1, Size(Random)));
  State.counters["bytes_each"] = {residentBytes() - Before,
                                  benchmark::Counter::kAvgIterations};
}
BENCHMARK(liveBlocks)
    ->Args({16, 16})
    ->Args({120, 120})
    ->Args({8, 300})
    ->Iterations(10'000'000);

} // namespace
