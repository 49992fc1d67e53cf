#include "cli/dump/CallWriter.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace dwell {
namespace {

json::Array partsOf(const RowTimes &Times, ArrayRef<int64_t> Rows) {
  std::map<int64_t, StoryTime> Sorted;
  for (const auto &[Row, Time] : Times.Parts)
    Sorted[Rows[Row]] = Time;
  json::Array Parts;
  static_assert(format::NumPartColumns == 4);
  for (const auto &[Row, Time] : Sorted)
    Parts.push_back(
        json::Array{Row, Time.SelfNs, Time.WaitNs, Time.EstimatedNs});
  return Parts;
}

json::Value numberOf(uint32_t Index, ArrayRef<int64_t> Numbers) {
  return Index == NoIndex ? json::Value(nullptr) : Numbers[Index];
}

} // namespace

json::Array histogramOf(const Spread &Durations) {
  json::Array Pairs;
  for (const auto &[Bucket, Count] : Durations.Histogram)
    Pairs.push_back(json::Array{Bucket, Count});
  return Pairs;
}

void writeCalls(RecordWriter &Out, const CallLog &Log,
                const WrittenNumbers &Numbers, ArrayRef<int64_t> Rows) {
  std::map<std::pair<bool, int64_t>, const CallHistory *> Sorted;
  for (const auto &[Key, History] : Log.Histories)
    Sorted[{Key.IsPhase, (Key.IsPhase ? Numbers.Paths
                                      : Numbers.Sites)[Key.Index]}] = &History;

  for (const auto &[Key, History] : Sorted) {
    const RecordWriter::Field Called{Key.first ? "phase_path" : "site",
                                     Key.second};
    if (const Spread &Ended = History->Ended;
        Ended.Calls != 0 || !Ended.Histogram.empty())
      Out.record("timed", {Called,
                           {"calls", Ended.Calls},
                           {"total_ns", History->EndedNs},
                           {"min_ns", Ended.MinNs},
                           {"max_ns", Ended.MaxNs},
                           {"histogram", histogramOf(Ended)}});
    for (const KeptCall *Each : History->longest())
      Out.record("slow_call",
                 {Called,
                  {"duration_ns", Each->DurationNs},
                  {"start_ns", Each->StartNs},
                  {"end_ns", Each->EndNs},
                  {"open", when(Each->IsOpen, true)},
                  {"tid", Each->Tid},
                  {"row", numberOf(Each->Row, Rows)},
                  {"within", numberOf(Each->Within, Numbers.Paths)},
                  {"subject", when(!Each->Subject.empty(), Each->Subject)},
                  {"looks", Each->Looks},
                  {"parts", partsOf(*Each, Rows)}});
    for (const CallSum &Each : make_second_range(History->Typical))
      Out.record("typical_call", {Called,
                                  {"calls", Each.Calls},
                                  {"duration_ns", Each.DurationNs},
                                  {"looks", Each.Looks},
                                  {"parts", partsOf(Each, Rows)}});
  }
}

} // namespace dwell
