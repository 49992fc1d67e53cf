// Counters, phases, and the growth, snapshot, dump and fork of a tree.

#include <chrono>
#include <cstdio>
#include <filesystem>
#include <thread>
#include <vector>

#include <sys/wait.h>
#include <unistd.h>

#include <benchmark/benchmark.h>

#include "rt/include/dwell.h"

namespace {

void count(benchmark::State &State) {
  for ([[maybe_unused]] auto Iteration : State)
    dwell_count("tokens parsed", 1);
}
BENCHMARK(count)->Threads(1)->Threads(2);

void phasePair(benchmark::State &State) {
  for ([[maybe_unused]] auto Iteration : State) {
    dwell_phase_begin("type check", nullptr);
    dwell_phase_end("type check");
  }
}
BENCHMARK(phasePair)->Threads(1)->Threads(2);

/// Adds \p Contexts to this thread's tree, in groups of one caller and 99
/// callees.
void grow(int64_t Contexts) {
  constexpr int Width = 99;
  std::vector<dwell_site *> Leaves(Width);
  for (int I = 0; I < Width; ++I)
    Leaves[I] = dwell_site_for("leaf", "bench", I);
  for (int I = 0; I < Contexts / (Width + 1); ++I) {
    const dwell_call Branch =
        dwell_start_call(dwell_site_for("branch", "bench", I));
    for (dwell_site *Leaf : Leaves)
      dwell_finish_call(dwell_start_call(Leaf));
    dwell_finish_call(Branch);
  }
}

/// Runs \p Body on a new thread, in a profile that holds nothing else.
template <class Function> void inEmptyProfile(Function Body) {
  dwell_reset();
  std::thread(Body).join();
  dwell_reset();
}

void growth(benchmark::State &State) {
  for ([[maybe_unused]] auto Iteration : State)
    inEmptyProfile([&] {
      const auto Start = std::chrono::steady_clock::now();
      grow(State.range());
      State.SetIterationTime(std::chrono::duration<double>(
                                 std::chrono::steady_clock::now() - Start)
                                 .count());
    });
  State.SetItemsProcessed(State.iterations() * State.range());
}
BENCHMARK(growth)->Arg(100'000)->Arg(1'000'000)->UseManualTime()->Unit(
    benchmark::kMillisecond);

void snapshot(benchmark::State &State) {
  inEmptyProfile([&] {
    grow(State.range());
    for ([[maybe_unused]] auto Iteration : State)
      dwell_profile_free(dwell_snapshot(0));
  });
}
BENCHMARK(snapshot)->Arg(10'000)->UseRealTime()->Unit(benchmark::kMillisecond);

/// A child that ends at once, without a dump.
void forkOfTree(benchmark::State &State) {
  inEmptyProfile([&] {
    grow(State.range());
    for ([[maybe_unused]] auto Iteration : State) {
      if (!fork())
        _exit(0);
      wait(nullptr);
    }
  });
}
BENCHMARK(forkOfTree)
    ->Arg(100)
    ->Arg(1'000'000)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

/// Calls each of many functions in turn.
void hotFunctions(benchmark::State &State) {
  std::vector<dwell_site *> Sites(State.range());
  for (size_t I = 0; I < Sites.size(); ++I)
    Sites[I] = dwell_site_for("hot", "bench", static_cast<int>(I));
  auto Round = [&] {
    for (dwell_site *Each : Sites)
      dwell_finish_call(dwell_start_call(Each));
  };
  inEmptyProfile([&] {
    for (int I = 0; I < 300; ++I)
      Round();
    while (State.KeepRunningBatch(State.range()))
      Round();
  });
}
BENCHMARK(hotFunctions)->Arg(30'000)->Arg(60'000)->Arg(100'000)->UseRealTime();

void dump(benchmark::State &State) {
  const std::string File =
      std::filesystem::temp_directory_path() / "dwell-bench.dwell";
  inEmptyProfile([&] {
    grow(State.range());
    for ([[maybe_unused]] auto Iteration : State)
      if (dwell_dump(File.c_str()))
        State.SkipWithError("cannot write the dump");
  });
  std::remove(File.c_str());
}
BENCHMARK(dump)->Arg(100'000)->Arg(1'000'000)->UseRealTime()->Unit(
    benchmark::kMillisecond);

} // namespace
