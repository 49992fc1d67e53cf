#include "rt/threads/OwnWindow.h"

namespace dwell {

namespace {

/// Returns the window of the row that has the same path as \p Inherited, which
/// is a row of a tree that this process got from its parent. Nothing else uses
/// that tree any more, so each row keeps the result in its Entry.
Window &inherit(Thread &Self, Row &Inherited) {
  CallTree &Tree = Self.Measured.Tree;
  auto TwinOf = [&](const Row &Old) -> Window * {
    Window *Twin = (Old.Parent ? Old : Tree.root()).Entry.load();
    return Twin && Self.Windows.owns(*Twin) ? Twin : nullptr;
  };
  if (Window *Known = TwinOf(Inherited))
    return *Known;

  const SignalsBlocked Blocked;
  // On the way up, each row's Children is made to point back down the path.
  Row *Old = &Inherited, *Below = nullptr;
  for (; !TwinOf(*Old); Below = Old, Old = Old->Parent)
    Old->Children.store(Below);
  Window *Twin = TwinOf(*Old);
  for (; Below; Below = Below->Children.load()) {
    if (Site *Callee = Below->Callee.load())
      Twin = Self.Windows.descendSlow(Tree, *Twin, *Callee, 0).Callee;
    Below->Entry.store(Twin);
  }
  return *Twin;
}

} // namespace

Window &adoptWindow(Thread &Self, const Window *Foreign) {
  CallTree &Tree = Self.Measured.Tree;
  Window &Root = *Tree.root().Entry.load();
  Row *Theirs = Foreign ? WindowTable::contextOf(*Foreign) : nullptr;
  if (!Theirs)
    return Root;
  if (WindowTable::isInherited(*Foreign))
    return inherit(Self, *Theirs);
  if (!FibersMove.load()) {
    FibersMove.store(true);
    TheWarnings.addOnce(Warning::FiberMoved);
  }
  moveLatch(Root);
  // The other thread may have ended and its rows may be in use again, so the
  // row's ancestors cannot be trusted.
  Site *Function = Theirs->Callee.load();
  if (const Row *Parent = Theirs->Parent;
      Function && Function->isPhase() && Parent)
    Function = Parent->Callee.load();
  if (!Function || Function->isPartOfFunction())
    return Root;
  return *Self.Windows.descendSlow(Tree, Root, *Function, 0).Callee;
}

} // namespace dwell
