#include "rt/sampling/SampledPath.h"

namespace dwell {
namespace {

bool isUnknown(const Row &Any) { return isUnknownPath(Any.Callee.load()); }

/// Goes through the rows and the frames from the innermost to the outermost. A
/// row that has a frame ties the two together, and what lies between two such
/// ties is a *gap*.
class PathFinder {
public:
  PathFinder(Thread &Self, Row &Context, const Stack &Found)
      : Self(Self), Found(Found), Next(&Context),
        Base(&Self.Measured.Tree.root()) {}

  Row *run() {
    for (bool IsInnermost = true; Next->Parent; IsInnermost = false)
      if (!takeGap(IsInnermost))
        return nullptr;
    if (!Size && !Base->Parent)
      add(noFunctionSite());
    while (Size && Base)
      if (Row *Call =
              Self.Measured.Tree.child(*Base, **Self.SampledSites.at(--Size)))
        Base = Call->Context;
      else
        Base = nullptr;
    return RanOut ? nullptr : Base;
  }

private:
  /// Returns the first frame from NextFrame on that is the row's own.
  uint32_t frameOf(const Row &Any) const {
    const Site &Own = *Any.Callee.load();
    if (Own.isPartOfFunction() || isUnknown(Any))
      return Found.Size;
    for (uint32_t I = NextFrame; I < Found.Size; ++I)
      if (const Site *Owner = Found.Frames[I].Owner;
          Owner == &Own ||
          (Owner && Owner->Kind == SiteKind::Counted && Owner->isBodyOf(Own)))
        return I;
    return Found.Size;
  }

  /// Adds all up to the next row that has a frame, and that row.
  bool takeGap(bool IsInnermost) {
    Row *Tie = Next, *FirstUnknown = nullptr, *LastUnknown = nullptr;
    uint32_t End = Found.Size;
    for (; Tie->Parent; Tie = Tie->Parent) {
      End = frameOf(*Tie);
      if (End != Found.Size)
        break;
      if (isUnknown(*Tie))
        LastUnknown = Tie;
      if (!FirstUnknown)
        FirstUnknown = LastUnknown;
    }
    addRowsUpTo(FirstUnknown ? FirstUnknown : Tie);
    if (!Tie->Parent && !Found.IsWhole) {
      // The rows further out may have frames that were not found.
      Next = Tie;
      return !FirstUnknown || hangBelow(*FirstUnknown);
    }
    if (FirstUnknown != LastUnknown && !addAroundExternal(*LastUnknown, End))
      return false;
    // Without an unknown path, further frames are those of a recursion that the
    // tree has folded. The innermost can only be of a function that is about to
    // be counted.
    if (FirstUnknown || !IsInnermost)
      addFramesUpTo(End);
    addRowsUpTo(Tie->Parent ? Tie->Parent : Tie);
    NextFrame = End + 1;
    return true;
  }

  bool hangBelow(Row &Unknown) {
    const Site *Caller = functionOf(*Unknown.Parent);
    Base = &Unknown;
    addFramesUpTo(Found.Size);
    return !Caller || !(Caller->isExternal() || Caller->IsDynamic);
  }

  /// For the rows between two unknown paths. An external's frames have no
  /// owner, so it can be placed at the outermost such frames that an owned one
  /// called.
  bool addAroundExternal(Row &Last, uint32_t End) {
    Site *External = nullptr;
    for (; Next != &Last; Next = Next->Parent) {
      if (isUnknown(*Next) || Next->isSwitch())
        continue;
      if (External || !Next->Callee.load()->isExternal())
        return false;
      External = Next->Callee.load();
    }
    uint32_t Callers = End;
    while (Callers > NextFrame && !Found.Frames[Callers - 1].Owner)
      --Callers;
    while (Callers > NextFrame && Found.Frames[Callers - 1].Owner)
      --Callers;
    if (!External)
      return true;
    if (Callers == NextFrame)
      return false;
    addFramesUpTo(Callers);
    add(External);
    return true;
  }

  void addRowsUpTo(const Row *End) {
    for (; Next != End; Next = Next->Parent)
      if (!Next->isSwitch() && !isUnknown(*Next))
        add(Next->Callee.load());
  }

  void addFramesUpTo(uint32_t End) {
    for (; NextFrame < End; ++NextFrame)
      if (Site *Owner = Found.Frames[NextFrame].Owner)
        add(Owner);
  }

  void add(Site *Outer) {
    Site **Place = Outer ? Self.SampledSites.reach(Size) : nullptr;
    RanOut |= !Place;
    if (Place) {
      *Place = Outer;
      ++Size;
    }
  }

  Thread &Self;
  const Stack &Found;
  /// The innermost row and frame that have not been taken.
  Row *Next;
  uint32_t NextFrame = 0;
  /// The path is Base, and then the first Size sampled sites in reverse.
  Row *Base;
  uint32_t Size = 0;
  bool RanOut = false;
};

} // namespace

Row *sampledPathOf(Thread &Self, Row &Context, const Stack &Found) {
  return PathFinder(Self, Context, Found).run();
}

} // namespace dwell
