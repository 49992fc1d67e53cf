#include "rt/tree/Tallies.h"

#include "rt/support/Trie.h"

namespace dwell {
namespace {

uint64_t keyOf(const Row &Context, const WorkMap &Map) {
  return mixHash(Context.Index, Map.Hash);
}

auto isFor(const Row &Context, const WorkMap &Map) {
  return [&](const Tally &Each) {
    return Each.Context == &Context && Each.Map == &Map;
  };
}

uint64_t sizeOf(const WorkMap &Map) { return Map.NumCounters + Map.NumFrames; }

size_t bytesOf(const WorkMap &Map) {
  return sizeof(Tally) + Map.NumCounters * sizeof(uint64_t);
}

} // namespace

Tally *Tallies::find(const Row &Context, const WorkMap &Map) const {
  return findInTrie(Root, keyOf(Context, Map), isFor(Context, Map));
}

Tally *Tallies::findOrAdd(CallTree &Tree, Row &Context, WorkMap &Map) {
  if (Tally *Known = find(Context, Map))
    return Known;
  if (Size.load() + sizeOf(Map) <= SizePerContext * CallTree::limit())
    return add(Context, Map);
  TheWarnings.addOnce(Warning::TooManyTallies);
  Row *Deputy = Tree.deputyFor(Context);
  Tally *Known = Deputy ? find(*Deputy, Map) : nullptr;
  return Known || !Deputy ? Known : add(*Deputy, Map);
}

Tally *Tallies::add(Row &Context, WorkMap &Map) {
  Tally *Fresh = Map.Unused.take();
  if (!Fresh)
    Fresh = static_cast<Tally *>(allocateUnshared(bytesOf(Map)));
  if (!Fresh)
    return nullptr;
  Fresh->Map = &Map;
  Fresh->Context = &Context;
  Fresh->FirstCounter = NumCounters.fetchAdd(Map.NumCounters);
  Fresh->Shared.MapHash = Map.Hash;
  Size.fetchAdd(sizeOf(Map));
  // If a signal handler adds its twin first, this one only stays empty.
  push(Newest, *Fresh, &Tally::Next);
  return addToTrie(Root, keyOf(Context, Map), *Fresh, isFor(Context, Map));
}

void Tallies::clear() {
  for (Tally *Each = Newest.load(); Each;) {
    Tally *Next = Each->Next;
    WorkMap &Map = *Each->Map;
    clearMemory(Each, bytesOf(Map));
    Map.Unused.giveBack(*Each);
    Each = Next;
  }
  clearMemory(this, sizeof *this);
}

} // namespace dwell
