// What probes add to a call. Each iteration times the probed and the plain code
// in turn, and "added_ns" is the median difference for one probe pair or line.

#include <algorithm>
#include <chrono>
#include <ctime>
#include <thread>
#include <vector>

#include <benchmark/benchmark.h>

#include "bench/CallShapes.h"
#include "rt/base/Settings.h"
#include "rt/support/Clock.h"

namespace {

using dwell::ClockChoice;

[[gnu::constructor]] void discardDump() {
  dwell::TheSettings.Out = "/dev/null";
}

double nsEach(const CallShape &Shape) {
  const int Runs = 1 + 20'000 / Shape.Probes;
  const auto Start = std::chrono::steady_clock::now();
  for (int I = 0; I < Runs; ++I)
    Shape.Run();
  const std::chrono::duration<double, std::nano> Spent =
      std::chrono::steady_clock::now() - Start;
  return Spent.count() / Runs / Shape.Probes;
}

void report(benchmark::State &State, const char *Name,
            std::vector<double> &Ns) {
  std::sort(Ns.begin(), Ns.end());
  State.counters[Name] = {Ns[Ns.size() / 2], benchmark::Counter::kAvgThreads};
}

void probes(benchmark::State &State, ClockChoice Clock,
            CallShape CallShapes::*Shape) {
  if (State.thread_index() == 0)
    dwell::TheSettings.Clock = Clock;
  std::vector<double> Added, Without;
  // A new thread has a new tree, and starts on the clock just chosen.
  std::thread([&] {
    for ([[maybe_unused]] auto Iteration : State) {
      Without.push_back(nsEach(Plain.*Shape));
      Added.push_back(nsEach(Probed.*Shape) - Without.back());
    }
  }).join();
  report(State, "added_ns", Added);
  report(State, "plain_ns", Without);
}

#define PROBES(Clock, Shape)                                                   \
  BENCHMARK_CAPTURE(probes, Clock##_##Shape, ClockChoice::Clock,               \
                    &CallShapes::Shape)                                        \
      ->UseRealTime()

PROBES(Tick, OneCallee)->Threads(1)->Threads(2);
PROBES(Tick, BriefCallee);
PROBES(Tick, ManyCallees);
PROBES(Tick, ManyCallers);
PROBES(Tick, DeepStack);
PROBES(Tick, Recursion);
PROBES(Tick, Lines)->Threads(1)->Threads(2);
PROBES(Auto, OneCallee);
// Run these with DWELL_TIMELINE=16M too.
PROBES(Auto, Timed)->Threads(1)->Threads(2);
PROBES(Precise, Timed);
PROBES(Auto, Mutex);
PROBES(Auto, ReadWriteLock);
PROBES(Auto, Suspension);
PROBES(Auto, SuspensionElsewhere);
PROBES(Auto, Carry);
PROBES(Precise, OneCallee)->Threads(1)->Threads(2);
PROBES(Precise, ManyCallees);

double cpuNs(clockid_t Clock) {
  timespec Used;
  clock_gettime(Clock, &Used);
  return 1e9 * static_cast<double>(Used.tv_sec) +
         static_cast<double>(Used.tv_nsec);
}

/// The share of a core that dwell's thread takes beside dense calls.
void helper(benchmark::State &State) {
  dwell::TheSettings.Clock = ClockChoice::Auto;
  auto OthersNs = [] {
    return cpuNs(CLOCK_PROCESS_CPUTIME_ID) - cpuNs(CLOCK_THREAD_CPUTIME_ID);
  };
  const double Before = OthersNs();
  for ([[maybe_unused]] auto Iteration : State)
    Probed.OneCallee.Run();
  State.counters["percent_of_core"] = {(OthersNs() - Before) / 1e7,
                                       benchmark::Counter::kIsRate};
}
BENCHMARK(helper)->MinTime(6)->UseRealTime();

/// The least that a precise probe pair could cost.
void twoClockReads(benchmark::State &State) {
  for ([[maybe_unused]] auto Iteration : State) {
    benchmark::DoNotOptimize(dwell::Clock::now());
    benchmark::DoNotOptimize(dwell::Clock::now());
  }
}
BENCHMARK(twoClockReads);

} // namespace
