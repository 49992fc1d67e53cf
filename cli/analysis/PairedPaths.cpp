#include "cli/analysis/PairedPaths.h"

using namespace llvm;

namespace dwell {

std::vector<PairedPath> pairPaths(const Comparison &C) {
  DenseMap<const Function *, uint32_t> Changes;
  for (uint32_t I = 0; I != C.Functions.size(); ++I) {
    Changes[C.Functions[I].Subject] = I;
    Changes[C.Functions[I].OldSubject] = I;
  }
  std::vector<PairedPath> Paired;
  DenseMap<std::pair<uint32_t, uint32_t>, uint32_t> Indexes;
  const auto Add = [&](const Runs &Side, const Means *PairedPath::*Amounts) {
    std::vector<uint32_t> Moved;
    for (const MeanPaths::Path &Each : Side.Paths->all()) {
      const uint32_t Parent =
          Each.Parent == NoIndex ? NoIndex : Moved[Each.Parent];
      const uint32_t Callee = Changes[&Side.Functions[Each.Entry].Identity];
      const auto [It, IsNew] =
          Indexes.try_emplace({Parent, Callee}, Paired.size());
      if (IsNew)
        Paired.push_back({Parent, Callee});
      Paired[It->second].*Amounts = &Each.Self;
      Moved.push_back(It->second);
    }
  };
  Add(C.Old, &PairedPath::Old);
  Add(C.New, &PairedPath::New);
  return Paired;
}

} // namespace dwell
