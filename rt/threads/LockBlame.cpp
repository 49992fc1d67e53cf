#include "rt/threads/LockBlame.h"

#include "rt/support/Trie.h"
#include "rt/threads/LockQueue.h"
#include "rt/threads/OwnWindow.h"
#include "rt/threads/Stretches.h"

namespace dwell {

struct ContendedLock {
  Atomic<const void *> Address;
  LockQueue Queue;

  bool isInUse() const { return Queue.numWaiters(); }
};

struct Condition {
  Atomic<const void *> Address, Mutex;
  /// Its waiters that have not been signalled, and those that have.
  Atomic<uint32_t> Asleep, Woken;
  /// Where the latter are queued.
  Atomic<ContendedLock *> Retaken;

  bool isInUse() const { return Asleep.load() || Woken.load(); }
};

namespace {

/// An entry is in use only while a thread waits, and then passes to any other
/// address. So nothing need be told when a lock is destroyed.
template <class Entry> class Table {
public:
  Entry *find(const void *Address) {
    for (Entry &Each : placesOf(Address))
      if (Each.Address.load() == Address)
        return &Each;
    return nullptr;
  }

  /// Returns null, and counts the loss, if all places are in use.
  Entry *findOrAdd(const void *Address) {
    if (Entry *Known = find(Address))
      return Known;
    if (!WasUsed.load())
      WasUsed.store(true);
    for (Entry &Each : placesOf(Address))
      if (const void *Before = Each.Address.load();
          Before == Address ||
          (!Each.isInUse() && (Each.Address.replace(Before, Address) ||
                               Each.Address.load() == Address)))
        return &Each;
    warn(Warning::TooManyContendedLocks);
    return nullptr;
  }

  void clear() {
    if (!WasUsed.load())
      return;
    WasUsed.store(false);
    for (Group &Each : Groups)
      for (Entry &One : Each)
        if (One.isInUse())
          One = {};
  }

private:
  using Group = Entry[8];
  static constexpr unsigned NumGroups = 256;

  Group &placesOf(const void *Address) {
    return Groups[mixHash(reinterpret_cast<uintptr_t>(Address), 0) % NumGroups];
  }

  alignas(64) Group Groups[NumGroups];
  Atomic<bool> WasUsed;
};

Table<ContendedLock> Locks;
Table<Condition> Conditions;

/// A queue counts in this many cycles, so that it wraps only after weeks of
/// waiting in one hold.
constexpr uint64_t CyclesPerUnit = 64;

uint64_t queueTime(const Moment &Now) { return Now.Measured / CyclesPerUnit; }

/// Takes up to \p Most from \p Count, and returns how many it took.
uint32_t take(Atomic<uint32_t> &Count, uint32_t Most) {
  for (;;)
    if (const uint32_t Seen = Count.load(), Taken = min(Seen, Most);
        !Taken || Count.replace(Seen, Seen - Taken))
      return Taken;
}

} // namespace

void beforeLockWait(Thread &Self, const void *Lock) {
  afterWait(Self, false);
  ContendedLock *Entry = Locks.findOrAdd(Lock);
  if (!Entry)
    return;
  Self.Waiting.JoinedAt = queueTime(TheStopwatch.now());
  Entry->Queue.join(Self.Waiting.JoinedAt);
  Self.Waiting.Lock = Entry;
}

void beforeRelease(Thread &Self, const void *Lock) {
  ContendedLock *Entry = Locks.find(Lock);
  if (!Entry)
    return;
  const Moment Now = TheStopwatch.now();
  // No wait counts from before a reset.
  const uint64_t Cycles =
      min(Entry->Queue.release(queueTime(Now)) * CyclesPerUnit,
          Entry->Queue.numWaiters() * since(Now.ResetAt, Now.Measured));
  Row *Context = currentWindow(Self).Context.load();
  // A wait on a condition is an external call, and its caller held the lock.
  if (Context->Parent && Context->Callee.load()->Kind == SiteKind::ExternalCall)
    Context = Context->Parent;
  const uint64_t Ns = Clock::toNs(Cycles, Now.Cycles);
  Context->Columns[BlockingNs].add(Ns);
  if (Context->IsPathUnknown)
    sampleWait(Self, *Context, SampleKind::Blocking, Ns);
}

void beforeConditionWait(Thread &Self, const void *Address) {
  afterWait(Self, false);
  Condition *Entry = Conditions.findOrAdd(Address);
  if (!Entry)
    return;
  Entry->Mutex.store(Self.Waiting.Mutex);
  Entry->Asleep.fetchAdd(1);
  Self.Waiting.OnCondition = Entry;
}

void beforeSignal(const void *Address, bool WakesAll) {
  Condition *Entry = Conditions.find(Address);
  if (!Entry || !Entry->Asleep.load())
    return;
  ContendedLock *Mutex = Entry->Woken.load()
                             ? Entry->Retaken.load()
                             : Locks.findOrAdd(Entry->Mutex.load());
  if (!Mutex)
    return;
  // In this order, a waiter that returns meanwhile always finds a count to
  // take.
  for (uint32_t Left = WakesAll ? Entry->Asleep.load() : 1; Left--;) {
    Mutex->Queue.join(queueTime(TheStopwatch.now()));
    Entry->Retaken.store(Mutex);
    Entry->Woken.fetchAdd(1);
    if (!take(Entry->Asleep, 1)) {
      if (take(Entry->Woken, 1))
        Mutex->Queue.giveUp(queueTime(TheStopwatch.now()));
      return;
    }
  }
}

void afterWait(Thread &Self, bool HasSucceeded) {
  const LockWait Ended = Self.Waiting;
  Self.Waiting.Lock = nullptr;
  Self.Waiting.OnCondition = nullptr;
  if (Ended.Lock && HasSucceeded) {
    Ended.Lock->Queue.acquire(queueTime(TheStopwatch.now()));
  } else if (Ended.Lock) {
    Ended.Lock->Queue.giveUp(Ended.JoinedAt);
  } else if (Condition *Entry = Ended.OnCondition) {
    // Which of its waiters were signalled is not known, and does not matter.
    if (take(Entry->Woken, 1))
      Entry->Retaken.load()->Queue.acquire(queueTime(TheStopwatch.now()));
    else
      take(Entry->Asleep, 1);
  }
}

void forgetWaiters(Thread *Self) {
  if (Self)
    Self->Waiting = {};
  Locks.clear();
  Conditions.clear();
}

} // namespace dwell
