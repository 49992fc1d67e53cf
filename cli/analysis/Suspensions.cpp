#include "cli/analysis/Suspensions.h"

#include "cli/analysis/Labels.h"
#include "cli/analysis/Wording.h"
#include "cli/support/Units.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <map>

using namespace llvm;

namespace dwell {

uint64_t suspendedNsOf(const Profile &P, const Breakdown &Call) {
  uint64_t Ns = 0;
  for (const StoryRow &Each : Call.Parts)
    Ns += isSuspension(P, Each) ? Each.SelfNs : 0;
  return Ns;
}

std::string describeSuspensions(const Profile &P, const Breakdown &Call) {
  const uint64_t SuspendedNs = suspendedNsOf(P, Call);
  if (SuspendedNs == 0)
    return "";
  std::map<uint32_t, uint64_t> ByAwait;
  for (const StoryRow &Each : Call.Parts)
    if (isSuspension(P, Each))
      ByAwait[Each.Function] += Each.SelfNs;
  std::vector<std::pair<uint32_t, uint64_t>> Longest(ByAwait.begin(),
                                                     ByAwait.end());
  stable_sort(Longest,
              [](const auto &A, const auto &B) { return A.second > B.second; });
  std::vector<std::string> Places;
  for (const auto &[Await, Ns] : Longest)
    if (Places.empty() || Ns > limit::NotableShare * SuspendedNs)
      Places.push_back(
          say(phrase::AtAwait, formatTime(Ns), locationOf(P.Functions[Await])));
  return say(phrase::RanAndSuspended,
             formatTime(Call.seen().SelfNs - SuspendedNs),
             formatTime(SuspendedNs), join(Places, ", "));
}

} // namespace dwell
