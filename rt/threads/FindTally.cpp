#include "rt/threads/FindTally.h"

#include "rt/threads/SlowPaths.h"
#include "rt/threads/Stretches.h"

namespace dwell {
namespace {

/// Returns null if memory ran out.
Row *contextOfCode(CallTree &Tree, const Window &Where) {
  Row *Context = Where.Context.load();
  // A callee that is only counted leaves (unknown path) current when it
  // returns.
  if (isUnknownPath(Context->Callee.load()))
    Context = Context->Parent;
  if (functionOf(*Context))
    return Context;
  static Atomic<Site *> Outside;
  if (!Outside.load())
    Outside.store(noFunctionSite());
  return Outside.load() ? Tree.child(*Context, *Outside.load()) : nullptr;
}

/// Adding one can cost page faults, which are the runtime's time.
Tally *addTally(Thread &Self, Row &Context, const abi::WorkMap &Compiled) {
  Window &Current = settle(Self);
  if (Self.Time.isTicking())
    Self.Place.park(Current);
  WorkMap *Map = internWorkMap(Compiled);
  Tally *Added =
      Map ? Self.Measured.Work.findOrAdd(Self.Measured.Tree, Context, *Map)
          : nullptr;
  chargeRuntime(Self);
  enter(Self, Current);
  return Added;
}

abi::Tally *tallyIn(Thread &Self, Window &Where, const abi::WorkMap &Compiled) {
  if (abi::Tally *Last = Where.LastTally; Last->MapHash == Compiled.Hash)
    return Last;
  Row *Context = contextOfCode(Self.Measured.Tree, Where);
  if (!Context)
    return nullptr;
  const WorkMap *Map = findWorkMap(Compiled.Hash);
  Tally *Found = Map ? Self.Measured.Work.find(*Context, *Map) : nullptr;
  if (!Found)
    Found = addTally(Self, *Context, Compiled);
  return Found ? Where.LastTally = &Found->Shared : nullptr;
}

} // namespace

abi::Tally &findTally(Thread *Self, const abi::WorkMap &Compiled, void *Given) {
  if (Self) {
    Window &Where = Given ? ownWindow(*Self, Given) : currentWindow(*Self);
    if (abi::Tally *Found = tallyIn(*Self, Where, Compiled)) {
      Found->Window = &Where;
      return *Found;
    }
  }
  TheWarnings.addOnce(Warning::WorkLost);
  return *Compiled.Spare.get();
}

} // namespace dwell
