#include "rt/tree/WindowTable.h"

namespace dwell {
namespace {

/// How many slow calls it takes to get a slot, or to move a window.
constexpr uint32_t MissesPerSlot = 16;
/// The same past the limit on contexts, where a slow call costs more and the
/// slots are bounded by the call graph.
constexpr uint32_t MissesPastLimit = 2;
/// Entries left between heads, so that most later slots find theirs free.
constexpr uint32_t HeadSpacing = 3;
/// After this many moves a window gets a range that it shares with no other.
constexpr unsigned SharedMoves = 4;

/// A window has room for this many more offsets than twice those in use.
constexpr uint32_t SpareRoom = 64;

/// The site of each offset, from the first on.
GrowingArray<Site *> SlotSites;
Atomic<uint64_t> LastId;
uint64_t LastInheritedId;

uint32_t offsetAt(uint32_t Index) { return (Index + 1) * sizeof(abi::Slot); }

/// A site gets an offset only once it is called often, which keeps windows
/// short. The last quarter of the offsets take ever more calls to get.
uint32_t slotOffsetOf(Site &Callee, uint32_t Misses) {
  if (const uint32_t Offset = Callee.SlotOffset.load())
    return Offset;
  const uint32_t Used = SlotSites.size(), Limit = WindowSpace::slotSites();
  if (Used + 1 >= Limit || Misses < MissesPerSlot
                                        << since(48, Used * 64 / Limit))
    return 0;
  // While there is no room, a call tries again ever more rarely.
  if (!WindowSpace::reaches(offsetAt(Used)) &&
      ((Misses & (Misses - 1)) || !WindowSpace::extendTo(offsetAt(Used))))
    return 0;
  uint32_t Index;
  Site **Entry = SlotSites.append(&Index);
  if (!Entry || Index + 1 >= Limit || !WindowSpace::reaches(offsetAt(Index)))
    return 0;
  *Entry = &Callee;
  Callee.SlotOffset.replace(0, offsetAt(Index));
  return Callee.SlotOffset.load();
}

const Site &siteAt(uint32_t Offset) {
  return **SlotSites.at(Offset / sizeof(abi::Slot) - 1);
}

void redirectSlots(Row &Context, Window &Entry) {
  for (abi::Slot *Slot = Context.Slots.load(); Slot;
       Slot = static_cast<abi::Slot *>(Slot->RuntimeLink))
    Slot->Callee = &Entry;
}

} // namespace

bool WindowTable::claimHead(Window &Head, Row &Context) {
  if (!Head.Key.replaceLocally(0, Window::ReservedKey))
    return false;
  if (!Id.load())
    Id.replace(0, LastId.fetchAdd(1) + 1);
  Head.Context.store(&Context);
  Head.LastTally = &NoTally;
  Head.Owner.store(Id.load());
  Head.Key.store(Window::HeadKey);
  return true;
}

Window *WindowTable::entryOf(Row &Context) {
  if (!Context.Entry.load()) {
    Window *Head = Tiers[Context.Tier].Slotless.take(Context.Tier);
    if (Head && claimHead(*Head, Context))
      Context.Entry.replaceLocally(nullptr, Head);
    else
      warn(Warning::OutOfMemory);
  }
  return Context.Entry.load();
}

/// \p OwnEntry is the window that \p Alias has had so far, or null.
void WindowTable::makeAlias(Row &Alias, Window *OwnEntry, Row &Deputy) {
  Window *Entry = entryOf(Deputy);
  if (!Entry || !Alias.Entry.replaceLocally(OwnEntry, Entry))
    return;
  do
    Alias.NextAlias.store(Deputy.NextAlias.load());
  while (!Deputy.NextAlias.replaceLocally(Alias.NextAlias.load(), &Alias));
  redirectSlots(Alias, *Entry);
}

Window *WindowTable::entryOfCall(CallTree &Tree, Row &Call) {
  if (Call.IsPastLimit && !Call.Entry.load())
    if (Row *Deputy = Tree.deputyFor(Call); Deputy && Deputy != &Call)
      makeAlias(Call, nullptr, *Deputy);
  return entryOf(*Call.Context);
}

bool WindowTable::addSlot(Window &Caller, uint32_t Offset, Row &Context) {
  abi::Slot &Slot = Caller.slotAt(Offset);
  uint32_t Free = 0;
  if (!__atomic_compare_exchange_n(&Slot.Key, &Free, Window::ReservedKey, false,
                                   __ATOMIC_ACQUIRE, __ATOMIC_RELAXED))
    return false;
  Slot.Callee = Context.Entry.load();
  abi::Slot *Next;
  do
    Slot.RuntimeLink = Next = Context.Slots.load();
  while (!Context.Slots.replace(Next, &Slot));
  Slot.RuntimeKey = Caller.LastSlotKey;
  __atomic_store_n(&Slot.Key,
                   Offset | (Context.isClockedCall() ? ClosedBit : 0),
                   __ATOMIC_RELEASE);
  __atomic_store_n(&Caller.LastSlotKey, Offset, __ATOMIC_RELEASE);
  return true;
}

/// Makes a new head for \p Parent at which the entries for its present slots
/// and for \p NewOffset are all free.
Window *WindowTable::findRoom(Row &Parent, uint32_t NewOffset) {
  Window &Old = *Parent.Entry.load();
  auto Fits = [&](Window &Head) {
    uint32_t Key = Old.LastSlotKey;
    while (Key && !Head.slotAt(Key).Key)
      Key = Old.slotAt(Key).RuntimeKey;
    return !Key && !Head.slotAt(NewOffset).Key;
  };
  const uint32_t Used = SlotSites.size();
  const uint32_t Margin = Parent.WindowMoves >= SharedMoves ? Used : 0;
  WindowPool &Slotted = Tiers[Parent.Tier].Slotted;
  Slotted.skip(Margin);
  Window *Head;
  do
    Head = Slotted.take(Parent.Tier, min(2 * Used + SpareRoom, MaxSlotSites));
  while (Head && !(Fits(*Head) && claimHead(*Head, Parent)));
  Slotted.skip(HeadSpacing + 2 * Margin);
  return Head;
}

void WindowTable::giveSlot(Row &Parent, uint32_t Offset, Row &Context) {
  // Read first: a window that has never moved has no room for slots.
  const bool HasMoved = __atomic_load_n(&Parent.WindowMoves, __ATOMIC_ACQUIRE);
  Window &Old = *Parent.Entry.load();
  // A signal handler's probes may have made it an alias.
  if (Old.Context.load() != &Parent)
    return;
  if (HasMoved && Tiers[Parent.Tier].Slotted.reaches(Old, Offset)) {
    uint32_t &Key = Old.slotAt(Offset).Key;
    if ((__atomic_load_n(&Key, __ATOMIC_RELAXED) & ~ClosedBit) == Offset) {
      __atomic_store_n(&Key, Offset, __ATOMIC_RELAXED);
      return;
    }
    if (addSlot(Old, Offset, Context))
      return;
  }
  if (HasMoved) {
    // Each move wastes the old slots, so each takes twice as many collisions.
    if (++Parent.Collisions < uint64_t{MissesPerSlot} << Parent.WindowMoves)
      return;
  }
  Parent.Collisions = 0;
  Window *Moved = findRoom(Parent, Offset);
  if (!Moved)
    return;
  for (uint32_t Key = Old.LastSlotKey; Key; Key = Old.slotAt(Key).RuntimeKey)
    addSlot(*Moved, Key, *CallTree::findChild(Parent, siteAt(Key))->Context);
  addSlot(*Moved, Offset, Context);
  Parent.Entry.store(Moved);
  __atomic_store_n(&Parent.WindowMoves, Parent.WindowMoves + 1,
                   __ATOMIC_RELEASE);
  for (Row *Alias = Parent.NextAlias.load(); Alias;
       Alias = Alias->NextAlias.load()) {
    Alias->Entry.store(Moved);
    redirectSlots(*Alias, *Moved);
  }
}

Step WindowTable::descendSlow(CallTree &Tree, Window &Caller, Site &Callee,
                              uint64_t Hits) {
  Row &Held = *Caller.Context.load();
  // If the caller's row has become an alias, this is its deputy.
  Row &Parent = *Held.Entry.load()->Context.load();
  Row *Call = Tree.child(Parent, Callee);
  Window *Entry = Call && Call != &Parent ? entryOfCall(Tree, *Call) : nullptr;
  if (!Entry)
    return {&Caller, &Caller};
  Call->Context->Columns[Calls].add(Hits);

  if (Call->Parent != &Parent) {
    // A context that keeps making calls for which the tree has no room goes
    // over to its deputy, where they can have slots.
    if (++Parent.Collisions >= MissesPastLimit && &Held == &Parent)
      makeAlias(Parent, Parent.Entry.load(), *Call->Parent);
  } else if (++Call->Misses >=
                 (Call->IsPastLimit ? MissesPastLimit : MissesPerSlot) &&
             !Entry->Context.load()->isClockedCall() &&
             !Call->Context->isTimelineCall()) {
    if (const uint32_t Offset = slotOffsetOf(Callee, Call->Misses))
      giveSlot(Parent, Offset, *Call->Context);
  }
  Window *Latest = Parent.Entry.load();
  if (Latest != &Caller)
    redirectSlots(Held, *Latest);
  return {Latest, Call->Context->Entry.load()};
}

bool WindowTable::isInherited(const Window &Head) {
  return Head.Owner.load() <= LastInheritedId;
}

void WindowTable::noteFork() {
  LastInheritedId = LastId.load();
  WindowSpace::noteFork();
}

void WindowTable::closeSlots(Row &Context) {
  // A slot that is still being added has ReservedKey, which has the bit
  // already.
  for (abi::Slot *Slot = Context.Slots.load(); Slot;
       Slot = static_cast<abi::Slot *>(Slot->RuntimeLink))
    if (!(__atomic_load_n(&Slot->Key, __ATOMIC_RELAXED) & ClosedBit))
      __atomic_fetch_or(&Slot->Key, ClosedBit, __ATOMIC_RELAXED);
}

void WindowTable::clear() {
  for (Pools &Each : Tiers) {
    Each.Slotless.clear(/*HasSlots=*/false);
    Each.Slotted.clear(/*HasSlots=*/true);
  }
}

} // namespace dwell
