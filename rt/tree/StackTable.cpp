#include "rt/tree/StackTable.h"

#include "rt/base/Warnings.h"
#include "rt/support/Memory.h"
#include "rt/support/Trie.h"

namespace dwell {
namespace {

/// Returns the value for the Repeats of \p Fresh.
StackLink *repeatOf(StackLink &Fresh) {
  bool PassedNewCall = false;
  for (StackLink *Up = Fresh.Caller; Up; Up = Up->Caller) {
    if (Up->Call == Fresh.Call)
      return PassedNewCall ? &Fresh : Up;
    PassedNewCall |= !Up->Repeats;
  }
  return nullptr;
}

} // namespace

StackLink *StackTable::add(StackLink *Caller, Instruction Call) {
  Atomic<StackLink *> &Siblings = Caller ? Caller->Callees : Roots;
  const uint64_t Key = mixHash(Call.Address, 0);
  auto Matches = [&](const StackLink &Each) { return Each.Call == Call; };
  StackLink *Found = findInTrie(Siblings, Key, Matches);
  if (!Found) {
    // Generated code can move without end, so it gets only half of the room.
    if (NumLinks.load() >= MaxLinks / (Call.In == &GeneratedCode ? 2 : 1)) {
      TheWarnings.addOnce(Warning::TooManyStacks);
      return nullptr;
    }
    auto *Fresh = static_cast<StackLink *>(allocateForever(sizeof(StackLink)));
    if (!Fresh) {
      warn(Warning::OutOfMemory);
      return nullptr;
    }
    NumLinks.fetchAdd(1);
    Fresh->Call = Call;
    Fresh->Caller = Caller;
    Fresh->Repeats = repeatOf(*Fresh);
    Found = addToTrie(Siblings, Key, *Fresh, Matches);
  }
  return Found->Repeats ? Found->Repeats : Found;
}

} // namespace dwell
