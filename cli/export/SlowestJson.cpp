#include "cli/export/SlowestJson.h"

#include "cli/analysis/Suspensions.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace dwell {
namespace {

struct SlowestWriter {
  void index(StringRef Name, uint32_t Index) const {
    J.attribute(Name, Index == NoIndex ? json::Value(nullptr) : Index);
  }

  void function(uint32_t Index) const {
    index("function", Index == NoIndex ? NoIndex : Numbers[Index]);
  }

  void writeTime(const StoryTime &Time) const {
    J.attribute("self_ns", Time.SelfNs);
    J.attribute("wait_ns", Time.WaitNs);
    J.attribute("estimated_ns", Time.EstimatedNs);
  }

  /// A timed function is given the unseen time, so it is always listed.
  void writeFunctions(const Timing &Own, const Breakdown &Call) const {
    std::map<uint32_t, StoryTime> Sums;
    for (const StoryRow &Each : Call.Parts)
      if (Each.SelfNs != 0 && !isSuspension(P, Each))
        Sums[Each.Function] += Each;
    // Only --hide gives time to the root of a phase.
    Sums.erase(NoIndex);
    if (!Own.isPhase())
      Sums[Own.Function].SelfNs += Call.UnseenNs;
    std::vector<std::pair<uint32_t, StoryTime>> Sorted(Sums.begin(),
                                                       Sums.end());
    stable_sort(Sorted, [](const auto &A, const auto &B) {
      return A.second.SelfNs > B.second.SelfNs;
    });
    for (const auto &Each : Sorted)
      J.object([&] {
        function(Each.first);
        writeTime(Each.second);
        if (Each.first == Own.Function && Call.UnseenNs != 0)
          J.attribute("unseen_ns", Call.UnseenNs);
      });
  }

  /// Returns the index of each part's context. A suspension has its parent's.
  std::vector<uint32_t> writeContexts(const Breakdown &Call) const {
    std::vector<uint32_t> ContextOfPart;
    uint32_t Next = 0;
    for (const StoryRow &Each : Call.Parts) {
      const uint32_t Parent =
          Each.Parent == NoIndex ? NoIndex : ContextOfPart[Each.Parent];
      if (isSuspension(P, Each)) {
        ContextOfPart.push_back(Parent);
        continue;
      }
      ContextOfPart.push_back(Next++);
      J.object([&] {
        index("parent", Parent);
        function(Each.Function);
        writeTime(Each);
      });
    }
    return ContextOfPart;
  }

  void writeSuspensions(const Breakdown &Call,
                        ArrayRef<uint32_t> ContextOfPart) const {
    for (size_t I = 0; I != Call.Parts.size(); ++I)
      if (const StoryRow &Each = Call.Parts[I]; isSuspension(P, Each))
        J.object([&] {
          index("context", ContextOfPart[I]);
          J.attribute("file", P.Functions[Each.Function].File);
          J.attribute("line", P.Functions[Each.Function].Line);
          J.attribute("suspended_ns", Each.SelfNs);
        });
  }

  void writeCall(const Timing &Own, const Breakdown &Call) const {
    if (Own.isPhase()) {
      J.attribute("name", P.Phases[Own.Phase].Name);
      J.attribute("path", json::Array(P.pathOf(Own.Phase)));
    } else {
      J.attribute("name", P.Functions[Own.Function].Name);
    }
    function(Own.Function);
    const StoryTime Seen = Call.seen();
    J.attribute("duration_ns", Call.DurationNs);
    const uint64_t SuspendedNs = suspendedNsOf(P, Call);
    J.attribute("cpu_ns", Seen.SelfNs - Seen.WaitNs - SuspendedNs);
    J.attribute("wait_ns", Seen.WaitNs);
    if (SuspendedNs != 0)
      J.attribute("suspended_ns", SuspendedNs);
    J.attribute("unseen_ns", Call.UnseenNs);
    J.attribute("looks", Call.Looks);
    J.attributeArray("functions", [&] { writeFunctions(Own, Call); });
    std::vector<uint32_t> ContextOfPart;
    J.attributeArray("contexts", [&] { ContextOfPart = writeContexts(Call); });
    if (SuspendedNs != 0)
      J.attributeArray("suspensions",
                       [&] { writeSuspensions(Call, ContextOfPart); });
  }

  void writeOccasion(const SlowCall &Call) const {
    J.attribute("subject", Call.Subject.empty() ? json::Value(nullptr)
                                                : json::Value(Call.Subject));
    J.attribute("within", json::Array(P.pathOf(Call.Within)));
    J.attribute("start_ns", Call.StartNs);
    J.attribute("open", Call.IsOpen);
    J.attribute("pid", Call.Pid);
    J.attribute("tid", Call.Tid);
    J.attribute("thread", Call.ThreadName);
  }

  json::OStream &J;
  const Profile &P;
  ArrayRef<uint32_t> Numbers;
};

} // namespace

void writeSlowest(json::OStream &J, const Profile &P,
                  ArrayRef<uint32_t> Numbers) {
  std::vector<std::pair<const Timing *, const SlowCall *>> Calls;
  for (const Timing &Own : P.Timings)
    for (const SlowCall &Each : Own.Slowest)
      Calls.emplace_back(&Own, &Each);
  stable_sort(Calls, [](const auto &A, const auto &B) {
    return A.second->DurationNs > B.second->DurationNs;
  });
  const bool HasTypical = any_of(
      P.Timings, [](const Timing &Own) { return Own.Typical.has_value(); });
  const bool HasTimed = !P.Timings.empty() && !P.Timings.front().isPhase();
  if (Calls.empty() && !HasTypical && !HasTimed)
    return;

  const SlowestWriter Writer{J, P, Numbers};
  J.attributeArray("slowest", [&] {
    for (const auto &Each : Calls)
      J.object([&] {
        Writer.writeCall(*Each.first, *Each.second);
        Writer.writeOccasion(*Each.second);
      });
  });
  J.attributeArray("typical", [&] {
    for (const Timing &Own : P.Timings)
      if (Own.Typical)
        J.object([&] { Writer.writeCall(Own, *Own.Typical); });
  });
}

} // namespace dwell
