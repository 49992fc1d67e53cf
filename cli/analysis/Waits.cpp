#include "cli/analysis/Waits.h"

#include "cli/support/Units.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace dwell {
namespace {

/// Returns whether each context lies below a root that only idled.
std::vector<bool> idleContexts(const Profile &P) {
  std::vector<uint32_t> Roots;
  DenseMap<uint32_t, int64_t> AwaitedNs;
  for (const Context &C : P.Contexts) {
    Roots.push_back(C.Parent == NoIndex ? Roots.size() : Roots[C.Parent]);
    if (C.Self[metric::Wait] != 0 && waitsForWork(P.Functions[C.Function]))
      AwaitedNs[Roots.back()] += C.Self[metric::Wall];
  }
  std::vector<bool> IsIdle;
  for (const uint32_t Index : Roots) {
    const Context &Root = P.Contexts[Index];
    IsIdle.push_back(AwaitedNs.lookup(Index) >
                         IdleShare * Root.Inclusive[metric::Wall] &&
                     P.Functions[Root.Function].Symbol != "main");
  }
  return IsIdle;
}

} // namespace

bool waitsForWork(const Function &F) {
  // clang-format off
  static constexpr StringLiteral Words[] = {
      "pthread_cond_", "cnd_", "condition_variable", "sem_", "futex", "poll",
      "select", "accept", "sleep", "pause", "sigsuspend", "sigwait", "sigtimedwait",
      "msgrcv", "receive"};
  // clang-format on
  return F.isExternal() && any_of(Words, [&](StringRef Word) {
           return StringRef(F.Symbol).contains(Word);
         });
}

LargestWaits largestWaits(const Profile &P, const std::vector<bool> &Chosen) {
  constexpr size_t MostWaits = 5;
  constexpr double LeastPercent = 1;
  LargestWaits Result;
  const std::vector<bool> IsIdle = idleContexts(P);
  std::vector<int64_t> BlockedNs(P.Functions.size());
  for (size_t I = 0; I != P.Contexts.size(); ++I) {
    const Context &C = P.Contexts[I];
    const int64_t Ns = C.Self[metric::Wait] - C.Self[metric::NoCore];
    (IsIdle[I] ? Result.IdleNs : Result.BlockedNs) += Ns;
    BlockedNs[C.Function] += IsIdle[I] ? 0 : Ns;
  }
  for (size_t I = 0; I != P.Functions.size(); ++I)
    if (Chosen[I] && percentOf(BlockedNs[I], Result.BlockedNs) >= LeastPercent)
      Result.Entries.push_back({&P.Functions[I], BlockedNs[I]});
  stable_sort(Result.Entries, [](const auto &A, const auto &B) {
    return A.BlockedNs > B.BlockedNs;
  });
  Result.Entries.resize(std::min(Result.Entries.size(), MostWaits));
  return Result;
}

} // namespace dwell
