#include "rt/heap/Accounts.h"

#include "rt/heap/Losses.h"

namespace dwell::heap {
namespace {

uint64_t listStartingAt(AccountId First, uint64_t Before) {
  return ((Before >> 32) + 1) << 32 | First;
}

} // namespace

AccountId Accounts::make() {
  const uint64_t Id = NumMade.fetchAdd(1) + 1;
  if (Id < PerChunk || (Id >> IdBits == 0 && Chunks[Id / PerChunk].reach()))
    return Id;
  RanOutOfMemory.store(true);
  return 0;
}

AccountId Accounts::take() {
  for (;;) {
    const uint64_t Seen = Unused.load();
    const auto First = static_cast<AccountId>(Seen);
    if (!First)
      return make();
    if (Unused.replace(Seen, listStartingAt((*this)[First].Link.load(), Seen)))
      return First;
  }
}

void Accounts::giveBack(AccountId Id) {
  uint64_t Seen;
  do {
    Seen = Unused.load();
    (*this)[Id].Link.store(static_cast<AccountId>(Seen));
  } while (!Unused.replace(Seen, listStartingAt(Id, Seen)));
}

void Accounts::addFreedSlowly(Account &First, uint64_t Bytes) {
  for (Account *Own = &First;;) {
    Own->savePeak(LatestPeak.load());
    const uint64_t Seen = Own->Freed.load();
    // Once Freed has changed, another thread may make the account reusable.
    const AccountId Heir = Own->Link.load();
    if (!Own->Freed.replace(Seen, Seen + Bytes))
      continue;
    if (Seen + Bytes == Account::Closed)
      giveBack(Own->Id);
    if (!Account::isClosed(Seen) || !Heir)
      return;
    Own = &(*this)[Heir];
  }
}

Account *Accounts::replace(AccountId &Place, AccountId Old) {
  const AccountId Id = take();
  if (!Id)
    return nullptr;
  Account &Fresh = (*this)[Id];
  Atomic<uint64_t> *Figures[] = {&Fresh.Allocs,       &Fresh.Bytes,
                                 &Fresh.Freed,        &Fresh.PeakSeen,
                                 &Fresh.EarlierBytes, &Fresh.BytesAtPeak};
  for (Atomic<uint64_t> *Each : Figures)
    Each->store(0);
  Fresh.Id = Id;
  Fresh.Epoch.store(Epoch.load());
  if (!__atomic_compare_exchange_n(&Place, &Old, Id, false, __ATOMIC_SEQ_CST,
                                   __ATOMIC_SEQ_CST)) {
    giveBack(Id);
    return &(*this)[Old];
  }
  if (Old)
    close(Old, nullptr);
  return &Fresh;
}

abi::HeapFigures Accounts::read(AccountId Id) const {
  if (!Id || !counts((*this)[Id]))
    return {};
  const Account &Own = (*this)[Id];
  const uint64_t Earlier = Own.EarlierBytes.load(), Freed = Own.Freed.load(),
                 Bytes = Own.Bytes.load();
  return {Own.Allocs.load(), Earlier + Bytes, Earlier + min(Freed, Bytes),
          Own.bytesAtPeak(LatestPeak.load())};
}

void Accounts::close(AccountId Id, AccountId *HeirPlace) {
  Account &Own = (*this)[Id];
  Account *Heir = HeirPlace && counts(Own) ? at(*HeirPlace) : nullptr;
  const uint64_t Bytes = Own.Bytes.load(), FreedBefore = Own.Freed.load();
  if (Heir) {
    const uint64_t Peak = LatestPeak.load();
    Heir->savePeak(Peak);
    Heir->BytesAtPeak.fetchAdd(Own.bytesAtPeak(Peak));
    Heir->Allocs.fetchAdd(Own.Allocs.load());
    Heir->EarlierBytes.fetchAdd(Own.EarlierBytes.load() + FreedBefore);
    Heir->Bytes.fetchAdd(Bytes - FreedBefore);
  }
  Own.Link.store(Heir ? Heir->Id : 0);
  const uint64_t Freed = Own.Freed.fetchAdd(Account::Closed - Bytes);
  if (Heir && Freed != FreedBefore)
    addFreed(*Heir, Freed - FreedBefore);
  if (Freed == Bytes)
    giveBack(Id);
}

} // namespace dwell::heap
