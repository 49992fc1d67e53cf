// docs/unwinding.md explains why no read here can fault.

#include "rt/sampling/Unwinder.h"

#include <pthread.h>

#include "rt/sampling/MetModules.h"
#include "rt/sampling/RuleCache.h"
#include "rt/support/Checks.h"
#include "rt/support/Machine.h"
#include "rt/unwind/MachineCode.h"
#include "rt/unwind/Registers.h"

namespace dwell {

/// A thread borrows one for each unwind, so there are only as many as have been
/// in use at once. Only the pages that are touched take memory, so the parts
/// that most unwinds use lie together.
struct UnwindSpace {
  char StackPage[SmallestPage], ModulePage[SmallestPage];
  LocatingSpace Locating;
  /// unwindFromHere runs on this.
  alignas(16) char OwnStack[48 << 10];

  Atomic<bool> IsBorrowed;
  /// The one that was made before it.
  UnwindSpace *Older;
  Copier StackCopies, ModuleCopies;
  Registers Now;
  MetModules Modules;
  Frame Frames[Stack::MaxDepth];
};

namespace {

/// These bound the time of one unwind, at about a microsecond for each page.
/// Tables are read only until their rules are in the cache.
constexpr unsigned MostStackCopies = 256, MostModuleCopies = 4096;
/// How often one unwind may pass to a stack at a lower address.
constexpr unsigned MostDescents = 8;

/// One unwind, which starts from the registers in its space.
class Walk {
public:
  Walk(Thread &Self, UnwindSpace &Space);

  /// Adds a frame that is not on the stack. It must come before run.
  void addRunning(uintptr_t Address);

  /// Leaves out the first frames, up to one whose stack pointer is above
  /// \p Hidden.
  Stack run(uintptr_t Hidden);

private:
  bool enterModuleOf(uintptr_t Address, bool IsRunning);
  Reader codeAround(uintptr_t Address) const;
  const Rule &describeInterrupted(uintptr_t Address, bool IsRunning);
  const Rule &describeCalling(uintptr_t Return);
  const Rule &describeNewCall(uintptr_t Return);
  const Rule &use(CachedRule &Entry);
  bool mayDescend(uintptr_t From, uintptr_t To);
  void reachStack();

  const Rule &bare(Rule::Kinds Kind) {
    Fresh.ToCaller.Kind = Kind;
    return Fresh.ToCaller;
  }

  UnwindSpace &Space;
  ThreadStack &Bounds;
  Registers &Now;
  Reader StackMemory;
  uintptr_t Scheduler;
  uint32_t Size = 0;
  unsigned Descents = 0;

