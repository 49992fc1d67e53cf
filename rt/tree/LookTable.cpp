#include "rt/tree/LookTable.h"

namespace dwell {

bool RowLooks::isEmpty() const {
  for (const Atomic<uint64_t> &Each : Weights)
    if (Each.load())
      return false;
  return !Shown.wallNs();
}

RowLooks *LookTable::entryOf(Row &Context) {
  if (RowLooks *Known = Context.Looks.load())
    return Known;
  RowLooks *Fresh = Entries.append();
  if (!Fresh)
    warn(Warning::OutOfMemory);
  else if (Context.Looks.replace(nullptr, Fresh))
    Fresh->Context.store(&Context);
  return Context.Looks.load();
}

void LookTable::add(Row &Context, RowLooks::Weight Which, uint64_t Amount) {
  if (RowLooks *Entry = Amount ? entryOf(Context) : nullptr)
    Entry->Weights[Which].fetchAdd(Amount);
}

void LookTable::addLook(Row &Context, Kind Seen, uint64_t Ns) {
  Counts[Seen].fetchAdd(1);
  add(Context, weightOf(Seen), Ns);
}

void LookTable::absorb(Row &Context, const RowLooks &Theirs) {
  RowLooks *Sum = entryOf(Context);
  if (!Sum)
    return;
  for (unsigned I = 0; I < RowLooks::NumWeights; ++I)
    Sum->Weights[I].fetchAdd(Theirs.Weights[I].load());
  Sum->Final.add(Theirs.Final);
}

void LookTable::clearCounts() {
  for (Atomic<uint64_t> &Each : Counts)
    Each.store(0);
}

void LookTable::makeFinal() {
  clearCounts();
  forEach([](RowLooks &Each) {
    Each.Final = Each.Shown;
    for (unsigned I = 0; I < RowLooks::NumUsedUp; ++I)
      Each.Weights[I].store(0);
  });
}

void LookTable::restart() {
  clearCounts();
  forEach([](RowLooks &Each) {
    for (Atomic<uint64_t> &Weight : Each.Weights)
      Weight.store(0);
    Each.Final = Each.Shown = {};
  });
}

void LookTable::clear() {
  Entries.clearAppended();
  clearCounts();
}

} // namespace dwell
