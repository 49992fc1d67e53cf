#include "rt/latency/Story.h"

#include "rt/support/Trie.h"

namespace dwell {
namespace {

/// Estimates are scaled up by no more than this.
constexpr uint64_t LargestScale = 3;

/// Returns \p Value times \p Top over \p Bottom, rounded down. \p Top is at
/// most LargestScale times \p Bottom.
uint64_t scaled(uint64_t Value, uint64_t Top, uint64_t Bottom) {
  constexpr unsigned Bits = 30;
  if (Top == Bottom)
    return Value;
  for (; Bottom >> Bits; Bottom = Bottom / 2 + 1)
    Top /= 2;
  return static_cast<uint64_t>(
      __extension__ static_cast<unsigned __int128>(Value) *
          ((Top << Bits) / Bottom) >>
      Bits);
}

} // namespace

void Story::add(const RowTime &New) {
  for (RowTime &Each : *this)
    if (Each.Context == New.Context && Each.IsExact == New.IsExact) {
      Each.Ns += New.Ns;
      Each.WaitNs += New.WaitNs;
      return;
    }
  const uint64_t Index = min<uint64_t>(Size, MaxRows);
  Rows[Index] = New;
  Size = Index + 1;
  if (Index == MaxRows)
    joinSmallest();
}

void Story::add(const Story &Other) {
  uint64_t OtherSize, OtherEstimates;
  copyWords(OtherSize, Other.Size);
  copyWords(OtherEstimates, Other.NumEstimates);
  NumEstimates += OtherEstimates;
  for (uint64_t I = 0; I < OtherSize; ++I) {
    RowTime Each;
    copyWords(Each, Other.Rows[I]);
    add(Each);
  }
}

/// One of the two smallest rows takes the time of both, by a lot in which each
/// has the chance of its own time. So the total stays, each row keeps its time
/// on average, and one that becomes important late in a call still gets in.
void Story::joinSmallest() {
  RowTime *Least = nullptr, *Second = nullptr;
  for (RowTime &Each : *this)
    if (!Least || Each.Ns < Least->Ns) {
      Second = Least;
      Least = &Each;
    } else if (!Second || Each.Ns < Second->Ns) {
      Second = &Each;
    }
  if (!Second)
    return;
  if (const uint64_t Both = Least->Ns + Second->Ns) {
    const uint64_t Lot = mixHash(mixHash(Both, 0), NumEstimates) % Both;
    const RowTime Winner = Lot < Least->Ns ? *Least : *Second;
    *Second = {Winner.Context, Both,
               scaled(Both, min(Winner.WaitNs, Winner.Ns), Winner.Ns), false};
  }
  *Least = Rows[--Size];
}

void Story::fit(uint64_t DurationNs) {
  uint64_t ExactNs = 0, EstimatedNs = 0;
  for (const RowTime &Each : *this)
    (Each.IsExact ? ExactNs : EstimatedNs) += Each.Ns;
  // A stretch can begin before the call does, or reach into a pause.
  const uint64_t ForExact = min(ExactNs, DurationNs);
  const uint64_t ForEstimates =
      min(DurationNs - ForExact, LargestScale * EstimatedNs);
  for (RowTime &Each : *this) {
    const uint64_t Top = Each.IsExact ? ForExact : ForEstimates,
                   Bottom = Each.IsExact ? ExactNs : EstimatedNs;
    Each.Ns = scaled(Each.Ns, Top, Bottom);
    Each.WaitNs = min(scaled(Each.WaitNs, Top, Bottom), Each.Ns);
  }
}

} // namespace dwell
