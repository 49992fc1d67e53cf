#include "rt/threads/Scopes.h"

namespace dwell {

Window &inOpenPhaseSlow(Thread &Self, Window &Target) {
  Site *Open = Self.Measured.PhaseTree.path();
  Site &Wanted = Open ? *Open : NoPhaseSite;
  Row *Context = Target.Context.load();
  if (&phaseOf(*Context) == &Wanted)
    return Target;
  if (Context->isSwitch())
    Context = Context->Parent;
  if (const Site &Own = phaseOf(*Context);
      &Own != &Wanted && &Own != &UnknownPhaseSite)
    Context = Self.Measured.Tree.child(*Context, Wanted);
  // A forked child's row can lie below one of its parent's.
  Window *Entry = Context ? Self.Windows.entryOf(*Context) : nullptr;
  return Entry && Self.Windows.owns(*Entry) ? *Entry : Target;
}

const char *beginPhase(Thread &Self, const char *Label, const char *Subject) {
  Phases &Open = Self.Measured.PhaseTree;
  const uint32_t Depth = Open.depth();
  Window &Current = settle(Self);
  const Moment Now = TheStopwatch.now();
  const char *Lasting = Open.begin(Label, Subject, Now);
  Window &Inside = inOpenPhase(Self, Current);
  if (Open.depth() != Depth)
    openPhase(Self, *Inside.Context.load(), Now);
  enterScope(Self, Inside);
  return Lasting;
}

void endPhase(Thread &Self, const char *Label) {
  uint64_t Cycles;
  Window &Current = settleAndRead(Self, Cycles);
  const Moment Now = TheStopwatch.at(Cycles);
  Self.Measured.PhaseTree.end(Label, Now);
  closeEndedPhases(Self, Now);
  enterScope(Self, inOpenPhase(Self, Current));
}

} // namespace dwell
