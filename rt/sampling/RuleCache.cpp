#include "rt/sampling/RuleCache.h"

#include "rt/support/Trie.h"

namespace dwell {
namespace {

/// They take 5 MB. Later addresses are looked up in the tables each time.
constexpr uint32_t MostRules = 1 << 16;
constexpr unsigned RootBits = 7;

Atomic<CachedRule *> Roots[1 << RootBits];
Atomic<uint32_t> NumRules;

/// An address to look up, with its hash. It is also the trie's predicate.
struct Key {
  const Instruction &Call;
  uint64_t Hash =
      mixHash(reinterpret_cast<uintptr_t>(Call.In) << 16, Call.Address);

  Atomic<CachedRule *> &root() const { return Roots[Hash >> (64 - RootBits)]; }
  bool operator()(const CachedRule &Each) const { return Each.isFor(Call); }
};

} // namespace

CachedRule *findRule(const Instruction &Call) {
  const Key Wanted = {Call};
  return findInTrie(Wanted.root(), Wanted.Hash, Wanted);
}

CachedRule *keepRule(const CachedRule &Fresh) {
  if (NumRules.load() >= MostRules)
    return nullptr;
  NumRules.fetchAdd(1);
  auto *Copy = static_cast<CachedRule *>(allocateForever(sizeof Fresh));
  if (!Copy)
    return nullptr;
  copyWords(*Copy, Fresh);
  const Key Wanted = {Fresh.Where};
  return addToTrie(Wanted.root(), Wanted.Hash, *Copy, Wanted);
}

} // namespace dwell
