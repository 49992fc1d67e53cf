#include "rt/sampling/Ticker.h"

#include "rt/support/Trie.h"
#include "rt/threads/Stretches.h"

namespace dwell {
namespace {

/// A tick takes a few microseconds on a real machine and twenty in a virtual
/// one. At the usual period that is under 0.5% of a core.
constexpr uint64_t ShortestPeriodNs = Millisecond,
                   UsualPeriodNs = 5 * Millisecond,
                   CrowdedPeriodNs = 20 * Millisecond,
                   LongestPeriodNs = 40 * Millisecond;
/// Each tick forgets one part in this many of the times in the Demand.
constexpr uint64_t RememberedTicks = 8;
/// This many ticks come at the shortest period, so that a short run has enough.
constexpr uint64_t FirstTicks = 128;
/// A tick that adds little to samples uses up this many of those.
constexpr uint64_t TicksPerUselessTick = 8;

/// After the last thread has stopped ticking, the ticker goes on for this many
/// ticks. A thread that stops only to clock a short wait then need not wake it.
constexpr uint32_t LingerTicks = 8;

/// What a tick learns of a thread.
struct Sight {
  LookTable::Kind State;
  uint64_t CpuNs;
  /// Its current window. If it is blocked, this is where.
  Window *Current;
};

Sight see(int ThreadId, const ThreadLocals &Theirs,
          const Ticker::Questions &Ask) {
  // The CPU clock moves between two reads only while the thread has a core.
  const uint64_t Before = Ask.CpuNs(ThreadId);
  Window *Current = Theirs.Current.load();
  if (const uint64_t After = Ask.CpuNs(ThreadId); After != Before)
    return {LookTable::Running, After, Current};
  // A thread that has run since may be blocked in another window.
  const bool IsBlockedThere =
      Ask.IsBlocked(ThreadId) && Ask.CpuNs(ThreadId) == Before;
  return {IsBlockedThere ? LookTable::Blocked : LookTable::Ready, Before,
          Current};
}

/// With \p IsCertain the thread is recalled whatever the rule says.
void recallIfDue(Thread &Target, ThreadLocals &Theirs, Window *Seen,
                 const Row &Found, bool IsCertain) {
  Window &Current = *Target.Place.resolve(Seen);
  // A fiber can bring another thread's window by a switch that has no probe.
  // The thread's slow path replaces that.
  if (Target.Recalls.noteTick(Found, Target.Time.stamp().time()) || IsCertain ||
      !Target.Windows.owns(Current))
    Target.Place.recall(Theirs, Seen, Current);
}

/// Returns false if the thread needs no more ticks. It adds to \p Latest.
bool tickOne(Thread &Target, ThreadLocals &Theirs, const Ticker::Gap &When,
             bool IsLast, const Ticker::Questions &Ask,
             Ticker::Demand &Latest) {
  const ThreadClock::Stamp Open = Target.Time.stamp();
  if (Open.mode() != ThreadClock::Ticking)
    return false;
  const uint64_t SeenAt = Clock::now();
  const Sight Now = see(Target.Life.Id, Theirs, Ask);
  Window *Seen = Now.Current;
  Row &Found = rowInSight(Target, Seen);
  const uint64_t RanNs = since(Target.CpuNsAtTick, Now.CpuNs);
  Target.CpuNsAtTick = Now.CpuNs;
  // Only a sample can place CPU time on an unknown path.
  Latest.CpuNs += Found.IsPathUnknown ? 0 : RanNs;
  Latest.WasUseful |= Now.State == LookTable::Blocked ||
                      (Now.State == LookTable::Running && !Found.IsPathUnknown);

  // The row and state of this instant stand for the whole gap, even if the
  // thread began to tick within it. That makes up for the bursts of calls that
  // no tick hits.
  const uint64_t Cycles = since(When.Previous, When.Now);
  const uint64_t Ns = Clock::toNs(Cycles, When.Now);
  const bool IsBlocked = Now.State == LookTable::Blocked;
  if (!TheStopwatch.isPaused())
    Target.Measured.Looks.addLook(Found, Now.State, min(Ns, When.LongestNs));
  // If the thread has run in the gap, no wait is known to have been long.
  if (IsBlocked || !RanNs)
    noteWaiter(Target, Found, Ns,
               Target.Credit.takeSpare(RanNs ? 0 : Ns, Clock::monotonicNs(),
                                       Now.CpuNs));
  const uint64_t WaitedNs = IsBlocked                       ? Ns
                            : Now.State == LookTable::Ready ? since(RanNs, Ns)
                                                            : 0;
  showLook(Target, {&Found, Ns, WaitedNs, false}, SeenAt, Cycles);

  recallIfDue(Target, Theirs, Seen, Found, IsLast);
  if (!IsLast && Seen != WhileRecalled)
    return true;
  makeIdle(Target, Open, Target.Waits.switchesSoFar(Target.Life.Id),
           {IsBlocked, Now.State == LookTable::Ready});
  return false;
}

} // namespace

const Ticker::Questions Ticker::OfKernel = {
    [](int ThreadId) { return kernelClock(cpuClockOf(ThreadId)); }, isBlocked};

uint64_t Ticker::periodNs(uint64_t NumTicks, const Demand &Found) {
  // The story of one timed call rests on the ticks within it alone.
  if (NumTicks < FirstTicks || Found.HasTimedCalls)
    return ShortestPeriodNs;
  const uint64_t BusyNs = clamp(Found.NumThreads * ShortestPeriodNs,
                                UsualPeriodNs, CrowdedPeriodNs);
  // Like samples, ticks keep pace with CPU time, so that they cost a program
  // that often waits no more than one that does not. A timeline shows waits in
  // the same detail as the rest.
  if (Found.CpuNs >= Found.WallNs || TheTimeline.isOn())
    return BusyNs;
  return min(BusyNs * Found.WallNs / max<uint64_t>(Found.CpuNs, 1),
             LongestPeriodNs);
}

Row &rowInSight(Thread &Target, Window *Seen) {
  CallTree &Tree = Target.Measured.Tree;
  if (Seen == WhileParked)
    return Tree.runtime();
  const Window &Current = *Target.Place.resolve(Seen);
  return Target.Windows.owns(Current) ? *Current.Context.load() : Tree.root();
}

void showLook(Thread &Target, const RowTime &Look, uint64_t Now,
              uint64_t Cycles) {
  if (Look.Context == &Target.Measured.Tree.runtime())
    return;
  Target.Open.addLook(forStories(Look), Now);
  if (TheTimeline.isOn() && !TheStopwatch.isPaused() &&
      !isUnknownPath(functionOf(*Look.Context)))
    TheTimeline.addStack(Target.Life.Id, Now, Cycles, *Look.Context);
}

void tickBySample(Thread &Self, uint64_t SampleNs) {
  const ThreadClock::Stamp Open = Self.Time.stamp();
  if (Open.mode() != ThreadClock::Ticking || !Self.Link.TicksItself.load())
    return;
  Window *Seen = Locals.Current.load();
  const Row &Found = rowInSight(Self, Seen);
  const uint64_t Now = Clock::now();
  showLook(Self, {&Found, SampleNs, 0, false}, Now,
           Clock::toCycles(min(SampleNs, Second), Now));
  recallIfDue(Self, Locals, Seen, Found, /*IsCertain=*/false);
  if (Seen == WhileRecalled)
    makeIdle(Self, Open, ownSwitches(), {});
}

void Ticker::enlist(Thread &Dense) {
  if (!Dense.Link.IsEnlisted.exchange(true))
    push(Arrivals, Dense, &Thread::NextTicking);
}

void Ticker::tickAll(const Gap &When, bool IsLast, const Questions &Ask) {
  for (Thread *New = Arrivals.exchange(nullptr); New;) {
    Thread *Next = New->NextTicking;
    New->NextTicking = Enlisted;
    Enlisted = New;
    New = Next;
  }
  const uint64_t GapNs = min(
      Clock::toNs(since(When.Previous, When.Now), When.Now), When.LongestNs);
  Latest = {0, false, Latest.WallNs - Latest.WallNs / RememberedTicks + GapNs,
            Latest.CpuNs - Latest.CpuNs / RememberedTicks, false};
  for (Thread **Link = &Enlisted; Thread *Each = *Link;) {
    Thread *Next = Each->NextTicking;
    bool Stays = Each->Link.visit([&](ThreadLocals &Theirs) {
      return !Each->Link.TicksItself.load() &&
             tickOne(*Each, Theirs, When, IsLast, Ask, Latest);
    });
    ++Latest.NumThreads;
    Latest.HasTimedCalls |= Each->Measured.TimedFunctions.size() != 0;
    if (!Stays) {
      // It may have started ticking again, and found itself still enlisted.
      Each->Link.IsEnlisted.exchange(false);
      Stays = !IsLast && Each->Time.isTicking() &&
              !Each->Link.TicksItself.load() &&
              !Each->Link.IsEnlisted.exchange(true);
    }
    if (Stays)
      Link = &Each->NextTicking;
    else
      *Link = Next;
  }
}

Ticker::Gap Ticker::nextGap() {
  const uint64_t Previous = LastTickCycles;
  LastTickCycles = Clock::now();
  return {LastTickCycles, Previous, longestNs()};
}

void Ticker::planTick(uint64_t AtNs) {
  DueNs = AtNs;
  WatchedUntil.store(LastTickCycles +
                     Clock::toCycles(longestNs(), LastTickCycles));
}

uint64_t Ticker::randomBelow(uint64_t Limit) {
  return mixHash(++RandomState, LastTickCycles) % Limit;
}

uint64_t Ticker::tickIfDue() {
  const uint64_t NowNs = Clock::monotonicNs();
  if (!DueNs && hasWork()) {
    Latest.WallNs = Latest.CpuNs = 0;
    PeriodNs = periodNs(NumTicks, Latest);
    // The first tick comes at a random point of a period, as it would have if
    // the ticker had never stopped.
    const uint64_t Now = Clock::now();
    const uint64_t Wait = randomBelow(PeriodNs);
    LastTickCycles = Now - Clock::toCycles(PeriodNs - Wait, Now);
    planTick(NowNs + Wait);
  }
  if (DueNs && NowNs >= DueNs) {
    TicksWithoutWork = hasWork() ? 0 : TicksWithoutWork + 1;
    if (const Gap When = nextGap(); hasWork()) {
      tickAll(When, /*IsLast=*/false);
      NumTicks += Latest.WasUseful ? 1 : TicksPerUselessTick;
    }
    PeriodNs = periodNs(NumTicks, Latest);
    // Uneven gaps keep the ticks out of step with the program's own loops.
    planTick(TicksWithoutWork < LingerTicks
                 ? NowNs + PeriodNs / 2 + randomBelow(PeriodNs)
                 : 0);
  }
  return DueNs ? DueNs - NowNs : UINT64_MAX;
}

void Ticker::recallAll() {
  // While the ticker has stopped, there is no gap for a tick to stand for.
  const Gap When = nextGap();
  tickAll(DueNs ? When : Gap{When.Now, When.Now, 0}, /*IsLast=*/true);
  DueNs = 0;
}

} // namespace dwell
