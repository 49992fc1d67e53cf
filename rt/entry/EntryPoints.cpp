// What the primary copy of the runtime does for each probe and API call.

#include "rt/base/Settings.h"
#include "rt/collect/Pause.h"
#include "rt/collect/Snapshot.h"
#include "rt/entry/Copies.h"
#include "rt/entry/Counting.h"
#include "rt/entry/TaskEntries.h"
#include "rt/process/HostCalls.h"
#include "rt/process/Process.h"
#include "rt/sampling/Modules.h"
#include "rt/threads/FindTally.h"
#include "rt/threads/ProfileLock.h"
#include "rt/threads/Scopes.h"
#include "rt/tree/SiteLists.h"

namespace dwell {
namespace {

using abi::SiteCell;
using abi::Windows;

/// For a thread that got no memory: every later probe misses again.
Windows nowhere() {
  WhileParked->LastTally = &NoTally;
  return {WhileParked, WhileParked};
}

Windows toWindows(Step Taken) { return {Taken.Caller, Taken.Callee}; }

Windows stayIn(Thread &Self, Window &Target) {
  enter(Self, Target);
  return {&Target, &Target};
}

Windows enterCallee(Thread &Self, Step Taken) {
  if (const Row &Context = *Taken.Callee->Context.load();
      DWELL_UNLIKELY(TheTimeline.isOn() && Context.isTimelineCall())) {
    enterScope(Self, *Taken.Callee);
    openExternalCall(Self, Context);
  } else {
    enter(Self, *Taken.Callee);
  }
  return toWindows(Taken);
}

Windows start(Thread &Self, SiteCell *Cell, uintptr_t From) {
  Window &Caller = settle(Self);
  return Cell ? enterCallee(Self, countAt(Self, Caller, *Cell, 1, From))
              : stayIn(Self, Caller);
}

Windows countCall(Thread &Self, SiteCell *Cell, uintptr_t From) {
  const Step Taken = countAt(Self, settle(Self), *Cell, 1, From);
  enter(Self, *Taken.Caller);
  return toWindows(Taken);
}

Windows enterCall(Thread &Self, SiteCell *Cell) {
  return enterCallee(Self, countAt(Self, settle(Self), *Cell, 0, 0));
}

/// Returns the window that stands, here and now, for one that a frame kept.
Window &restored(Thread &Self, const Window &From, void *Saved) {
  Window &Own = ownWindow(Self, Saved);
  return haveOneScope(Own, From) ? Own : inOpenPhase(Self, Own);
}

Windows finish(Thread &Self, void *Caller) {
  const Window &From = settle(Self);
  Window &Target = restored(Self, From, Caller);
  returnTo(Self, From, Target);
  return {&Target, &Target};
}

Windows move(Thread &Self, SiteCell *Cell, void *Caller, uint64_t Hits) {
  const Window &From = settle(Self);
  const Step Taken =
      countAt(Self, restored(Self, From, Caller), *Cell, Hits, 0);
  returnTo(Self, From, *Taken.Callee);
  return toWindows(Taken);
}

[[gnu::flatten]] abi::TimedStart startTimed(SiteCell *Cell, void *Frame) {
  Thread *Self = Process::currentThread();
  const Site *Function = siteOfStarted(*Cell);
  if (!Self || !Function)
    return {};
  const Window &Own = currentWindow(*Self);
  moveLatch(Own);
  return openTimedCall(*Self, *Function, *Own.Context.load(),
                       reinterpret_cast<uintptr_t>(Frame));
}

[[gnu::flatten]] void finishTimed(SiteCell *Cell, void *Caller,
                                  abi::TimedStart Start) {
  Thread *Self = Process::currentThread();
  if (!Self)
    return;
  uint64_t Cycles;
  settleAndRead(*Self, Cycles);
  if (const Site *Function = siteOfStarted(*Cell); Function && Start.Cycles)
    closeTimedCall(*Self, *Function, Start, Cycles);
  enterScope(*Self, inOpenPhase(*Self, ownWindow(*Self, Caller)));
}

Windows startSite(Thread &Self, dwell_site *Handle, bool IsExternal) {
  auto *Callee = reinterpret_cast<Site *>(Handle);
  Window &Caller = settle(Self);
  if (Callee && IsExternal)
    Callee = asExternal(*Callee);
  if (!Callee)
    return stayIn(Self, Caller);
  return enterCallee(
      Self, count(Self, Caller, Callee->SlotOffset.load(), *Callee, 1));
}

template <auto Probe, class... Types> Windows onThisThread(Types... Arguments) {
  Thread *Self = Process::currentThread();
  return Self ? Probe(*Self, Arguments...) : nowhere();
}

abi::Tally *tallyFor(const abi::WorkMap *Map, void *Given) {
  return &findTally(Process::currentThread(), *Map, Given);
}

void finishCall(void *Call) {
  if (void *Caller = finishTask(Call))
    onThisThread<finish>(Caller);
}

void addSites(abi::SiteTable *Table) {
  setUpForLibrary();
  if (!Process::ensureStarted())
    return;
  Process::noteProfiledCode();
  if (!Table)
    return;
  const Instruction Place = placeOfData(Table);
  Table->Bias = reinterpret_cast<uintptr_t>(Table) - Place.Address;
  __atomic_store_n(&Table->Home, Place.In, __ATOMIC_RELEASE);
  for (uint32_t I = 0; I < Table->Count; ++I) {
    Site *Each = siteOf(Table->cells()[I]);
    if (!Each)
      break;
    if (Each->Kind != SiteKind::ExternalCall)
      Each->Home.replace(nullptr, Place.In);
  }
}

const char *onPhaseBegin(const char *Label, const char *Subject) {
  Thread *Self = Process::currentThread();
  return Self ? beginPhase(*Self, Label, Subject) : "";
}

void onPhaseEnd(const char *Label) {
  if (Thread *Self = Process::currentThread())
    endPhase(*Self, Label);
}

[[gnu::flatten]] void addToCounter(const char *Label, int64_t Amount) {
  Thread *Self = Process::currentThread();
  if (!Self || TheStopwatch.isPaused())
    return;
  const Name *Known =
      Self->Measured.NamedCounters.add(Label, Amount, TheStopwatch.epoch());
  if (DWELL_UNLIKELY(TheTimeline.isOn()) && Known)
    TheTimeline.add(
        Self->Events, format::EventKind::Count,
        {Self->Life.Id, 0, Clock::now(), static_cast<uint64_t>(Amount), Known});
}

void noteAlloc(const void *Block, size_t Bytes) {
  if (TheHeapRecorder)
    TheHeapRecorder->NoteAlloc(Block, Bytes);
}

void noteFree(const void *Block) {
  if (TheHeapRecorder)
    TheHeapRecorder->NoteFree(Block);
}

template <auto Change, class... Types> void underLock(Types... Arguments) {
  if (!Process::ensureStarted())
    return;
  const RuntimeWork Aside;
  const ProfileLock Lock;
  Change(Arguments...);
}

dwell_profile *snapshot(bool IncludeUnused) {
  if (!Process::ensureStarted())
    return nullptr;
  const RuntimeWork Aside;
  return takeSnapshot(IncludeUnused);
}

dwell_site *siteFor(const char *Label, const char *File, int Line) {
  return reinterpret_cast<dwell_site *>(dynamicSite(Label, File, Line));
}

/// For a probe that has come to this copy, and so uses its words.
const abi::EntryPoints &primaryFor(SiteCell *Cell) {
  if (Cell && &primary() != &OwnEntryPoints)
    Cell->set(SiteCell::UsesOtherWords);
  return primary();
}

} // namespace

const abi::EntryPoints OwnEntryPoints = {onThisThread<start>,
                                         onThisThread<countCall>,
                                         onThisThread<enterCall>,
                                         onThisThread<finish>,
                                         onThisThread<move>,
                                         tallyFor,
                                         addSites,
                                         onHostCall,
                                         onPhaseBegin,
                                         onPhaseEnd,
                                         addToCounter,
                                         underLock<setPaused>,
                                         underLock<resetProfile>,
                                         Process::dumpOnRequest,
                                         snapshot,
                                         freeSnapshot,
                                         siteFor,
                                         onThisThread<startSite>,
                                         startTimed,
                                         finishTimed,
                                         noteAlloc,
                                         noteFree,
                                         finishCall,
                                         &OwnTaskEntryPoints};

// The assembly entries call these. Locals.Self is set only in the primary copy.
extern "C" {

[[gnu::flatten]] Windows dwellStartSlow(SiteCell *Cell, uintptr_t From) {
  Thread *Self = Locals.Self;
  return DWELL_LIKELY(Self) ? start(*Self, Cell, From)
                            : primaryFor(Cell).Start(Cell, From);
}

[[gnu::flatten]] Windows dwellCountSlow(SiteCell *Cell, uintptr_t From) {
  Thread *Self = Locals.Self;
  return DWELL_LIKELY(Self) ? countCall(*Self, Cell, From)
                            : primaryFor(Cell).CountCall(Cell, From);
}

[[gnu::flatten]] Windows dwellEnterSlow(SiteCell *Cell) {
  Thread *Self = Locals.Self;
  return DWELL_LIKELY(Self) ? enterCall(*Self, Cell)
                            : primaryFor(Cell).Enter(Cell);
}

[[gnu::flatten]] Windows dwellFinishSlow(void *Caller) {
  Thread *Self = Locals.Self;
  return DWELL_LIKELY(Self) ? finish(*Self, Caller) : primary().Finish(Caller);
}

[[gnu::flatten]] Windows dwellMoveSlow(SiteCell *Cell, void *Caller,
                                       uint64_t Hits) {
  Thread *Self = Locals.Self;
  return DWELL_LIKELY(Self) ? move(*Self, Cell, Caller, Hits)
                            : primaryFor(Cell).Move(Cell, Caller, Hits);
}

Windows dwellTallySlow(const abi::WorkMap *Map, void *Given) {
  return {primary().FindTally(Map, Given), nullptr};
}
}

} // namespace dwell
