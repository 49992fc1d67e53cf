#include "rt/sampling/Ticker.h"

#include <time.h>

#include "rt/base/Settings.h"
#include "rt/support/Trie.h"

namespace dwell {
namespace {

/// The helper reads its own CPU clock once in this many ticks.
constexpr uint32_t TicksPerReading = 16;

/// After the last thread has stopped ticking, the ticker goes on for this many
/// ticks. A thread that stops only to time a short wait then need not wake it.
constexpr uint32_t LingerTicks = 8;

WaitMeter::State stateOf(int ThreadId) {
  // The CPU clock moves between two reads only while the thread has a core.
  const uint64_t Before = kernelClock(cpuClockOf(ThreadId));
  if (kernelClock(cpuClockOf(ThreadId)) != Before)
    return WaitMeter::State::Running;
  return isBlocked(ThreadId) ? WaitMeter::State::Blocked
                             : WaitMeter::State::Ready;
}

/// Returns the cycles that the tick holds back. Samples get a share only while
/// ticks are rare.
int64_t shareWithSamples(Thread &Target, Row &Context, uint64_t CpuCycles,
                         const ThreadClock::Tick &When) {
  const bool Shares =
      Target.SampleTimer.load() && !Target.Link.TicksItself.load() &&
      Clock::toNs(When.Period, When.Now) > 2 * TickPace::ShortestNs;
  const int64_t Held = Target.Shared.holdBack(CpuCycles, &Context, Shares);
  Context.Columns[SampledCycles].fetchAdd(-Held);
  return Held;
}

/// Whether a ticking thread is still in the probe that started its ticks. Its
/// window is then one that the clock has timed and that it is about to leave. A
/// signal handler can leave a thread parked for longer, so this ends after two
/// periods.
bool isBetweenRows(const Thread &Target, const Window *Seen, uint64_t Now,
                   uint64_t Period) {
  return Seen == WhileParked &&
         since(Target.Time.stamp().time(), Now) < 2 * Period;
}

/// Returns false if the thread needs no more ticks.
bool tickOne(Thread &Target, ThreadLocals &Theirs,
             const ThreadClock::Tick &When, bool IsLast,
             WaitMeter::State (*StateOf)(int)) {
  if (!Target.Time.isTicking())
    return false;
  if (!IsLast && Target.Leaving.Cycles.load())
    return true;
  Window *Seen = Theirs.Current.load();
  if (!IsLast && isBetweenRows(Target, Seen, When.Now, When.Period))
    return true;
  const uint64_t SeenAt = Clock::now();
  Window &Current = *Target.Place.resolve(Seen);
  // A fiber can bring another thread's window by a switch that has no probe.
  // The thread is then recalled, and its slow path replaces the window.
  const bool IsForeign = !Target.Windows.owns(Current);
  Row &Context =
      IsForeign ? Target.Measured.Tree.root() : *Current.Context.load();
  uint64_t Given;
  const ThreadClock::Verdict Next =
      Target.Time.tick(Context, When, Seen == WhileRecalled, Given);
  if (Next == ThreadClock::Verdict::Recall ||
      (Next == ThreadClock::Verdict::GoOn && (IsForeign || IsLast)))
    Target.Place.recall(Theirs, Seen, Current);
  if (const int Id = Target.Life.Id; Given) {
    const uint64_t GivenNs = Clock::toNs(Given, When.Now);
    const uint64_t WaitedNs = Target.Waits.tick(WaitMeter::Reading::of(Id),
                                                GivenNs, &Context, StateOf, Id);
    addWait(Context, WaitedNs);
    const int64_t Held = shareWithSamples(
        Target, Context,
        Clock::toCycles(min(GivenNs - WaitedNs, Second), When.Now), When);
    Target.Open.addLook(
        {&Context,
         Clock::toNs(static_cast<uint64_t>(
                         max<int64_t>(static_cast<int64_t>(Given) - Held, 0)),
                     When.Now),
         WaitedNs, false},
        SeenAt);
    if (TheTimeline.isOn() && !TheStopwatch.isPaused())
      TheTimeline.addStack(Id, SeenAt, Given, Context);
  }
  return Next != ThreadClock::Verdict::Drop;
}

} // namespace

void tickBySample(Thread &Self, uint64_t SampleNs) {
  if (!Self.Time.isTicking())
    return;
  const uint64_t Now = Clock::now();
  const uint64_t Period = Clock::toCycles(min(SampleNs, Second), Now);
  if (!Self.Link.TicksItself.load()) {
    Window *Seen = Locals.Current.load();
    const Window &Current = *Self.Place.resolve(Seen);
    if (!Self.Windows.owns(Current) || isBetweenRows(Self, Seen, Now, Period))
      return;
    Row &Context = *Current.Context.load();
    if (const uint64_t Part = Self.Shared.giveOut(Period, &Context)) {
      Context.Columns[SampledCycles].fetchAdd(Part);
      Context.Columns[Ticks].fetchAdd(1);
      Self.Open.addLook({&Context, Clock::toNs(Part, Now), 0, false}, Now);
    }
    return;
  }
  // A sample never finds its thread waiting, so any wait goes to the row that
  // ran.
  tickOne(Self, Locals, {Now, since(Period, Now), Period}, false,
          [](int) { return WaitMeter::State::Ready; });
}

void Ticker::enlist(Thread &Dense) {
  if (!Dense.Link.IsEnlisted.exchange(true))
    push(Arrivals, Dense, &Thread::NextTicking);
}

void Ticker::tickAll(const ThreadClock::Tick &When, bool IsLast) {
  for (Thread *New = Arrivals.exchange(nullptr); New;) {
    Thread *Next = New->NextTicking;
    New->NextTicking = Enlisted;
    Enlisted = New;
    New = Next;
  }
  for (Thread **Link = &Enlisted; Thread *Each = *Link;) {
    Thread *Next = Each->NextTicking;
    bool Stays = Each->Link.visit([&](ThreadLocals &Theirs) {
      return !Each->Link.TicksItself.load() &&
             tickOne(*Each, Theirs, When, IsLast, stateOf) && !IsLast;
    });
    if (Each->Waits.blocksBriefly())
      Pace.noteBriefWaits();
    if (Each->Measured.TimedFunctions.size())
      Pace.noteTimedCalls();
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

ThreadClock::Tick Ticker::nextTick() {
  const uint64_t Previous = LastTickCycles;
  LastTickCycles = Clock::now();
  return {LastTickCycles, Previous,
          Clock::toCycles(Pace.periodNs(), LastTickCycles)};
}

uint64_t Ticker::randomBelow(uint64_t Limit) {
  return mixHash(++RandomState, LastTickCycles) % Limit;
}

void Ticker::countCost(uint64_t NowNs) {
  if (TicksSinceReading) {
    ++TicksSinceReading;
    if (TicksSinceReading <= TicksPerReading)
      return;
  }
  const uint64_t CpuNs = kernelClock(CLOCK_THREAD_CPUTIME_ID);
  if (TicksSinceReading)
    Pace.spend(TicksPerReading, since(CpuNsAtReading, CpuNs),
               NowNs - WallNsAtReading);
  TicksSinceReading = 1;
  CpuNsAtReading = CpuNs;
  WallNsAtReading = NowNs;
}

uint64_t Ticker::tickIfDue() {
  const uint64_t NowNs = Clock::monotonicNs(), PeriodNs = Pace.periodNs();
  if (!DueNs && hasWork()) {
    // The first tick comes at a random point of a period, as it would have if
    // the ticker had never stopped.
    const uint64_t Now = Clock::now();
    const uint64_t Wait = randomBelow(PeriodNs);
    DueNs = NowNs + Wait;
    LastTickCycles = Now - Clock::toCycles(PeriodNs - Wait, Now);
  }
  if (DueNs && NowNs >= DueNs) {
    TicksWithoutWork = hasWork() ? 0 : TicksWithoutWork + 1;
    tickAll(nextTick(), false);
    if (TheSettings.Clock == ClockChoice::Auto)
      countCost(NowNs);
    // Uneven gaps keep the ticks out of step with the program's own loops.
    DueNs = TicksWithoutWork < LingerTicks
                ? NowNs + Pace.periodNs() / 2 + randomBelow(Pace.periodNs())
                : 0;
  }
  return DueNs ? DueNs - NowNs : UINT64_MAX;
}

void Ticker::recallAll() {
  tickAll(nextTick(), true);
  excuseCost();
  DueNs = 0;
}

void Ticker::forgetAll() {
  Arrivals.store(nullptr);
  Enlisted = nullptr;
  Pace = {};
  excuseCost();
  DueNs = 0;
}

} // namespace dwell
