#include "cli/export/SlowestJson.h"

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
      if (Each.SelfNs != 0)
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
    J.attribute("cpu_ns", Seen.SelfNs - Seen.WaitNs);
    J.attribute("wait_ns", Seen.WaitNs);
    J.attribute("unseen_ns", Call.UnseenNs);
    J.attribute("looks", Call.Looks);
    J.attributeArray("functions", [&] { writeFunctions(Own, Call); });
    J.attributeArray("contexts", [&] {
      for (const StoryRow &Each : Call.Parts)
        J.object([&] {
          index("parent", Each.Parent);
          function(Each.Function);
          writeTime(Each);
        });
    });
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
