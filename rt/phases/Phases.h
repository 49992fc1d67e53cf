// One thread's phases and subjects. Phases need not nest with calls, so they
// have a tree of their own. A task *inherits* the phases of the place that it
// stands for: it runs in them, but they are not its own to time or end.

#ifndef DWELL_RT_PHASES_PHASES_H
#define DWELL_RT_PHASES_PHASES_H

#include "rt/phases/NamedTree.h"
#include "rt/phases/Spread.h"
#include "rt/phases/Stopwatch.h"
#include "rt/tree/Sites.h"

namespace dwell {

/// A call is the time from one beginning of a phase or subject to its end.
/// This is one more than the measured time at which the newest open one began,
/// or 0.
using OpenSince = Atomic<uint64_t>;

struct SubjectFigures {
  Counter Calls, TotalNs;
  OpenSince OpenedAt;

  void zero();
};

/// The start of a subject that got no name, because there were too many.
using SubjectText = FixedText<128>;

/// What a call works on. At most one of the two is set.
struct Topic {
  const Name *Known;
  /// It holds until another phase begins in place of its own.
  const SubjectText *Passing;
};

struct PhaseFigures : Spread {
  OpenSince OpenedAt;
  /// The site of its path. It is null only if memory ran out.
  Site *Path;
  /// How many phases lie around it.
  uint32_t Depth;
};

/// An open phase, in a form that any thread can take up.
struct HeldPhase {
  const Site *Path;
  /// Null unless this phase is the one that times the subject.
  const Name *Subject;
  uint64_t Start;
};

/// A phase as a reader sees it, with its open call as if it ended now.
struct PhaseView : SpreadView {
  bool IsOpen = false;
};

class Phases {
public:
  using Phase = NamedTree<PhaseFigures>::Node;
  using Subject = NamedTree<SubjectFigures>::Node;

  static constexpr uint32_t MaxDepth = 256, MaxPaths = 32768;

  /// Returns a lasting name that ends this phase.
  const char *begin(const char *Label, const char *About, const Moment &Now);
  void end(const char *Label, const Moment &Now);
  /// These two end what a task, or a whole thread, left open, with a warning.
  void endOwn(const Moment &Now);
  void endAll(const Moment &Now);

  /// All that a task's start and end exchange.
  struct Surroundings {
    Phase *Inherited, *Innermost;
    /// The open phases before this one are not the task's own.
    uint32_t FirstOwn;
    /// The open phases before this one say nothing of the task's subject.
    uint32_t FirstWithTopic;
    /// How many phases that got no node are open inside Innermost.
    uint64_t Untracked;
  };
  /// Makes the open phases inherited, and returns what leaveTask takes.
  Surroundings enterTask() {
    const Surroundings Before = Around;
    Around = {Before.Innermost, Before.Innermost, NumOpen,
              Before.FirstWithTopic, 0};
    return Before;
  }
  /// Inherits those of \p Path in their place. It may be null.
  void inherit(const Site *Path) {
    Around.FirstWithTopic = NumOpen;
    if (Path != path())
      Around.Inherited = Around.Innermost = phaseAt(Path);
  }
  void leaveTask(const Surroundings &Before) { Around = Before; }

  /// Takes the newest open phase off this thread, without ending it.
  HeldPhase suspendNewest();
  /// Returns its durations on this thread, or null if there is no room.
  const Spread *resume(const HeldPhase &Held, Topic About);

  bool wasUsed() const { return Tree.size(); }
  /// False if the thread has only inherited phases.
  bool hasBegunAny() const { return HasBegunAny.load(); }

  // Only the thread itself may ask which phases are open.

  /// How many are open, without those that are inherited.
  uint32_t depth() const { return NumOpen; }
  bool hasOwn() const { return NumOpen > Around.FirstOwn; }
  const Phase &newest() const { return *Newest->Node; }
  /// Null outside all phases.
  Site *path() const {
    return Around.Innermost ? Around.Innermost->Own.Path : nullptr;
  }
  Topic topic() const {
    return NumOpen > Around.FirstWithTopic ? Newest->About : Topic();
  }

  /// Calls \p Visit with the parent's index or -1, the name and a PhaseView.
  template <class Function>
  void forEachPhase(const Moment &Now, Function Visit) {
    markShown(Now);
    int32_t Next = 0;
    PhaseView &Seen = sharedView();
    Tree.forEach([&](Phase &Each) {
      if (Each.VisitIndex != Shown)
        return;
      view(Each, Now, Seen);
      Each.VisitIndex = Next++;
      Visit(Each.Parent ? Each.Parent->VisitIndex : -1, *Each.Label.load(),
            Seen);
    });
  }

  /// Calls \p Visit with the name, calls and nanoseconds.
  template <class Function>
  void forEachSubject(const Moment &Now, Function Visit) {
    Subjects.forEach([&](const Subject &Each) {
      const SubjectFigures *Own = Each.figuresIfFrom(Now.Epoch);
      uint64_t Calls = Own ? Own->Calls.load() : 0;
      uint64_t Ns = Own ? Own->TotalNs.load() : 0;
      if (uint64_t OpenNs; openCall(Each.Own.OpenedAt, Now, OpenNs)) {
        ++Calls;
        Ns += OpenNs;
      }
      if (Calls)
        Visit(*Each.Label.load(), Calls, Ns);
    });
  }

  void absorb(Phases &Other, const Moment &Now);
  uint32_t size() const { return Tree.size() + Subjects.size(); }
  void clear();

private:
  static constexpr int32_t Hidden = -2, Shown = -3;

  /// One call of a phase that has not ended.
  struct OpenPhase {
    Phase *Node;
    /// The open phase before it, or null.
    OpenPhase *Older;
    /// The innermost phase before it began.
    Phase *Outer;
    /// The subject that it times, or null.
    Subject *Named;
    uint64_t Start;
    /// What OpenedAt held in those two. Tasks can open a node several times.
    uint64_t NodeBefore, NamedBefore;
    /// Its own subject, or else that of a phase around it.
    Topic About;
    SubjectText Unnamed;
  };

  /// A PhaseView is too big for a signal stack, so there is one for all. The
  /// ProfileLock guards it.
  static PhaseView &sharedView();
  static void view(const Phase &Each, const Moment &Now, PhaseView &Out);
  static bool openCall(const OpenSince &Own, const Moment &Now, uint64_t &Ns);

  Phase *childFor(Phase *Parent, const Name &Label, uint32_t Epoch);
  Phase *phaseAt(const Site *Path);
  Phase *inheritedNamed(const Name &Label) const;
  OpenPhase *open(Phase &Node, uint64_t Start);
  void timeSubject(OpenPhase &Opened, const Name &Label, uint32_t Epoch);
  void openSubject(OpenPhase &Opened, const char *About, uint32_t Epoch);
  const OpenPhase &takeNewest();
  /// Shows the phases that have calls, and those around them.
  void markShown(const Moment &Now);
  void endNewest(const Moment &Now);

  NamedTree<PhaseFigures> Tree;
  NamedTree<SubjectFigures> Subjects;
  RecentNames Recent;
  Surroundings Around;
  GrowingArray<OpenPhase> Open;
  uint32_t NumOpen;
  /// The last of those, or null.
  OpenPhase *Newest;
  Atomic<bool> HasBegunAny;
};

} // namespace dwell

#endif
