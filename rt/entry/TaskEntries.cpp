#include "rt/entry/TaskEntries.h"

#include "rt/entry/Counting.h"
#include "rt/process/Process.h"
#include "rt/threads/Suspension.h"
#include "rt/threads/TaskSwitch.h"

namespace dwell {
namespace {

using abi::Coroutine;
using abi::SiteCell;

/// Windows are aligned, so this bit tells a task's dwell_call from others.
constexpr uintptr_t OfTask = 1;

Task &taskFor(dwell_task *Handle) {
  return Handle ? *reinterpret_cast<Task *>(Handle) : RootTask;
}

dwell_task *handleOf(Task &Any) { return reinterpret_cast<dwell_task *>(&Any); }

dwell_task *here() {
  Thread *Self = Process::currentThread();
  return handleOf(Self ? taskOf(*Self, *currentWindow(*Self).Context.load())
                       : RootTask);
}

[[gnu::flatten]] void *enter(dwell_task *Handle, abi::Caller From) {
  Thread *Self = Process::currentThread();
  if (!Self)
    return WhileParked;
  Window &Caller = settleForTask(*Self);
  void *Call = reinterpret_cast<char *>(&Caller) + OfTask;
  if (!Handle)
    enter(*Self, Caller);
  return Handle && enterTask(*Self, Caller, taskFor(Handle), Call, From.Stack)
             ? Call
             : &Caller;
}

/// Returns the calling thread if its newest activation is of \p Frame.
Thread *threadIn(const void *Frame) {
  Thread *Self = Process::currentThread();
  const Activation *Newest = Self ? Self->Active.newest() : nullptr;
  return Newest && Newest->Id == Frame ? Self : nullptr;
}

/// Makes the context of the newest activation current, in its open phase.
[[gnu::noinline]] void returnToOwn(Thread &Self, const Window &From) {
  returnTo(Self, From,
           inOpenPhase(Self, ownWindow(Self, Self.Active.newest()->Own)));
}

/// \p Await may be null.
[[gnu::noinline]] void takeUpHeld(Thread &Self, Coroutine &State,
                                  SiteCell *Await) {
  const Window &From = settle(Self);
  Site *Where = Await ? siteOf(*Await) : nullptr;
  auto *Held = static_cast<History *>(State.Held);
  State.Held = nullptr;
  // In a landing pad it may have all that open already.
  if (!Self.Open.hasOwn() && (Held || State.Link))
    resumeCalls(Self, Held,
                Where ? &taskBelow(taskFor(State.Task), *Where) : nullptr);
  returnToOwn(Self, From);
}

void markAsOf(Activation &Begun, const Coroutine &State) {
  Begun.IsCoroutine = true;
  Begun.Link = State.Link;
}

[[gnu::flatten]] void begin(Coroutine *State, void *Frame, SiteCell *Cell,
                            abi::Caller From) {
  *State = {};
  Thread *Self = Process::currentThread();
  if (!Self)
    return;
  Window &Caller = settleForTask(*Self);
  const Step Taken = Cell ? countAt(*Self, Caller, *Cell, 1, From.Address)
                          : Step{&Caller, &Caller};
  const Row &Context = *Taken.Callee->Context.load();
  State->Task = handleOf(taskOf(*Self, Context));
  State->Link = linkForNewCoroutine(*Self);
  Activation *Begun =
      activate(*Self, Frame, From.Stack, *Taken.Caller, *Taken.Callee);
  if (!Begun)
    return enter(*Self, *Taken.Caller);
  markAsOf(*Begun, *State);
  switchTo(*Self, Caller, *Taken.Callee);
  if (const Site *Own = Cell ? siteOfStarted(*Cell) : nullptr;
      DWELL_UNLIKELY(Own && Own->IsTimed.load()))
    openTimedCall(*Self, *Own, Context, InNoFrame);
}

[[gnu::noinline]] void holdOwnCalls(Thread &Self, Coroutine &State) {
  const Window &From = settle(Self);
  State.Held = suspendOwnCalls(Self);
  returnToOwn(Self, From);
}

void suspend(Coroutine *State, void *Frame) {
  if (Thread *Self = Process::currentThread();
      DWELL_UNLIKELY(Self && Self->Open.hasOwn()) && threadIn(Frame))
    holdOwnCalls(*Self, *State);
}

[[gnu::flatten]] void leave(void *Frame) {
  if (Thread *Self = Process::currentThread())
    leaveTask(*Self, Frame);
}

[[gnu::flatten]] void resume(Coroutine *State, void *Frame, SiteCell *Cell,
                             SiteCell *Await, abi::Caller From) {
  Thread *Self = Process::currentThread();
  if (!Self)
    return;
  if (Cell)
    noteIfFirst(*Cell, From.Address);
  Activation *Begun = enterTask(*Self, settleForTask(*Self),
                                taskFor(State->Task), Frame, From.Stack);
  if (!Begun)
    return;
  markAsOf(*Begun, *State);
  if (DWELL_UNLIKELY(State->Held || State->Link))
    takeUpHeld(*Self, *State, Await);
}

void stay(Coroutine *State, void *Frame) {
  if (Thread *Self = threadIn(Frame))
    takeUpHeld(*Self, *State, nullptr);
}

void end(void *Frame) {
  Thread *Self = threadIn(Frame);
  if (!Self || !Self->Open.hasOwn())
    return;
  const Window &From = settle(*Self);
  endOwnCalls(*Self);
  returnToOwn(*Self, From);
}

} // namespace

const abi::TaskEntryPoints OwnTaskEntryPoints = {here,  enter,  begin, suspend,
                                                 leave, resume, stay,  end};

[[gnu::flatten]] void *finishTask(void *Call) {
  if (!(reinterpret_cast<uintptr_t>(Call) & OfTask))
    return Call;
  Thread *Self = Process::currentThread();
  return Self && leaveTask(*Self, Call) ? nullptr
                                        : static_cast<char *>(Call) - OfTask;
}

} // namespace dwell
