// The runtime's exported functions, each of which goes to the primary copy.

#include "rt/entry/Copies.h"
#include "rt/threads/QuickSwitch.h"

using dwell::primary;
using dwell::abi::Coroutine;
using dwell::abi::SiteCell;

namespace {

dwell_call startCall(dwell_site *Site, bool IsExternal) {
  return {primary().StartSite(Site, IsExternal).Caller};
}

const dwell::abi::TaskEntryPoints &tasks() { return *primary().Tasks; }

[[gnu::always_inline]] inline dwell::abi::Caller caller() {
  return {reinterpret_cast<uintptr_t>(__builtin_return_address(0)),
          reinterpret_cast<uintptr_t>(__builtin_dwarf_cfa())};
}

} // namespace

extern "C" {

DWELL_API_ void DWELL_ADD_SITES(dwell::abi::SiteTable *Table) {
  primary().AddSites(Table);
}

DWELL_API_ void *DWELL_HOST_CALL(dwell::abi::HostCall Call, int Number,
                                 void *Pointer) {
  return primary().OnHostCall(Call, Number, Pointer);
}

DWELL_API_ dwell::abi::TimedStart DWELL_START_TIMED(dwell::abi::SiteCell *Cell,
                                                    void *Frame) {
  return primary().StartTimed(Cell, Frame);
}

DWELL_API_ void DWELL_FINISH_TIMED(dwell::abi::SiteCell *Cell, void *Caller,
                                   dwell::abi::TimedStart Start) {
  primary().FinishTimed(Cell, Caller, Start);
}

/// The start file of every program and library calls this before the object's
/// constructors, if it is defined. gprof's definition takes precedence.
// NOLINTNEXTLINE(readability-identifier-naming)
[[gnu::weak]] DWELL_API_ void __gmon_start__() {
  // What is loaded before the runtime has started is looked at then.
  if (dwell::hasBeenConstructed())
    primary().OnHostCall(dwell::abi::HostCall::ObjectLoaded, 0,
                         __builtin_return_address(0));
}

DWELL_API_ void dwell_phase_begin(const char *Name, const char *Subject) {
  primary().BeginPhase(Name, Subject);
}
DWELL_API_ void dwell_phase_end(const char *Name) { primary().EndPhase(Name); }
DWELL_API_ void dwell_count(const char *Name, int64_t Amount) {
  primary().Count(Name, Amount);
}

DWELL_API_ void dwell_note_alloc(const void *Block, size_t Bytes) {
  primary().NoteAlloc(Block, Bytes);
}
DWELL_API_ void dwell_note_free(const void *Block) {
  primary().NoteFree(Block);
}

DWELL_API_ void dwell_pause() { primary().SetPaused(true); }
DWELL_API_ void dwell_resume() { primary().SetPaused(false); }
DWELL_API_ void dwell_reset() { primary().Reset(); }
DWELL_API_ int dwell_dump(const char *Path) { return primary().Dump(Path); }

DWELL_API_ dwell_profile *dwell_snapshot(int IncludeUnused) {
  return primary().Snapshot(IncludeUnused != 0);
}
DWELL_API_ void dwell_profile_free(dwell_profile *Profile) {
  primary().FreeSnapshot(Profile);
}

DWELL_API_ dwell_site *dwell_site_for(const char *Name, const char *File,
                                      int Line) {
  return primary().SiteFor(Name, File, Line);
}
DWELL_API_ dwell_call dwell_start_call(dwell_site *Site) {
  return startCall(Site, false);
}
DWELL_API_ dwell_call dwell_start_nested_call(dwell_site *Site) {
  return startCall(Site, true);
}
DWELL_API_ void dwell_finish_call(dwell_call Call) {
  primary().FinishCall(Call.caller);
}
DWELL_API_ void dwell_finish_nested_call(dwell_call Call) {
  primary().FinishCall(Call.caller);
}

DWELL_API_ dwell_task *dwell_task_here() { return tasks().Here(); }
DWELL_API_ dwell_call dwell_task_enter(dwell_task *Task) {
  return {tasks().Enter(Task, caller())};
}

DWELL_API_ void DWELL_CORO_BEGIN(Coroutine *State, void *Frame,
                                 SiteCell *Cell) {
  tasks().Begin(State, Frame, Cell, caller());
}
DWELL_API_ void DWELL_CORO_SUSPEND(Coroutine *State, void *Frame) {
  if (!dwell::suspendQuickly())
    tasks().Suspend(State, Frame);
}
DWELL_API_ void DWELL_CORO_LEAVE(void *Frame) {
  if (!dwell::leaveQuickly(Frame))
    tasks().Leave(Frame);
}
DWELL_API_ void DWELL_CORO_RESUME(Coroutine *State, void *Frame, SiteCell *Cell,
                                  SiteCell *Await) {
  if (!dwell::resumeQuickly(*State, Frame, Cell, caller().Stack))
    tasks().Resume(State, Frame, Cell, Await, caller());
}
DWELL_API_ void DWELL_CORO_STAY(Coroutine *State, void *Frame) {
  tasks().Stay(State, Frame);
}
DWELL_API_ void DWELL_CORO_END(void *Frame) { tasks().End(Frame); }
}

DWELL_API_ const char *dwell::Phase::begin(const char *Name,
                                           const char *Subject) {
  return primary().BeginPhase(Name, Subject);
}
