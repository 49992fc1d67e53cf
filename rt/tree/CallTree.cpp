#include "rt/tree/CallTree.h"

#include "rt/abi/DumpFormat.h"
#include "rt/support/Trie.h"
#include "rt/tree/WindowSpace.h"

namespace dwell {
namespace {

/// How many ancestors a new row searches for recursion. Longer cycles are not
/// folded, which costs rows but no accuracy, and keeps a very deep tree from
/// taking quadratic time.
constexpr unsigned MaxCycleLength = 512;

/// External time is kept for each calling function. So an external counts as
/// being on the stack already only if the same function called it there.
bool isFirstOnStack(const Row &Parent, const Site &Callee) {
  // No call is folded across a switch, since it would then be in another phase.
  if (Callee.isPartOfFunction())
    return Callee.isPhase();
  unsigned Steps = MaxCycleLength;
  for (const Row *Up = &Parent; Up->Parent && Steps; Up = Up->Parent, --Steps)
    if (Up->Callee.load() == &Callee &&
        (!Callee.isExternal() || functionOf(*Up->Parent) == functionOf(Parent)))
      return false;
  return true;
}

/// Finds an ancestor with the same caller and the same functions on its stack.
/// Callers and inclusive times stay exact if a recursive call is counted there.
Row *foldTarget(Row &Parent, const Site &Callee) {
  unsigned Steps = MaxCycleLength;
  for (Row *Up = &Parent; Up->Parent && Steps; Up = Up->Parent, --Steps) {
    if (Up->Callee.load() == &Callee &&
        Up->Parent->Callee.load() == Parent.Callee.load())
      return Up;
    if (Up->IsFirst)
      break;
  }
  return nullptr;
}

/// \p Fresh has its parent, but not yet its site. No call is folded across a
/// scope, so no frame holds a window of a later tier than the current one.
bool isScope(const Row &Fresh, const Site &Callee) {
  if (Fresh.IsPastLimit || !Fresh.IsFirst)
    return false;
  if (Callee.isPhase() || Callee.IsTimed.load())
    return true;
  const Site *Caller = Fresh.Parent->Callee.load();
  return TheSettings.TimelineBytes && Callee.isExternal() &&
         !(Caller && Callee.isBodyOf(*Caller));
}

Atomic<Site *> OtherPaths;

/// Whether \p Any is a line or an external call that means something only below
/// its parent.
bool belongsToParent(const Row &Any) {
  const Row &Parent =
      Any.Parent->isSwitch() ? *Any.Parent->Parent : *Any.Parent;
  const Site &Own = *Any.Callee.load(), *Caller = Parent.Callee.load();
  if (!Caller || Caller == OtherPaths.load() ||
      Caller->Kind == SiteKind::ExternalCall)
    return false;
  return Own.isLine() ? !Caller->isLine() : Own.Kind == SiteKind::ExternalCall;
}

} // namespace

const Site *functionOf(const Row &Start) {
  const Row *At = &Start;
  while (At->Parent && At->Callee.load()->isPartOfFunction())
    At = At->Parent;
  return At->Callee.load();
}

Counts Row::counts() const {
  Counts Sum;
  for (unsigned I = 0; I < NumColumns; ++I)
    Sum[I] = Columns[I].load();
  for (const abi::Slot *Slot = Slots.load(); Slot;
       Slot = static_cast<const abi::Slot *>(Slot->RuntimeLink))
    Sum[Calls] += __atomic_load_n(&Slot->Calls, __ATOMIC_RELAXED);
  return Sum;
}

Row *CallTree::findChild(const Row &Parent, const Site &Callee) {
  return findInTrie(Parent.Children, Callee.Number, [&](const Row &Child) {
    return Child.Callee.load() == &Callee;
  });
}

Row *CallTree::child(Row &Parent, Site &Callee) {
  if (Row *Known = findChild(Parent, Callee))
    return Known;
  if (Callee.isPhase())
    return addSwitch(Parent, Callee);
  if (!functionOf(Parent) || (Rows.size() < Limit && !Parent.IsPastLimit))
    return addChild(Parent, Callee);
  TheWarnings.addOnce(Warning::TooManyContexts);
  return findOrAdd(deputyFor(Parent), &Callee);
}

/// Each switch can repeat a whole subtree. So a tree that has many gets no more
/// once it is a quarter full, and no tree does once it is half full. All
/// further phases then share one switch below each row.
Row *CallTree::addSwitch(Row &Parent, Site &Path) {
  constexpr uint32_t ManySwitches = 256;
  if (Parent.IsPastLimit)
    return &Parent;
  if (Rows.size() < Limit / (NumSwitches < ManySwitches ? 2 : 4)) {
    ++NumSwitches;
    return addChild(Parent, Path);
  }
  TheWarnings.addOnce(Warning::TooManyPhaseContexts);
  return findOrAdd(&Parent, &UnknownPhaseSite);
}

Row *CallTree::findOrAdd(Row *Parent, Site *Callee) {
  if (!Parent || !Callee)
    return nullptr;
  Row *Known = findChild(*Parent, *Callee);
  return Known ? Known : addChild(*Parent, *Callee);
}

Row *CallTree::deputyFor(Row &Any) {
  if (!OtherPaths.load())
    OtherPaths.store(unlistedSite(format::OtherPaths));
  Site *Own = Any.Callee.load();
  if (Own == OtherPaths.load())
    return &Any;
  if (Own->isPhase())
    return deputyFor(*Any.Parent);
  return findOrAdd(belongsToParent(Any) ? deputyFor(*Any.Parent)
                                        : findOrAdd(&root(), OtherPaths.load()),
                   Own);
}

Row *CallTree::addChild(Row &Parent, Site &Callee) {
  uint32_t Index;
  Row *Fresh = Rows.append(&Index);
  if (!Fresh) {
    warn(Warning::OutOfMemory);
    return nullptr;
  }
  Fresh->Index = Index;
  Fresh->Parent = &Parent;
  Fresh->IsPastLimit = Parent.IsPastLimit || &Callee == OtherPaths.load();
  Fresh->IsPathUnknown = Parent.IsPathUnknown || isUnknownPath(&Callee);
  Fresh->IsFirst = Fresh->IsPastLimit || isFirstOnStack(Parent, Callee);
  // A line is never folded, so that it stays under its own function's row.
  Row *Ancestor =
      Fresh->IsFirst || Callee.isLine() ? nullptr : foldTarget(Parent, Callee);
  Fresh->Context = Ancestor ? Ancestor : Fresh;
  const bool IsScope = isScope(*Fresh, Callee);
  Fresh->Scope = IsScope ? Fresh : Fresh->IsPastLimit ? nullptr : Parent.Scope;
  Fresh->Tier = Fresh->Scope ? min(Parent.Tier + IsScope, int{LastTier}) : 0;
  Fresh->Callee.store(&Callee);
  return addToTrie(
      Parent.Children, Callee.Number, *Fresh,
      [&](const Row &Child) { return Child.Callee.load() == &Callee; });
}

void CallTree::clear() {
  Rows.clearAppended();
  clearMemory(Tops, sizeof Tops);
  NumSwitches = 0;
}

} // namespace dwell