  /// The frame that was last described, and its module. If it cannot be a frame
  /// at all, its module is null.
  Frame Described;
  const MetModule *Home = nullptr;
  /// The cache's entry for the last frame that had one.
  CachedRule *Callee = nullptr;
  /// It describes a frame that has none.
  CachedRule Fresh;
};

Walk::Walk(Thread &Self, UnwindSpace &Space)
    : Space(Space), Bounds(Self.Unwinds.Bounds), Now(Space.Now),
      StackMemory{{}, &Space.StackCopies}, Scheduler(Self.Active.scheduler()) {
  DWELL_CHECK(areSignalsBlocked());
  if (const pthread_t Descriptor = pthread_self();
      Self.Unwinds.Descriptor != Descriptor ||
      Self.Unwinds.CyclesAtStart != Self.Life.CyclesAtStart) {
    Self.Unwinds.Descriptor = Descriptor;
    Self.Unwinds.CyclesAtStart = Self.Life.CyclesAtStart;
    Bounds.find();
  }
  Space.StackCopies.restart(Space.StackPage, MostStackCopies);
  Space.ModuleCopies.restart(Space.ModulePage, MostModuleCopies);
  Space.Modules.restart();
  Fresh.LastCaller = Fresh.Branches[0] = Fresh.Branches[1] = {};
  reachStack();
}

void Walk::reachStack() { StackMemory.Safe = Bounds.reach(Now.stackPointer()); }

/// Returns whether \p Address is in the code of a module with a file.
[[gnu::always_inline]] inline bool Walk::enterModuleOf(uintptr_t Address,
                                                       bool IsRunning) {
  if (DWELL_LIKELY(Home && Home->Code.holds(Address)))
    return true;
  Home = Space.Modules.find(Address, IsRunning, Space.ModuleCopies,
                            Space.Locating);
  return Home && Home->Code.holds(Address);
}

/// Code can be executable and yet not readable, so it is tested first.
Reader Walk::codeAround(uintptr_t Address) const {
  const uintptr_t Start = max(Address - CodeReach, Home->Code.Start),
                  End = min(Address + CodeReach, Home->Code.end());
  const bool IsSafe = Home->Stay != LoadedModule::Unsure &&
                      isPageReadable(Start) &&
                      (Start / SmallestPage == (End - 1) / SmallestPage ||
                       isPageReadable(End - 1));
  return {{Start, IsSafe ? End - Start : 0}, &Space.ModuleCopies};
}

/// These addresses are too many, and too seldom the same, for the cache.
const Rule &Walk::describeInterrupted(uintptr_t Address, bool IsRunning) {
  const bool IsInModule = enterModuleOf(Address, IsRunning);
  Described = {};
  if (Home)
    Described.Where = {Home->Identity, Address - Home->Bias};
  if (FunctionRecord Function;
      IsInModule && findFunction(Home->Tables, Address, Function)) {
    Fresh.Function = {
        {}, static_cast<uint32_t>(Address - Function.Code.Start), {}};
    Described.Owner = Fresh.Function.get(Described.Where, Home->OwnersVersion);
    return Fresh.ToCaller = ruleAt(Home->Tables.Memory, Function, Address);
  }
  if (Now.endsSignal(StackMemory))
    return bare(Rule::Signal);
  if (!IsInModule)
    return bare(Rule::Unknown);
  return Fresh.ToCaller = ruleFromCode(codeAround(Address), Address);
}

[[gnu::always_inline]] inline const Rule &Walk::use(CachedRule &Entry) {
  Described = {Entry.Where,
               Entry.Function.get(Entry.Where, Home->OwnersVersion)};
  return Entry.ToCaller;
}

[[gnu::always_inline]] inline const Rule &
Walk::describeCalling(uintptr_t Return) {
  if (!enterModuleOf(Return - 1, /*IsRunning=*/false))
    return describeNewCall(Return);
  const Instruction Call = {Home->Identity, Return - 1 - Home->Bias};
  CachedRule *Entry = Callee ? Callee->LastCaller.load() : nullptr;
  if (DWELL_UNLIKELY(!Entry || !Entry->isFor(Call))) {
    Entry = findRule(Call);
    if (!Entry)
      return describeNewCall(Return);
    if (Callee)
      Callee->LastCaller.store(Entry);
  }
  return use(*(Callee = Entry));
}

/// For a return address that is not in the cache, and may be no such thing.
[[gnu::noinline, gnu::cold]] const Rule &
Walk::describeNewCall(uintptr_t Return) {
  Described = {};
  Callee = nullptr;
  const uintptr_t Address = Return - 1;
  const bool IsInModule = Home && Home->Code.holds(Address);
  const unsigned Failures = Space.ModuleCopies.numFailures();
  FunctionRecord Function;
  const bool HasTable =
      IsInModule && findFunction(Home->Tables, Address, Function);
  if (!HasTable && Now.endsSignal(StackMemory))
    return bare(Rule::Signal);
  // Code that makes a fiber by hand often gives it a null return address.
  if (!Return && !StackMemory.Safe.holds(Now.stackPointer()))
    return bare(Rule::First);
  if (!IsInModule) {
    if (Home && Home->Identity == &GeneratedCode &&
        followsCall({{}, &Space.ModuleCopies}, Return))
      Described.Where = {&GeneratedCode, Address};
    return bare(Rule::Unknown);
  }

  const Instruction Call = {Home->Identity, Address - Home->Bias};
  if (!(HasTable && Function.EndsSignal)) {
    const Reader Code = codeAround(Return);
    // Where the code cannot be read, the table has to be believed.
    uint8_t Last;
    if (Code.read(Address, Last) ? !followsCall(Code, Return) : !HasTable) {
      // makecontext has a fiber return to the start of a function.
      const bool StartsFunction =
          findFunction(Home->Tables, Return, Function) &&
          Function.Code.Start == Return;
      return bare(StartsFunction ? Rule::First : Rule::Unknown);
    }
  }
  if (!HasTable) {
    Described.Where = Call;
    return bare(Rule::Unknown);
  }
  Fresh.Where = Call;
  Fresh.Function = {
      {}, static_cast<uint32_t>(Address - Function.Code.Start), {}};
  Fresh.ToCaller = ruleAt(Home->Tables.Memory, Function, Address);
  // A copy that failed this time may succeed the next.
  if (Fresh.ToCaller.Kind != Rule::Unknown ||
      Space.ModuleCopies.numFailures() == Failures)
    Callee = keepRule(Fresh);
  return use(Callee ? *Callee : Fresh);
}

/// A caller's frame is above its callee's, unless they are on two stacks.
bool Walk::mayDescend(uintptr_t From, uintptr_t To) {
  return From != To &&
         !(StackMemory.Safe.holds(From) && StackMemory.Safe.holds(To)) &&
         ++Descents <= MostDescents;
}

void Walk::addRunning(uintptr_t Address) {
  describeInterrupted(Address, /*IsRunning=*/true);
  Space.Frames[Size++] = Described;
}

Stack Walk::run(uintptr_t Hidden) {
  bool IsWhole = false, WasInTask = false;
  // Frames that are left out count too, so that no stack is endless.
  for (uint32_t Steps = 0;
       Size < Stack::MaxDepth && Steps < 2 * Stack::MaxDepth; ++Steps) {
    const uintptr_t Pointer = Now.stackPointer();
    const bool IsInterrupted = Now.isInterrupted();
    const Rule &ToCaller = DWELL_UNLIKELY(IsInterrupted)
                               ? describeInterrupted(Now.address(), !Steps)
                               : describeCalling(Now.address());
    if (Pointer > Hidden) {
      Hidden = 0;
      // The code that ends a signal called nothing, so it is no caller.
      if (DWELL_LIKELY(Described.Where.In && ToCaller.Kind != Rule::Signal) ||
          !Size)
        Space.Frames[Size++] = Described;
      // A task's stack ends with the function that entered it. A handler's
      // stack may lie anywhere, so only a step across that place counts.
      if (Pointer == Scheduler || (Pointer > Scheduler && WasInTask)) {
        IsWhole = true;
        break;
      }
      WasInTask = Pointer < Scheduler;
    }

    if (DWELL_LIKELY(ToCaller.Kind == Rule::Direct ||
                     ToCaller.Kind == Rule::Indirect)) {
      if (!Now.step(ToCaller, StackMemory))
        break;
      // Only an interrupted function can have nothing on the stack.
      const uintptr_t Next = Now.stackPointer();
      if (DWELL_UNLIKELY(Next <= Pointer) &&
          !(IsInterrupted && Next == Pointer) && !mayDescend(Pointer, Next))
        break;
    } else if (ToCaller.Kind == Rule::Signal) {
      if (!Now.stepOverSignal(StackMemory))
        break;
      reachStack();
    } else {
      // The loader's first function has no table.
      IsWhole = ToCaller.Kind == Rule::First ||
                (Described.Where.In && ThreadStack::isStartOfProcess(Pointer));
      break;
    }
  }
  if (!Size)
    Space.Frames[Size++] = {};
  return {Space.Frames, Size, IsWhole};
}

Atomic<UnwindSpace *> NewestSpace;

bool tryToBorrow(UnwindSpace &Space) {
  return !Space.IsBorrowed.load() && !Space.IsBorrowed.exchange(true);
}

/// Returns null if memory ran out.
UnwindSpace *borrowSpace(Thread &Self) {
  // The one that it had last is likely to be in its core's cache.
  UnwindSpace *&Space = Self.Unwinds.Space;
  if (Space && tryToBorrow(*Space))
    return Space;
  for (Space = NewestSpace.load(); Space; Space = Space->Older)
    if (tryToBorrow(*Space))
      return Space;
  Space = static_cast<UnwindSpace *>(mapPages(sizeof(UnwindSpace)));
  if (!Space) {
    warn(Warning::OutOfMemory);
    return nullptr;
  }
  Space->IsBorrowed.store(true);
  do
    Space->Older = NewestSpace.load();
  while (!NewestSpace.replace(Space->Older, Space));
  return Space;
}

struct Request {
  Thread &Self;
  void (*Use)(Thread &, const Stack &, void *);
  void *Argument;
  uintptr_t Hidden;

