#include "cli/dump/Baselines.h"

#include "cli/dump/Faults.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace dwell {
namespace {

using Writer = decltype(Process().writer());

std::string describeWriters(const DumpList &Dumps) {
  const Process *First = nullptr;
  size_t Count = 0;
  for (const StoredDump &Dump : Dumps)
    for (const Process &Each : Dump.Processes)
      if (Count++ == 0)
        First = &Each;
  if (!First)
    return "no process";
  return describe(*First) +
         (Count > 1 ? " and " + countOf(Count - 1, "other process") : "");
}

auto ageOf(const StoredSection &S) {
  return std::tie(S.Processes.front().WrittenNs, S.Processes.front().WallNs);
}

Error checkIsOneProcess(const StoredSection &S) {
  if (S.Processes.size() == 1)
    return Error::success();
  return failure(S.Dump->File +
                 ": its processes were added up when it was merged, so --since "
                 "cannot tell them apart; name the dumps that it was made of");
}

/// \p Candidates are of the process of \p Later. There is at least one.
Expected<const StoredSection *>
lastBefore(const StoredSection &Later,
           ArrayRef<const StoredSection *> Candidates) {
  if (Error E = checkIsOneProcess(Later))
    return E;
  const Process &Own = Later.Processes.front();
  const StoredSection *Last = nullptr, *TooLate = nullptr;
  for (const StoredSection *Each : Candidates) {
    if (Error E = checkIsOneProcess(*Each))
      return E;
    if (Each->Processes.front().SinceNs != Own.SinceNs)
      continue;
    if (ageOf(*Each) > ageOf(Later))
      TooLate = Each;
    else if (!Last || ageOf(*Each) > ageOf(*Last))
      Last = Each;
  }
  if (Last)
    return Last;
  if (TooLate)
    return failure(TooLate->Dump->File + ": this dump of " + describe(Own) +
                   " is later than " + Later.Dump->File +
                   "; --since needs the earlier of the two");
  return failure(Candidates.front()->Dump->File + ": its figures for " +
                 describe(Own) + " start at another moment than those of " +
                 Later.Dump->File + ", so --since cannot subtract them");
}

bool wasReset(const StoredSection &Later, const StoredSection &Earlier) {
  const Process &Now = Later.Processes.front();
  const Process &Before = Earlier.Processes.front();
  if (Now.Resets && Before.Resets)
    return Now.Resets != Before.Resets;
  // Otherwise only a figure that fell shows it. The wall time of a paused
  // process may fall a little when the runtime refines its clock's rate.
  return Later.Calls < Earlier.Calls || Later.RootCalls < Earlier.RootCalls ||
         Now.WallNs < Before.WallNs - Before.WallNs / 1000;
}

void pair(StoredSection &Later, const StoredSection &Earlier) {
  Process &Now = Later.Processes.front();
  const Process &Before = Earlier.Processes.front();
  if (wasReset(Later, Earlier)) {
    Later.Warnings.insert(describe(Now) +
                          " called dwell_reset after the earlier dump, so its "
                          "figures cover only the time since the reset");
  } else {
    Later.Baseline = &Earlier;
    Now.WallNs -= std::min(Now.WallNs, Before.WallNs);
  }
  Now.SinceNs = Before.WrittenNs;
}

} // namespace

DumpList baselinesFor(const DumpList &Later, const DumpList &Earlier) {
  DumpList Baselines;
  if (Earlier.empty())
    return Baselines;
  std::set<Writer> Writers;
  for (const StoredDump &Dump : Later)
    for (const Process &Each : Dump.Processes)
      Writers.insert(Each.writer());
  copy_if(Earlier, std::back_inserter(Baselines), [&](const StoredDump &Dump) {
    return any_of(Dump.Processes, [&](const Process &Each) {
      return Writers.count(Each.writer()) != 0;
    });
  });
  return Baselines;
}

std::string whyNoBaseline(const DumpList &Later, const DumpList &Earlier) {
  if (Earlier.empty() || !baselinesFor(Later, Earlier).empty())
    return "";
  const std::string Theirs = describeWriters(Earlier);
  const std::string Ours = describeWriters(Later);
  return Earlier.front().File +
         ": --since needs an earlier dump of the same process, and "
         "this is of " +
         Theirs + (Theirs == Ours ? " in another run" : ", not of " + Ours);
}

Error pairWithBaselines(MutableArrayRef<StoredSection> Later,
                        ArrayRef<StoredSection> Earlier) {
  std::map<Writer, std::vector<const StoredSection *>> ByWriter;
  uint64_t FirstWrittenNs = UINT64_MAX;
  for (const StoredSection &S : Earlier)
    for (const Process &Each : S.Processes) {
      ByWriter[Each.writer()].push_back(&S);
      FirstWrittenNs = std::min(FirstWrittenNs, Each.WrittenNs);
    }
  if (ByWriter.empty())
    return Error::success();

  for (StoredSection &S : Later)
    for (const Process &Each : S.Processes) {
      const auto Known = ByWriter.find(Each.writer());
      if (Known == ByWriter.end()) {
        if (Each.StartedNs < FirstWrittenNs)
          S.Warnings.insert(describe(Each) +
                            " is older than the earlier dumps and has none "
                            "among them, so all of its work counts");
        continue;
      }
      Expected<const StoredSection *> Baseline = lastBefore(S, Known->second);
      if (!Baseline)
        return Baseline.takeError();
      pair(S, **Baseline);
    }
  return Error::success();
}

} // namespace dwell
