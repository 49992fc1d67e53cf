#include "cli/export/Lanes.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace dwell {
namespace {

/// Each request that a server's coroutines have open may need a lane.
constexpr size_t MostLanes = 1024;

/// The ends of the slices that are open on one track, the innermost last.
class Lane {
public:
  /// Slices must come in the order of their starts.
  bool hasRoomFor(const Slice &New) {
    while (!Ends.empty() && Ends.back() <= New.StartNs)
      Ends.pop_back();
    return Ends.empty() || New.EndNs <= Ends.back();
  }
  int64_t limit() const { return Ends.empty() ? INT64_MAX : Ends.back(); }
  void add(const Slice &New) { Ends.push_back(New.EndNs); }

private:
  std::vector<int64_t> Ends;
};

void separateEqualTimes(std::vector<Slice> &Slices, size_t NumLanes) {
  std::vector<Lane> Lanes(NumLanes);
  for (Slice &Each : Slices) {
    const auto Next = partition_point(
        Slices, [&](const Slice &Other) { return Other.StartNs < Each.EndNs; });
    if (Next != Slices.end() && Next->StartNs == Each.EndNs)
      --Each.EndNs;
    Lane &Own = Lanes[Each.Lane];
    Own.hasRoomFor(Each);
    Each.EndNs = std::max(Each.StartNs, std::min(Each.EndNs, Own.limit() - 1));
    Own.add(Each);
  }
}

} // namespace

void sortSlices(std::vector<Slice> &Slices) {
  std::sort(Slices.begin(), Slices.end(), [](const Slice &A, const Slice &B) {
    return std::tie(A.StartNs, B.EndNs, A.Number) <
           std::tie(B.StartNs, A.EndNs, B.Number);
  });
}

bool allNest(ArrayRef<Slice> Slices) {
  Lane Only;
  for (const Slice &Each : Slices) {
    if (!Only.hasRoomFor(Each))
      return false;
    Only.add(Each);
  }
  return true;
}

unsigned assignLanes(std::vector<Slice> &Slices) {
  std::vector<Lane> Lanes;
  for (Slice &Each : Slices) {
    size_t Index = 0;
    while (Index != Lanes.size() && !Lanes[Index].hasRoomFor(Each))
      ++Index;
    if (Index == MostLanes)
      Each.EndNs = Lanes[--Index].limit();
    else if (Index == Lanes.size())
      Lanes.emplace_back();
    Each.Lane = Index;
    Lanes[Index].add(Each);
  }
  separateEqualTimes(Slices, Lanes.size());
  return Lanes.size();
}

} // namespace dwell
