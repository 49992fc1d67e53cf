// One thread's share of the named counters.

#ifndef DWELL_RT_PHASES_COUNTERS_H
#define DWELL_RT_PHASES_COUNTERS_H

#include "rt/phases/NamedTree.h"

namespace dwell {

class Counters {
public:
  /// Returns the counter's name, or null if memory ran out.
  const Name *add(const char *Label, int64_t Amount, uint32_t Epoch) {
    const Name *Known = Recent.intern(Label, Quota);
    if (Known)
      add(*Known, Amount, Epoch);
    return Known;
  }

  /// Calls \p Visit with each name and value of this epoch.
  template <class Function> void forEach(uint32_t Epoch, Function Visit) {
    Values.forEach([&](const Tree::Node &Each) {
      if (const Value *Own = Each.figuresIfFrom(Epoch))
        Visit(*Each.Label.load(), static_cast<int64_t>(Own->load()));
    });
  }

  void absorb(Counters &Other, uint32_t Epoch) {
    Other.forEach(Epoch, [&](const Name &Label, int64_t Amount) {
      add(Label, Amount, Epoch);
    });
  }

  uint32_t size() const { return Values.size(); }
  void clear() { Values.clear(); }

private:
  struct Value : Counter {
    void zero() { store(0); }
  };
  using Tree = NamedTree<Value>;

  void add(const Name &Label, int64_t Amount, uint32_t Epoch) {
    if (Tree::Node *Named = Values.findOrAdd(nullptr, Label, Epoch))
      Named->figuresFor(Epoch).add(static_cast<uint64_t>(Amount));
  }

  static inline NameQuota Quota = {
      65536, "(other counters)", Warning::TooManyCounters, {}};
  Tree Values;
  RecentNames Recent;
};

} // namespace dwell

#endif
