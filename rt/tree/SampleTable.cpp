#include "rt/tree/SampleTable.h"

#include "rt/support/Checks.h"
#include "rt/support/Trie.h"

namespace dwell {

SampleTable::Entry *SampleTable::findOrAdd(Row &Context, Row *Callee,
                                           const Finding &Found) {
  const uint64_t Key =
      mixHash(Found.Where.Address + reinterpret_cast<uintptr_t>(Found.Callers) +
                  reinterpret_cast<uintptr_t>(Found.Phase) +
                  reinterpret_cast<uintptr_t>(Callee),
              uint64_t{Context.Index} << 32);
  auto Matches = [&](const Entry &Each) {
    return Each.Context.load() == &Context && Each.Found == Found &&
           Each.Callee == Callee;
  };
  if (Entry *Known = findInTrie(Root, Key, Matches))
    return Known;
  const uint32_t Limit =
      Found.Where.In == &GeneratedCode ? MaxAddresses / 2 : MaxAddresses;
  if ((Found.Where.In || Found.Callers) && Entries.size() >= Limit) {
    TheWarnings.addOnce(Warning::TooManyAddresses);
    return findOrAdd(Context, Callee,
                     {{}, nullptr, Found.Phase, Found.Kind, {}, Found.Role});
  }
  Entry *Fresh = Entries.append();
  if (!Fresh)
    return nullptr;
  Fresh->Found = Found;
  Fresh->Callee = Callee;
  Fresh->Context.store(&Context);
  return addToTrie(Root, Key, *Fresh, Matches);
}

void SampleTable::add(Row &Context, Row *Callee, const Finding &Found,
                      uint64_t Count, uint64_t Ns, uint32_t Epoch) {
  DWELL_CHECK(areSignalsBlocked());
  Entry *Sum = findOrAdd(Context, Callee, Found);
  if (!Sum)
    return warn(Warning::OutOfMemory);
  if (Sum->Epoch.load() != Epoch) {
    Sum->Count.store(0);
    Sum->Ns.store(0);
    Sum->Epoch.store(Epoch);
  }
  Sum->Ns.add(Ns);
  Sum->Count.add(Count);
}

void SampleTable::clear() {
  Entries.clearAppended();
  Root.store(nullptr);
}

} // namespace dwell
