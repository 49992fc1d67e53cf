#include "cli/model/LineWork.h"

#include "cli/model/Metric.h"

using namespace llvm;

namespace dwell {

void LineWorkSums::add(const LineWork &New) {
  if (New.Context == NoIndex || New.isZero())
    return;
  const auto [It, IsNew] =
      Indexes.try_emplace({New.Context, New.Frame}, Sums.size());
  if (IsNew) {
    Sums.push_back(New);
    return;
  }
  Sums[It->second].Work += New.Work;
  Sums[It->second].Calls += New.Calls;
}

void LineWorkSums::add(ArrayRef<LineWork> Other, ArrayRef<uint32_t> Moved) {
  for (LineWork Each : Other) {
    Each.Context = Moved[Each.Context];
    add(Each);
  }
}

uint32_t LineWorkSums::find(const LineWork &Like) const {
  if (Like.Context == NoIndex)
    return NoIndex;
  const auto It = Indexes.find({Like.Context, Like.Frame});
  return It == Indexes.end() ? NoIndex : It->second;
}

void LineWorkSums::cancel(LineWork &Other, uint32_t Context) {
  if (const uint32_t Index = find({Context, Other.Frame}); Index != NoIndex) {
    cancelCommon(Sums[Index].Work, Other.Work);
    cancelCommon(Sums[Index].Calls, Other.Calls);
  }
}

void LineWorkSums::cancel(LineWorkSums &Other, ArrayRef<uint32_t> Moved) {
  for (LineWork &Each : Other.Sums)
    cancel(Each, Moved[Each.Context]);
}

} // namespace dwell
