#include "cli/analysis/LockHolders.h"

#include "cli/analysis/CpuTime.h"
#include "cli/analysis/Labels.h"
#include "cli/model/Locks.h"
#include "cli/support/Units.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dwell {
namespace {

bool isLockWait(const Function &F) {
  return F.isExternal() && waitsForLock(F.Symbol);
}

/// The time of an uncontended lock is CPU time, and is left out.
uint64_t totalLockWait(const Profile &P) {
  uint64_t Ns = 0;
  for (const Function &F : P.Functions)
    if (isLockWait(F))
      Ns += F.Self[hasCpuTime(P) ? metric::Wait : metric::Wall];
  return Ns;
}

std::string listHolders(const Profile &P) {
  constexpr size_t MostHolders = 3;
  constexpr double LeastPercent = 5;
  const auto BlockingOf = [](const Function *F) {
    return F->Self[metric::Blocking];
  };
  std::vector<const Function *> Holders;
  for (const Function &F : P.Functions)
    if (BlockingOf(&F) != 0)
      Holders.push_back(&F);
  stable_sort(Holders, [&](const Function *A, const Function *B) {
    return BlockingOf(A) > BlockingOf(B);
  });
  const size_t Count = Holders.size();
  Holders.resize(std::min(Count, MostHolders));
  while (Holders.size() > 1 &&
         percentOf(BlockingOf(Holders.back()), P.Total[metric::Blocking]) <
             LeastPercent)
    Holders.pop_back();

  std::vector<std::string> Labels = labelsOf(Holders);
  for (size_t I = 0; I != Labels.size(); ++I)
    Labels[I] += " (" + formatTime(BlockingOf(Holders[I])) + ")";
  std::string Text = join(Labels, ", ");
  if (Count != Holders.size())
    Text += " and " + countOf(Count - Holders.size(), "other function");
  return Text;
}

} // namespace

bool locksMatter(const Profile &P) {
  constexpr uint64_t NoticeableNs = 1'000'000;
  return is_contained(P.Metrics, metric::Blocking) &&
         std::max<uint64_t>(totalLockWait(P), P.Total[metric::Blocking]) >=
             std::max(NoticeableNs, P.WallNs / 50);
}

std::string describeLockHolders(const Profile &P) {
  if (!is_contained(P.Metrics, metric::Blocking))
    return "";
  const uint64_t BlamedNs = P.Total[metric::Blocking],
                 WaitNs = totalLockWait(P);
  std::vector<std::string> Sentences;
  if (BlamedNs != 0)
    Sentences.push_back(
        "Threads waited for locks held by " + listHolders(P) +
        (P.Ranking == metric::Blocking
             ? "."
             : "; dwell tree --metric blocking shows the holders' paths."));
  if (WaitNs > BlamedNs && WaitNs - BlamedNs > WaitNs / 4)
    Sentences.push_back(
        formatTime(WaitNs - BlamedNs) +
        " of waiting for locks has no known holder: " +
        (P.ChoicesInForce.empty() ? "" : "the choices left it out, ") +
        "unprofiled code or another process unlocked, or the lock was not "
        "released.");
  return join(Sentences, " ");
}

uint64_t lockWaitOf(const Profile &P, const Breakdown &Call) {
  uint64_t Ns = 0;
  for (const StoryRow &Each : Call.Parts)
    if (Each.Function != NoIndex && isLockWait(P.Functions[Each.Function]))
      Ns += Each.SelfNs;
  return Ns;
}

} // namespace dwell
