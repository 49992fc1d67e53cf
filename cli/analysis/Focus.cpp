#include "cli/analysis/Focus.h"

#include "llvm/ADT/DenseMap.h"

namespace dwell {

std::vector<Context> focusOn(const Profile &P,
                             const std::vector<bool> &Chosen) {
  std::vector<Context> Focused;
  std::vector<uint32_t> Places;
  Places.reserve(P.Contexts.size());
  llvm::DenseMap<std::pair<uint32_t, uint32_t>, uint32_t> Indexes;
  for (const Context &C : P.Contexts) {
    const uint32_t Parent = C.Parent == NoIndex ? NoIndex : Places[C.Parent];
    if (Parent == NoIndex && !Chosen[C.Function]) {
      Places.push_back(NoIndex);
      continue;
    }
    const auto [It, IsNew] =
        Indexes.try_emplace({Parent, C.Function}, Focused.size());
    if (IsNew)
      Focused.push_back({{}, Parent, C.Function});
    Focused[It->second].add(C);
    Places.push_back(It->second);
  }
  return Focused;
}

uint64_t totalOf(const std::vector<Context> &Contexts, Metric M) {
  uint64_t Total = 0;
  for (const Context &C : Contexts)
    Total += C.Self[M];
  return Total;
}

} // namespace dwell
