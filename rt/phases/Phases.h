// One thread's phases and subjects. Phases need not nest with calls, so they
// have a tree of their own. A node is open at most once at a time, which makes
// the path to the innermost open node the stack.

#ifndef DWELL_RT_PHASES_PHASES_H
#define DWELL_RT_PHASES_PHASES_H

#include "rt/phases/NamedTree.h"
#include "rt/phases/Spread.h"
#include "rt/phases/Stopwatch.h"
#include "rt/tree/Sites.h"

namespace dwell {

/// A call is the time from one beginning of a phase or subject to its end.
/// This is one more than the measured time at which the open one began, or 0.
using OpenSince = Atomic<uint64_t>;

struct SubjectFigures {
  Counter Calls, TotalNs;
  OpenSince OpenedAt;
  uint32_t OpenPhases;

  void zero();
};

/// The start of a subject that got no name, because there were too many.
using SubjectText = FixedText<128>;

/// What a call works on. At most one of the two is set.
struct Topic {
  const Name *Known;
  /// It holds until its phase next begins.
  const SubjectText *Passing;
};

struct PhaseFigures : Spread {
  OpenSince OpenedAt;
  NamedTree<SubjectFigures>::Node *Subject;
  /// The site of its path, from the first time that it begins.
  Site *Path;
  /// The open call's own subject, or else that of a phase around it.
  Topic About;
  SubjectText Unnamed;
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
  /// Ends what a thread left open, with a warning.
  void endAll(const Moment &Now);

  bool wasUsed() const { return Tree.size(); }

  // Only the thread itself may ask which phases are open.

  uint32_t depth() const { return Depth; }
  /// Null outside all phases.
  Phase *innermost() const { return Innermost; }
  Site *path() const { return Innermost ? Innermost->Own.Path : nullptr; }
  Topic topic() const { return Innermost ? Innermost->Own.About : Topic(); }

  /// Calls \p Visit with the parent's index or -1, the name and a PhaseView.
  template <class Function>
  void forEachPhase(const Moment &Now, Function Visit) {
    int32_t Next = 0;
    PhaseView &Seen = sharedView();
    Tree.forEach([&](Phase &Each) {
      view(Each, Now, Seen);
      const int32_t Parent = Each.Parent ? Each.Parent->VisitIndex : -1;
      // A hidden phase can have a child with calls if the thread has begun both
      // since the parent was read. The child is then hidden too.
      const bool Shown = Seen.Calls && Parent != Hidden;
      Each.VisitIndex = Shown ? Next++ : Hidden;
      if (Shown)
        Visit(Parent, *Each.Label.load(), Seen);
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
  static constexpr int32_t Hidden = -2;

  /// A PhaseView is too big for a signal stack, so there is one for all. The
  /// ProfileLock guards it.
  static PhaseView &sharedView();
  static void view(const Phase &Each, const Moment &Now, PhaseView &Out);
  static bool openCall(const OpenSince &Own, const Moment &Now, uint64_t &Ns);

  Phase *childFor(Phase *Parent, const Name &Label, uint32_t Epoch);
  void openSubject(PhaseFigures &Opened, const char *About, const Moment &Now);
  void endInnermost(const Moment &Now);

  NamedTree<PhaseFigures> Tree;
  NamedTree<SubjectFigures> Subjects;
  RecentNames Recent;
  Phase *Innermost;
  uint32_t Depth;
  /// How many phases that got no node are open inside Innermost.
  uint64_t Untracked;
};

} // namespace dwell

#endif
