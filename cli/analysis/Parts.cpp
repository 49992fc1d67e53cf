#include "cli/analysis/Parts.h"

#include "cli/analysis/Selection.h"
#include "cli/support/Units.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace dwell {

Part PartMaker::partOf(const Section &Sum, const Track &T) const {
  Part Result;
  Result.Own = summariseTrack(Tables, Sum.Processes, T, Chosen, Rules);
  Result.WallNs = Result.Own.WallNs;
  if (!splitsThreads()) {
    Result.CpuNs = 0;
    for (const Thread &Each : Result.Own.Threads)
      *Result.CpuNs += Each.CpuNs;
  } else if (Result.Own.has(metric::Cpu)) {
    Result.CpuNs = Result.Own.Total[metric::Cpu];
  }
  return Result;
}

Part PartMaker::whole(const Section &Sum) const {
  const Track Empty;
  return partOf(Sum, Sum.Tracks.empty() ? Empty : Sum.Tracks.begin()->second);
}

void PartMaker::visitThreads(const Section &Sum, StringRef ProcessId,
                             PartVisitor Visit) const {
  std::multimap<int64_t, std::pair<uint64_t, const Track *>, std::greater<>>
      Busiest;
  for (const auto &[Key, T] : Sum.Tracks)
    Busiest.insert(
        {totalOf(Tables, T, /*IsRaw=*/true)[Chosen.Ranking], {Key.second, &T}});

  for (const auto &[Tid, T] : make_second_range(Busiest)) {
    Part One = partOf(Sum, *T);
    const Thread &Info = T->threads().begin()->second;
    One.IsOnlyHeap = One.Own.Threads.empty();
    One.Id =
        Tid != 0 ? "tid " + std::to_string(Tid) : countOf(Info.Count, "thread");
    One.Title = Info.Name + " (" + One.Id +
                (ProcessId.empty() ? "" : " of " + ProcessId.str()) + ")";
    if (Info.Count == 0)
      One.Title =
          Info.Name +
          (One.IsOnlyHeap && Info.Name != format::NoFunction ? " (had ended)"
                                                             : "") +
          (ProcessId.empty() ? "" : " of " + ProcessId.str());
    One.WallNs = splitsThreads() ? One.Own.Total[metric::Wall] : Info.WallNs;
    Visit(One);
  }
}

} // namespace dwell
