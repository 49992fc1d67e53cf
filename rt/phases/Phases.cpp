#include "rt/phases/Phases.h"

namespace dwell {
namespace {

NameQuota PhaseQuota = {
    16384, "(other phases)", Warning::TooManyPhaseNames, {}};
NameQuota SubjectQuota = {
    262144, "(other subjects)", Warning::TooManySubjects, {}};

/// The (other phases) node stands for any phase, so any name ends it.
bool isOverflow(const Phases::Phase &Each) {
  return Each.Label.load()->text() == PhaseQuota.OverflowName;
}

} // namespace

void SubjectFigures::zero() {
  Calls.store(0);
  TotalNs.store(0);
}

Phases::Phase *Phases::childFor(Phase *Parent, const Name &Label,
                                uint32_t Epoch) {
  if (Phase *Known = Tree.find(Parent, Label))
    return Known;
  const uint32_t Depth = Parent ? Parent->Own.Depth + 1 : 0;
  const Name *Used = &Label;
  if (Tree.size() >= MaxPaths) {
    warn(Warning::TooManyPhases);
    Used = Parent && isOverflow(*Parent) ? nullptr
                                         : internName(PhaseQuota.OverflowName);
  }
  Phase *Added =
      Used && Depth < MaxDepth ? Tree.findOrAdd(Parent, *Used, Epoch) : nullptr;
  if (Added) {
    Added->Own.Depth = Depth;
    Added->Own.Path = phaseSite(*Used, Parent ? Parent->Own.Path : nullptr);
  }
  return Added;
}

Phases::Phase *Phases::phaseAt(const Site *Path) {
  if (!Path)
    return nullptr;
  Phase *Parent = phaseAt(phaseAround(*Path));
  Phase *Own = childFor(Parent, *Path->Symbol, TheStopwatch.epoch());
  return Own ? Own : Parent;
}

Phases::Phase *Phases::inheritedNamed(const Name &Label) const {
  Phase *Each = Around.Inherited;
  while (Each && Each->Label.load() != &Label)
    Each = Each->Parent;
  return Each;
}

inline Phases::OpenPhase *Phases::open(Phase &Node, uint64_t Start) {
  OpenPhase *Opened = NumOpen < MaxDepth ? Open.reach(NumOpen) : nullptr;
  if (!Opened)
    return nullptr;
  Opened->About = topic();
  Opened->Older = Newest;
  Newest = Opened;
  ++NumOpen;
  Opened->Node = &Node;
  Opened->Outer = Around.Innermost;
  Opened->Named = nullptr;
  Opened->Start = Start;
  Opened->NodeBefore = Node.Own.OpenedAt.load();
  Node.Own.OpenedAt.store(Start + 1);
  if (Node.Parent == Around.Innermost)
    Around.Innermost = &Node;
  HasBegunAny.store(true);
  return Opened;
}

void Phases::timeSubject(OpenPhase &Opened, const Name &Label, uint32_t Epoch) {
  Subject *Named = Subjects.findOrAdd(nullptr, Label, Epoch);
  if (!Named)
    return;
  Opened.NamedBefore = Named->Own.OpenedAt.load();
  // Nested phases on one subject count once.
  for (uint32_t I = Around.FirstWithTopic; Opened.NamedBefore && I < NumOpen;
       ++I)
    if (Open.at(I)->Named == Named)
      return;
  Opened.Named = Named;
  Named->Own.OpenedAt.store(Opened.Start + 1);
}

void Phases::openSubject(OpenPhase &Opened, const char *About, uint32_t Epoch) {
  const Name *Known = Recent.intern(About, SubjectQuota);
  if (!Known)
    return;
  timeSubject(Opened, *Known, Epoch);
  Opened.About = {Known, nullptr};
  // A server that names each request soon spends the quota, and its slowest
  // calls must still say which request they were.
  if (Known->isSpelled(SubjectQuota.OverflowName))
    Opened.About = {nullptr, &(Opened.Unnamed.clear() << userText(About))};
}

const char *Phases::begin(const char *Label, const char *About,
                          const Moment &Now) {
  const Name *Known = Recent.intern(Label, PhaseQuota);
  Phase *Node = nullptr;
  if (Known && !Around.Untracked) {
    // A task that starts itself again inside a phase would nest without end. So
    // a phase that it has inherited counts as another call of that one.
    Node = inheritedNamed(*Known);
    if (!Node)
      Node = childFor(Around.Innermost, *Known, Now.Epoch);
  }
  OpenPhase *Opened = Node ? open(*Node, Now.Measured) : nullptr;
  if (!Opened) {
    if (Known)
      warn(Warning::PhasesTooDeep);
    ++Around.Untracked;
    return "";
  }
  if (About)
    openSubject(*Opened, About, Now.Epoch);
  return Node->Label.load()->chars();
}

/// It must come before the totals grow, so that no reader counts the call
/// twice.
inline const Phases::OpenPhase &Phases::takeNewest() {
  const OpenPhase &Taken = *Newest;
  Around.Innermost = Taken.Outer;
  Taken.Node->Own.OpenedAt.store(Taken.NodeBefore);
  if (Taken.Named)
    Taken.Named->Own.OpenedAt.store(Taken.NamedBefore);
  --NumOpen;
  Newest = Taken.Older;
  return Taken;
}

void Phases::endNewest(const Moment &Now) {
  const OpenPhase &Ended = takeNewest();
  const uint64_t Ns = Now.nsSince(Ended.Start);
  // A call that lay wholly inside a pause does not count.
  if (!Ns && Now.IsPaused)
    return;
  Ended.Node->figuresFor(Now.Epoch).record(Ns);
  if (Ended.Named) {
    SubjectFigures &Own = Ended.Named->figuresFor(Now.Epoch);
    Own.Calls.add(1);
    Own.TotalNs.add(Ns);
  }
}

HeldPhase Phases::suspendNewest() {
  const OpenPhase &Taken = takeNewest();
  return {Taken.Node->Own.Path,
          Taken.Named ? Taken.Named->Label.load() : nullptr, Taken.Start};
}

const Spread *Phases::resume(const HeldPhase &Held, Topic About) {
  Phase *Node = phaseAt(Held.Path);
  OpenPhase *Opened = Node ? open(*Node, Held.Start) : nullptr;
  if (!Opened) {
    ++Around.Untracked;
    return nullptr;
  }
  Opened->About = About;
  if (Held.Subject)
    timeSubject(*Opened, *Held.Subject, TheStopwatch.epoch());
  return &Node->Own;
}

void Phases::end(const char *Label, const Moment &Now) {
  if (Around.Untracked) {
    --Around.Untracked;
    return;
  }
  if (hasOwn() && newest().Label.load()->isSpelled(Label))
    return endNewest(Now);
  const Text Wanted = userText(Label);
  auto Matches = [&](const Phase &Each) {
    return Each.Label.load()->text() == Wanted || isOverflow(Each);
  };
  uint32_t Count = NumOpen;
  while (Count > Around.FirstOwn && !Matches(*Open.at(Count - 1)->Node))
    --Count;
  if (Count == Around.FirstOwn) {
    if (const Name *Stray = PhaseQuota.intern(Wanted))
      TheWarnings.add(PhaseMistake::StrayEnd, *Stray);
    return;
  }
  while (NumOpen != Count) {
    TheWarnings.add(PhaseMistake::EndedByOuter, *newest().Label.load());
    endNewest(Now);
  }
  endNewest(Now);
}

void Phases::endOwn(const Moment &Now) {
  Around.Untracked = 0;
  while (hasOwn()) {
    TheWarnings.add(PhaseMistake::LeftOpen, *newest().Label.load());
    endNewest(Now);
  }
}

void Phases::endAll(const Moment &Now) {
  Around = {};
  endOwn(Now);
}

void Phases::markShown(const Moment &Now) {
  PhaseView &Seen = sharedView();
  Tree.forEach([&](Phase &Each) {
    view(Each, Now, Seen);
    Each.VisitIndex = Hidden;
    for (Phase *Up = &Each; Seen.Calls && Up && Up->VisitIndex != Shown;
         Up = Up->Parent)
      Up->VisitIndex = Shown;
  });
}

bool Phases::openCall(const OpenSince &Own, const Moment &Now, uint64_t &Ns) {
  const uint64_t OpenedAt = Own.load();
  Ns = OpenedAt ? Now.nsSince(OpenedAt - 1) : 0;
  return OpenedAt && (Ns || !Now.IsPaused);
}

PhaseView &Phases::sharedView() {
  static PhaseView View = {};
  return View;
}

void Phases::view(const Phase &Each, const Moment &Now, PhaseView &Out) {
  Out.read(Each.figuresIfFrom(Now.Epoch));
  uint64_t Ns;
  Out.IsOpen = openCall(Each.Own.OpenedAt, Now, Ns);
  if (Out.IsOpen)
    Out.add(Ns);
}

void Phases::absorb(Phases &Other, const Moment &Now) {
  PhaseView &Seen = sharedView();
  Other.markShown(Now);
  Other.Tree.forEach([&](Phase &Each) {
    view(Each, Now, Seen);
    Phase *Parent = Each.Parent ? Each.Parent->Twin : nullptr;
    Each.Twin = Each.VisitIndex == Shown && (Parent || !Each.Parent)
                    ? childFor(Parent, *Each.Label.load(), Now.Epoch)
                    : nullptr;
    if (Each.Twin && Seen.Calls)
      Each.Twin->figuresFor(Now.Epoch).add(Seen);
  });
  Other.forEachSubject(
      Now, [&](const Name &Label, uint64_t Calls, uint64_t Ns) {
        if (Subject *Named = Subjects.findOrAdd(nullptr, Label, Now.Epoch)) {
          Named->figuresFor(Now.Epoch).Calls.add(Calls);
          Named->Own.TotalNs.add(Ns);
        }
      });
}

void Phases::clear() {
  Tree.clear();
  Subjects.clear();
  Around = {};
  NumOpen = 0;
  Newest = nullptr;
  HasBegunAny.store(false);
}

} // namespace dwell
