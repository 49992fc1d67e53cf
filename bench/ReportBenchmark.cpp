// How long the dwell command takes to read, report on and merge large dumps.

#include "cli/commands/Commands.h"
#include "test/cli/DumpText.h"

#include "llvm/Support/FileSystem.h"

#include <benchmark/benchmark.h>

#include <fstream>
#include <random>

namespace {

/// A folder of dumps of one program, which has a function for every ten of its
/// contexts, up to 20,000.
class Dumps {
public:
  /// \p Growth multiplies every figure.
  Dumps(int64_t Count, int64_t Contexts, int64_t Growth = 1) {
    if (llvm::sys::fs::createUniqueDirectory("dwell-bench", Folder))
      std::abort();
    for (int64_t Rank = 0; Rank != Count; ++Rank)
      std::ofstream(path() + "/" + std::to_string(Rank) + ".dwell")
          << dumpOf(Rank, Contexts, Growth);
  }
  Dumps(const Dumps &) = delete;
  Dumps &operator=(const Dumps &) = delete;
  ~Dumps() {
    if (llvm::sys::fs::remove_directories(Folder))
      llvm::errs() << "cannot remove " << Folder << '\n';
  }

  std::string path() const { return Folder.str().str(); }

private:
  static std::string dumpOf(int64_t Rank, int64_t Contexts, int64_t Growth) {
    const int64_t Functions = std::min<int64_t>(Contexts / 10, 20000);
    const std::string Number = std::to_string(Rank);
    dwell::test::DumpText Dump("\"pid\":1" + Number + ",\"rank\":" + Number);
    for (int64_t I = 0; I != Functions; ++I)
      Dump.function("_ZN6engine5TableINSt7__cxx1112basic_stringIcSt11char_"
                    "traitsIcESaIcEEEE7f" +
                        std::to_string(100000 + I) + "ERKS6_",
                    "/home/user/engine/src/table.h", static_cast<int>(I + 1));
    Dump.thread();
    std::mt19937 Random(Rank);
    const auto Below = [&](int64_t Limit) {
      return Growth * static_cast<int64_t>(Random() % Limit);
    };
    // Every context has four children.
    for (int64_t I = 0; I != Contexts; ++I)
      Dump.row(I == 0 ? -1 : (I - 1) / 4, I % Functions, Below(100000),
               Below(100000000), Below(10000), Below(1000000), Below(100));
    return Dump.str();
  }

  llvm::SmallString<128> Folder;
};

void command(benchmark::State &State, std::vector<std::string> Words,
             int64_t Growth = 1) {
  const Dumps Input(State.range(0), State.range(1), Growth);
  Words.push_back(Input.path());
  while (State.KeepRunning())
    if (dwell::runDwell(Words, {{llvm::nulls(), 100}, {llvm::errs()}}) != 0)
      State.SkipWithError("the command failed");
  State.SetItemsProcessed(State.iterations() * State.range(0) * State.range(1));
}

/// Reports on the time between two dumps, in which every context ran.
void since(benchmark::State &State) {
  const Dumps Earlier(State.range(0), State.range(1));
  command(State, {"report", "--since", Earlier.path()}, /*Growth=*/2);
}

void oneDump(benchmark::internal::Benchmark *B) {
  B->ArgNames({"dumps", "contexts"})->Unit(benchmark::kMillisecond);
  B->Args({1, 100'000})->Args({1, 1'000'000});
}

void manyDumps(benchmark::internal::Benchmark *B) {
  B->ArgNames({"dumps", "contexts"})->Unit(benchmark::kMillisecond);
  B->Args({1000, 10'000});
}

BENCHMARK_CAPTURE(command, report, {"report"})->Apply(oneDump);
BENCHMARK_CAPTURE(command, tree, {"tree"})->Apply(oneDump);
BENCHMARK_CAPTURE(command, hide, {"tree", "--hide=*f10001*"})->Apply(oneDump);
BENCHMARK(since)->Apply(oneDump);
BENCHMARK_CAPTURE(command, json, {"export", "--format=json"})->Apply(oneDump);
BENCHMARK_CAPTURE(command, merge, {"merge", "-o", "-"})->Apply(manyDumps);
BENCHMARK_CAPTURE(command, ranks, {"report", "--by=process"})->Apply(manyDumps);

} // namespace
