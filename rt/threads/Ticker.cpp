#include "rt/threads/Ticker.h"

#include "rt/support/Kernel.h"
#include "rt/support/Trie.h"
#include "rt/threads/HelperThread.h"

namespace dwell {
namespace {

constexpr uint64_t PeriodNs = Millisecond;

/// Threads push themselves here, and the ticker moves them to its own list.
Atomic<Thread *> Arrivals;
Thread *Enlisted;

/// 0 while no thread ticks.
uint64_t DueNs;
uint64_t LastTickCycles;
uint64_t RandomState;

uint64_t randomBelow(uint64_t Limit) {
  return mixHash(++RandomState, LastTickCycles) % Limit;
}

uint64_t periodCycles(uint64_t Now) {
  constexpr uint64_t Probe = uint64_t{1} << 32;
  return PeriodNs * Probe / max<uint64_t>(Clock::toNs(Probe, Now), 1);
}

void tickAll(bool IsLast) {
  for (Thread *New = Arrivals.exchange(nullptr); New;) {
    Thread *Next = New->NextTicking;
    New->NextTicking = Enlisted;
    Enlisted = New;
    New = Next;
  }
  const uint64_t Now = Clock::now();
  const ThreadClock::Tick When = {Now, LastTickCycles, periodCycles(Now)};
  LastTickCycles = Now;
  for (Thread **Link = &Enlisted; Thread *Each = *Link;) {
    Thread *Next = Each->NextTicking;
    bool Stays = Each->tick(When, IsLast) && !IsLast;
    if (!Stays) {
      // It may have started ticking again, and found itself still enlisted.
      Each->IsEnlisted.exchange(false);
      Stays = !IsLast && Each->isTicking() && !Each->IsEnlisted.exchange(true);
    }
    if (Stays)
      Link = &Each->NextTicking;
    else
      *Link = Next;
  }
}

} // namespace

bool Ticker::enlist(Thread &Dense) {
  if (!Dense.IsEnlisted.exchange(true))
    push(Arrivals, Dense, &Thread::NextTicking);
  return HelperThread::rouse();
}

bool Ticker::hasWork() { return Enlisted || Arrivals.load(); }

uint64_t Ticker::tickIfDue() {
  uint64_t NowNs = Clock::monotonicNs();
  if (!DueNs && hasWork()) {
    // Join the beat at a random point, as if it had never stopped.
    const uint64_t Now = Clock::now();
    const uint64_t Wait = randomBelow(PeriodNs);
    DueNs = NowNs + Wait;
    LastTickCycles = Now - periodCycles(Now) * (PeriodNs - Wait) / PeriodNs;
  }
  if (DueNs && NowNs >= DueNs) {
    tickAll(false);
    // Uneven gaps keep the ticks out of step with the program's own loops.
    DueNs = hasWork() ? NowNs + PeriodNs / 2 + randomBelow(PeriodNs) : 0;
  }
  return DueNs ? DueNs - NowNs : UINT64_MAX;
}

void Ticker::recallAll() {
  tickAll(true);
  DueNs = 0;
}

void Ticker::forgetAll() {
  Arrivals.store(nullptr);
  Enlisted = nullptr;
  DueNs = 0;
}

} // namespace dwell
