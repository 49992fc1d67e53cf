// What the primary copy of the runtime does for each probe and API call.

#include "rt/collect/Pause.h"
#include "rt/collect/Snapshot.h"
#include "rt/entry/Copies.h"
#include "rt/process/HostCalls.h"
#include "rt/process/Process.h"
#include "rt/sampling/Modules.h"
#include "rt/threads/ProfileLock.h"
#include "rt/threads/SlowPaths.h"

namespace dwell {
namespace {

using abi::SiteRecord;
using abi::Windows;

/// For a thread that got no memory: every later probe misses again.
constexpr Windows Nowhere = {WhileParked, WhileParked};

Windows toWindows(Step Taken) { return {Taken.Caller, Taken.Callee}; }

Windows stayIn(Thread &Self, Window &Target) {
  enter(Self, Target);
  return {&Target, &Target};
}

Windows callFrom(Thread &Self, Window &Caller, const SiteRecord &Record,
                 uint64_t Hits) {
  const uint32_t Offset =
      __atomic_load_n(&Record.Cell.get()->SlotOffset, __ATOMIC_RELAXED);
  return toWindows(call(Self, Caller, Offset, Record, Hits));
}

Windows start(Thread &Self, const SiteRecord *Record) {
  Window &Caller = settle(Self);
  return Record ? callFrom(Self, Caller, *Record, 1) : stayIn(Self, Caller);
}

Windows finish(Thread &Self, void *Caller) {
  settle(Self);
  return stayIn(Self, ownWindow(Self, Caller));
}

Windows move(Thread &Self, const SiteRecord *Record, void *Caller,
             uint64_t Hits) {
  settle(Self);
  return callFrom(Self, ownWindow(Self, Caller), *Record, Hits);
}

Windows startSite(Thread &Self, dwell_site *Handle, bool IsExternal) {
  auto *Callee = reinterpret_cast<Site *>(Handle);
  Window &Caller = settle(Self);
  if (Callee && IsExternal)
    Callee = asExternal(*Callee);
  if (!Callee)
    return stayIn(Self, Caller);
  return toWindows(call(Self, Caller, Callee->SlotOffset.load(), *Callee, 1));
}

template <auto Probe, class... Types> Windows onThisThread(Types... Arguments) {
  Thread *Self = Process::currentThread();
  return Self ? Probe(*Self, Arguments...) : Nowhere;
}

void addSites(const SiteRecord *Records, size_t Count) {
  setUpForLibrary();
  if (!Process::ensureStarted() || !Count)
    return;
  Module *Home = moduleHolding(Records);
  for (size_t I = 0; I < Count; ++I)
    if (Site *Each = siteOf(Records[I]);
        Each && Each->Kind != SiteKind::ExternalCall)
      Each->Home.replace(nullptr, Home);
}

const char *beginPhase(const char *Label, const char *Subject) {
  Thread *Self = Process::currentThread();
  return Self ? Self->Measured.PhaseTree.begin(Label, Subject,
                                               TheStopwatch.now())
              : "";
}

void endPhase(const char *Label) {
  if (Thread *Self = Process::currentThread())
    Self->Measured.PhaseTree.end(Label, TheStopwatch.now());
}

[[gnu::flatten]] void count(const char *Label, int64_t Amount) {
  if (Thread *Self = Process::currentThread(); Self && !TheStopwatch.isPaused())
    Self->Measured.NamedCounters.add(Label, Amount, TheStopwatch.epoch());
}

template <auto Change, class... Types> void underLock(Types... Arguments) {
  if (!Process::ensureStarted())
    return;
  const ProfileLock Lock;
  Change(Arguments...);
}

dwell_profile *snapshot(bool IncludeUnused) {
  return Process::ensureStarted() ? takeSnapshot(IncludeUnused) : nullptr;
}

dwell_site *siteFor(const char *Label, const char *File, int Line) {
  return reinterpret_cast<dwell_site *>(dynamicSite(Label, File, Line));
}

} // namespace

const abi::EntryPoints OwnEntryPoints = {onThisThread<start>,
                                         onThisThread<finish>,
                                         onThisThread<move>,
                                         addSites,
                                         onHostCall,
                                         beginPhase,
                                         endPhase,
                                         count,
                                         underLock<setPaused>,
                                         underLock<resetProfile>,
                                         Process::dumpOnRequest,
                                         snapshot,
                                         freeSnapshot,
                                         siteFor,
                                         onThisThread<startSite>};

// The assembly entries call these. Locals.Self is set only in the primary copy.
extern "C" {

[[gnu::flatten]] Windows dwellStartSlow(const SiteRecord *Record) {
  Thread *Self = Locals.Self;
  return DWELL_LIKELY(Self) ? start(*Self, Record) : primary().Start(Record);
}

[[gnu::flatten]] Windows dwellFinishSlow(void *Caller) {
  Thread *Self = Locals.Self;
  return DWELL_LIKELY(Self) ? finish(*Self, Caller) : primary().Finish(Caller);
}

[[gnu::flatten]] Windows dwellMoveSlow(const SiteRecord *Record, void *Caller,
                                       uint64_t Hits) {
  Thread *Self = Locals.Self;
  return DWELL_LIKELY(Self) ? move(*Self, Record, Caller, Hits)
                            : primary().Move(Record, Caller, Hits);
}
}

} // namespace dwell
