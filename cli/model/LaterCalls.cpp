#include "cli/model/LaterCalls.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace dwell {
namespace {

uint64_t gap(uint64_t A, uint64_t B) { return std::max(A, B) - std::min(A, B); }

/// The runtime refines its clock's rate as it runs, so two dumps may place one
/// call a little differently. Two calls of one thread overlap only if they
/// nest, and then seldom have so nearly the same duration.
bool isSameCall(const KeptCall &A, const KeptCall &B) {
  return gap(A.DurationNs, B.DurationNs) <= A.DurationNs / 1000 + 2 &&
         gap(A.EndNs, B.EndNs) <= A.DurationNs / 2;
}

class EndedCalls {
public:
  explicit EndedCalls(const Section &Earlier) {
    for (const Process &Each : Earlier.Processes)
      WrittenNs = std::max(WrittenNs, Each.WrittenNs);
    for (const Track &T : make_second_range(Earlier.Tracks))
      for (const auto &[Key, History] : T.Calls.Histories)
        for (const KeptCall &Each : History.Slow)
          if (!Each.IsOpen)
            Known[{Key, Each.Tid}].push_back(&Each);
  }

  bool has(CallKey Key, const KeptCall &Call) const {
    if (Call.IsOpen)
      return false;
    const auto It = Known.find({Key, Call.Tid});
    return Call.EndNs <= WrittenNs ||
           (It != Known.end() && any_of(It->second, [&](const KeptCall *Old) {
              return isSameCall(*Old, Call);
            }));
  }

  uint64_t WrittenNs = 0;

private:
  std::map<std::pair<CallKey, uint64_t>, std::vector<const KeptCall *>> Known;
};

/// The kept calls are the longest. So the longest of them in the last bucket is
/// the maximum, and if they are all the calls they give the minimum too.
void sharpen(Spread &Durations, const CallHistory &History, bool CountsOpen) {
  if (Durations.Histogram.empty())
    return;
  std::vector<uint64_t> Kept;
  for (const KeptCall *Each : History.longest())
    if ((CountsOpen || !Each->IsOpen) &&
        format::bucketOf(Each->DurationNs) <=
            Durations.Histogram.rbegin()->first)
      Kept.push_back(Each->DurationNs);
  if (Kept.empty() ||
      format::bucketOf(Kept.front()) != Durations.Histogram.rbegin()->first)
    return;
  Durations.MaxNs = Kept.front();
  if (Kept.size() == Durations.Calls &&
      format::bucketOf(Kept.back()) == Durations.Histogram.begin()->first)
    Durations.MinNs = Kept.back();
  Durations.MinNs = std::min(Durations.MinNs, Durations.MaxNs);
}

void keepLaterCalls(Track &T, const EndedCalls &Ended,
                    const PhasePaths &Paths) {
  auto &Histories = T.Calls.Histories;
  if (Histories.empty())
    return;
  const std::vector<uint32_t> PhaseOfPath = T.findPhases(Paths);
  for (auto It = Histories.begin(); It != Histories.end();) {
    const CallKey Key = It->first;
    CallHistory &History = It->second;
    erase_if(History.Slow,
             [&](const KeptCall &Each) { return Ended.has(Key, Each); });
    const uint32_t Phase = Key.IsPhase ? PhaseOfPath[Key.Index] : NoIndex;
    Spread &Durations =
        Phase == NoIndex ? History.Ended : T.spreadOfPhase(Phase);
    sharpen(Durations, History, /*CountsOpen=*/Key.IsPhase);
    It = Durations.Calls == 0 && History.Slow.empty() ? Histories.erase(It)
                                                      : std::next(It);
  }
}

} // namespace

void keepLaterCalls(Section &Later, const Section &Earlier,
                    const PhasePaths &Paths) {
  const EndedCalls Ended(Earlier);
  for (Track &T : make_second_range(Later.Tracks))
    keepLaterCalls(T, Ended, Paths);
  for (Timeline &Each : Later.Timelines)
    erase_if(Each.Events, [&](const Event &E) {
      return !E.IsOpen && E.endNs() <= static_cast<int64_t>(Ended.WrittenNs);
    });
}

} // namespace dwell