  static void serve(void *Own) {
    auto &[Self, Use, Argument, Hidden] = *static_cast<Request *>(Own);
    Use(Self, Walk(Self, *Self.Unwinds.Space).run(Hidden), Argument);
  }
};

} // namespace

BorrowedStack::~BorrowedStack() {
  if (Space)
    Space->IsBorrowed.store(false);
}

BorrowedStack unwind(Thread &Self, const ucontext_t &Interrupted) {
  UnwindSpace *Space = borrowSpace(Self);
  if (!Space)
    return {{}, nullptr};
  Space->Now.takeFrom(Interrupted);
  Walk Up(Self, *Space);
  if (!Self.PausedIn)
    return {Up.run(0), Space};
  Up.addRunning(Self.PausedIn);
  const Stack Found = Up.run(Self.PausedBelow);
  // The address is in a function that dwell called, or is the call of dwell.
  const Frame *Frames = Found.Frames;
  const bool IsRepeated = Found.Size > 1 &&
                          Frames[0].Where.In == Frames[1].Where.In &&
                          Frames[0].Where.Address == Frames[1].Where.Address;
  return {{Frames + IsRepeated, Found.Size - IsRepeated, Found.IsWhole}, Space};
}

[[gnu::noinline]] void
unwindFromHere(Thread &Self, void (*Use)(Thread &, const Stack &, void *),
               void *Argument) {
  UnwindSpace *Space = borrowSpace(Self);
  if (!Space)
    return Use(Self, {}, Argument);
  Space->Now.takeFromHere();
  Request Asked = {Self, Use, Argument, Space->Now.stackPointer()};
  dwellCallOnStack(
      [](void *Own) { dwellCallSavingVectors(Request::serve, Own); }, &Asked,
      reinterpret_cast<uintptr_t>(Space->OwnStack) + sizeof Space->OwnStack);
  Space->IsBorrowed.store(false);
}

} // namespace dwell
