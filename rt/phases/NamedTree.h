#ifndef DWELL_RT_PHASES_NAMEDTREE_H
#define DWELL_RT_PHASES_NAMEDTREE_H

#include "rt/base/Names.h"
#include "rt/support/GrowingArray.h"
#include "rt/support/Trie.h"

namespace dwell {

/// A tree of names with \p Figures at each, which one thread writes and any may
/// read. Sites can take the place of names.
///
/// A reset of the call tree subtracts the old values, which cannot be done for
/// a longest duration. So these figures belong to an epoch, the number of
/// resets so far. Readers skip those of an older epoch, and the writer zeroes
/// them before it next adds to them.
template <class Figures, class Key = Name> class NamedTree {
public:
  struct Node {
    /// Null until the node is published.
    Atomic<const Key *> Label;
    Node *Parent;
    Atomic<Node *> Children, Branches[2];
    Atomic<uint32_t> Epoch;
    /// These two belong to the holder of the ProfileLock: the node's index in
    /// the dump, and its counterpart in the tree that it is being added to.
    int32_t VisitIndex;
    Node *Twin;
    Figures Own;

    Figures &figuresFor(uint32_t Now) {
      if (DWELL_UNLIKELY(Epoch.load() != Now)) {
        Own.zero();
        Epoch.store(Now);
      }
      return Own;
    }
    const Figures *figuresIfFrom(uint32_t Now) const {
      return Epoch.load() == Now ? &Own : nullptr;
    }
  };

  uint32_t size() const { return Nodes.size(); }

  /// \p Parent is null at the top.
  Node *find(Node *Parent, const Key &Label) {
    return findInTrie(childrenOf(Parent), Label.key(), IsNamed{Label});
  }

  /// Null if memory ran out. A new node belongs to \p Epoch.
  Node *findOrAdd(Node *Parent, const Key &Label, uint32_t Epoch) {
    Node *Known = find(Parent, Label);
    return DWELL_LIKELY(Known) ? Known : add(Parent, Label, Epoch);
  }

  /// Parents first.
  template <class Function> void forEach(Function Visit) {
    for (uint32_t I = 0, Count = size(); I < Count; ++I)
      if (Node *Each = Nodes.at(I); Each->Label.load())
        Visit(*Each);
  }

  void clear() {
    Nodes.clearAppended();
    Top.store(nullptr);
  }

private:
  struct IsNamed {
    const Key &Label;
    bool operator()(const Node &Each) const {
      return Each.Label.load() == &Label;
    }
  };

  [[gnu::noinline]] Node *add(Node *Parent, const Key &Label, uint32_t Epoch) {
    Node *Fresh = Nodes.append();
    if (!Fresh) {
      warn(Warning::OutOfMemory);
      return nullptr;
    }
    Fresh->Parent = Parent;
    Fresh->Epoch.store(Epoch);
    Fresh->Label.store(&Label);
    return addToTrie(childrenOf(Parent), Label.key(), *Fresh, IsNamed{Label});
  }

  Atomic<Node *> &childrenOf(Node *Parent) {
    return Parent ? Parent->Children : Top;
  }

  Atomic<Node *> Top;
  GrowingArray<Node> Nodes;
};

} // namespace dwell

#endif
