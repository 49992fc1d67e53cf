#include "cli/model/CallLog.h"

#include "rt/abi/DumpFormat.h"

#include "llvm/ADT/STLExtras.h"

#include <utility>

using namespace llvm;

namespace dwell {
namespace {

/// Calls that agree in all of this are one, unless they are open. The open
/// levels of a recursion all start at a reset.
auto identityOf(const KeptCall &C) {
  return std::tie(C.StartNs, C.EndNs, C.IsOpen, C.Tid, C.ThreadName, C.Subject,
                  C.Pid);
}

void moveParts(RowTimes &Times, ArrayRef<uint32_t> MovedRows) {
  for (const auto &[Row, Time] : std::exchange(Times.Parts, {}))
    if (MovedRows[Row] != NoIndex)
      Times.Parts[MovedRows[Row]] += Time;
}

} // namespace

void CallSum::add(const CallSum &Other) {
  Calls += Other.Calls;
  DurationNs += Other.DurationNs;
  Looks += Other.Looks;
  for (const auto &[Row, Time] : Other.Parts)
    Parts[Row] += Time;
}

void CallHistory::add(const CallSum &New) {
  if (New.Calls != 0)
    Typical[format::bucketOf(New.meanNs())].add(New);
}

std::vector<const KeptCall *> CallHistory::longest() const {
  std::vector<const KeptCall *> Sorted, Kept;
  append_range(Sorted, make_pointer_range(Slow));
  stable_sort(Sorted, [](const KeptCall *A, const KeptCall *B) {
    return A->DurationNs != B->DurationNs ? A->DurationNs > B->DurationNs
                                          : identityOf(*A) < identityOf(*B);
  });
  unsigned NumEnded = 0;
  for (const KeptCall *Each : Sorted) {
    const bool IsRepeat = !Kept.empty() &&
                          Kept.back()->DurationNs == Each->DurationNs &&
                          identityOf(*Kept.back()) == identityOf(*Each);
    if (Each->IsOpen || (!IsRepeat && NumEnded++ < format::NumSlowest))
      Kept.push_back(Each);
  }
  return Kept;
}

void CallHistory::bound() {
  if (Slow.size() < 2 * (SizeWhenBounded + format::NumSlowest))
    return;
  std::vector<KeptCall> Kept;
  for (const KeptCall *Each : longest())
    Kept.push_back(*Each);
  Slow = std::move(Kept);
  SizeWhenBounded = Slow.size();
}

void CallLog::add(const CallLog &Other, ArrayRef<uint32_t> MovedRows,
                  ArrayRef<uint32_t> MovedSites) {
  for (const auto &[OldKey, From] : Other.Histories) {
    CallKey Key = OldKey;
    if (!Key.IsPhase && !MovedSites.empty())
      Key.Index = MovedSites[Key.Index];
    CallHistory &Into = Histories[Key];
    Into.Ended.add(From.Ended);
    Into.EndedNs += From.EndedNs;
    for (KeptCall Each : From.Slow) {
      moveParts(Each, MovedRows);
      if (Each.Row != NoIndex)
        Each.Row = MovedRows[Each.Row];
      Into.Slow.push_back(std::move(Each));
    }
    for (CallSum Each : make_second_range(From.Typical)) {
      moveParts(Each, MovedRows);
      Into.add(Each);
    }
  }
}

} // namespace dwell
