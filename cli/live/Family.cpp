#include "cli/live/Family.h"

#include "llvm/ADT/STLExtras.h"

#include <unistd.h>

using namespace llvm;

namespace dwell {

Family::Family(const LiveProcess &Root) : Root(Root) {}

void Family::refresh() {
  std::map<pid_t, Seen> Present;
  for (const pid_t Pid : LiveProcess::allPids())
    if (auto Known = All.extract(Pid))
      Present.insert(std::move(Known));
    else if (std::optional<LiveProcess> New = LiveProcess::find(Pid))
      Present.emplace(Pid, Seen{std::move(*New)});
  All = std::move(Present);
}

bool Family::belongs(const LiveProcess &Candidate) const {
  if (Candidate.Pid == Root.Pid)
    return Candidate.Birth == Root.Birth;
  if (Candidate.Birth < Root.Birth || Candidate.Pid == getpid())
    return false;
  if (const auto Parent = All.find(Candidate.ParentPid);
      Parent != All.end() && Parent->second.IsMember &&
      Parent->second.Facts.Birth <= Candidate.Birth)
    return true;
  return any_of(Expected,
                [&](OwnName Each) { return Each.second == Candidate.Birth; }) &&
         Expected.count({Candidate.ownPid(), Candidate.Birth}) != 0;
}

std::vector<LiveProcess> Family::findNew() {
  refresh();
  std::vector<LiveProcess> New;
  // Ids wrap around, so a child may come before its parent.
  for (bool HasGrown = true; std::exchange(HasGrown, false);)
    for (auto &[Pid, Each] : All)
      if (!Each.IsMember && belongs(Each.Facts)) {
        HasGrown = Each.IsMember = true;
        New.push_back(Each.Facts);
      }
  Expected.clear();
  return New;
}

} // namespace dwell
