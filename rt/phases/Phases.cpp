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

/// Closes the open call and sets \p Ns to its length. It must come before
/// the totals grow, so that no reader counts the call twice. Returns false
/// if the call lay wholly inside a pause.
bool close(OpenSince &OpenedAt, const Moment &Now, uint64_t &Ns) {
  const uint64_t Start = OpenedAt.load() - 1;
  OpenedAt.store(0);
  Ns = Now.nsSince(Start);
  return Ns || !Now.IsPaused;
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
  if (Tree.size() < MaxPaths)
    return Tree.findOrAdd(Parent, Label, Epoch);
  warn(Warning::TooManyPhases);
  const Name *Overflow = internName(PhaseQuota.OverflowName);
  if (!Overflow || (Parent && isOverflow(*Parent)))
    return nullptr;
  return Tree.findOrAdd(Parent, *Overflow, Epoch);
}

void Phases::openSubject(PhaseFigures &Opened, const char *About,
                         const Moment &Now) {
  const Name *Known = About ? Recent.intern(About, SubjectQuota) : nullptr;
  Opened.Subject =
      Known ? Subjects.findOrAdd(nullptr, *Known, Now.Epoch) : nullptr;
  if (Opened.Subject && Opened.Subject->Own.OpenPhases++ == 0)
    Opened.Subject->Own.OpenedAt.store(Now.Measured + 1);
  Opened.About = Known ? Topic{Known, nullptr} : topic();
  // A server that names each request soon spends the quota, and its slowest
  // calls must still say which request they were.
  if (Known && Known->isSpelled(SubjectQuota.OverflowName))
    Opened.About = {nullptr, &(Opened.Unnamed.clear() << userText(About))};
}

const char *Phases::begin(const char *Label, const char *About,
                          const Moment &Now) {
  const Name *Known = Recent.intern(Label, PhaseQuota);
  Phase *Opened = Known && !Untracked && Depth < MaxDepth
                      ? childFor(Innermost, *Known, Now.Epoch)
                      : nullptr;
  if (!Opened) {
    if (Known)
      warn(Warning::PhasesTooDeep);
    ++Untracked;
    return "";
  }
  if (!Opened->Own.Path)
    Opened->Own.Path = phaseSite(*Opened->Label.load(), path());
  openSubject(Opened->Own, About, Now);
  Opened->Own.OpenedAt.store(Now.Measured + 1);
  Innermost = Opened;
  ++Depth;
  return Opened->Label.load()->chars();
}

void Phases::endInnermost(const Moment &Now) {
  Phase &Ended = *Innermost;
  Innermost = Ended.Parent;
  --Depth;
  uint64_t Ns;
  if (close(Ended.Own.OpenedAt, Now, Ns))
    Ended.figuresFor(Now.Epoch).record(Ns);
  Subject *Named = Ended.Own.Subject;
  if (Named && --Named->Own.OpenPhases == 0 &&
      close(Named->Own.OpenedAt, Now, Ns)) {
    SubjectFigures &Own = Named->figuresFor(Now.Epoch);
    Own.Calls.add(1);
    Own.TotalNs.add(Ns);
  }
}

void Phases::end(const char *Label, const Moment &Now) {
  if (Untracked) {
    --Untracked;
    return;
  }
  if (Innermost && Innermost->Label.load()->isSpelled(Label))
    return endInnermost(Now);
  const Text Wanted = userText(Label);
  const Phase *Match = Innermost;
  while (Match && !(Match->Label.load()->text() == Wanted) &&
         !isOverflow(*Match))
    Match = Match->Parent;
  if (!Match) {
    if (const Name *Stray = PhaseQuota.intern(Wanted))
      TheWarnings.add(PhaseMistake::StrayEnd, *Stray);
    return;
  }
  while (Innermost != Match) {
    TheWarnings.add(PhaseMistake::EndedByOuter, *Innermost->Label.load());
    endInnermost(Now);
  }
  endInnermost(Now);
}

void Phases::endAll(const Moment &Now) {
  Untracked = 0;
  while (Innermost) {
    TheWarnings.add(PhaseMistake::LeftOpen, *Innermost->Label.load());
    endInnermost(Now);
  }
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
  Other.Tree.forEach([&](Phase &Each) {
    view(Each, Now, Seen);
    Phase *Parent = Each.Parent ? Each.Parent->Twin : nullptr;
    Each.Twin = Seen.Calls && (Parent || !Each.Parent)
                    ? childFor(Parent, *Each.Label.load(), Now.Epoch)
                    : nullptr;
    if (Each.Twin)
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
  Innermost = nullptr;
  Depth = 0;
  Untracked = 0;
}

} // namespace dwell
