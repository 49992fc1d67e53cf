// A thread's samples and call samples, summed by what they found.

#ifndef DWELL_RT_TREE_SAMPLETABLE_H
#define DWELL_RT_TREE_SAMPLETABLE_H

#include "rt/abi/DumpFormat.h"
#include "rt/tree/CallTree.h"
#include "rt/tree/StackTable.h"

namespace dwell {

using format::CallRole;
using format::SampleKind;
using format::StackEnd;

/// What a sample found, apart from its rows.
struct Finding {
  Instruction Where;
  /// For a sample, the calls that led to Where, or null.
  StackLink *Callers;
  /// For a call sample, the path of phases that the thread was in.
  const Site *Phase;
  SampleKind Kind;
  StackEnd End;
  CallRole Role;

  bool isOfCall() const { return format::isOfCall(Kind); }
  bool operator==(const Finding &Other) const {
    return Where == Other.Where && Callers == Other.Callers &&
           Phase == Other.Phase && Kind == Other.Kind && End == Other.End &&
           Role == Other.Role;
  }
};

/// One thread adds to it, with its signals blocked, and any may read it. Sums
/// belong to an epoch, as those of a NamedTree do.
class SampleTable {
public:
  struct Entry {
    /// Null until the entry is published. It is the root for what ran outside
    /// profiled functions.
    Atomic<Row *> Context;
    /// For a call sample, the row in which its callee is first on the stack.
    /// Otherwise the row whose time it is, if that is not the context.
    Row *Callee;
    Atomic<Entry *> Branches[2];
    Finding Found;
    Counter Count, Ns;
    Atomic<uint32_t> Epoch;
  };
  static_assert(sizeof(Entry) == 96);

  /// Past this many entries, a new finding keeps only its rows and kind.
  /// Generated code can move without end, so it meets that limit halfway, which
  /// leaves room for the rest.
  static constexpr uint32_t MaxAddresses = 262'144;

  uint32_t size() const { return Entries.size(); }

  void add(Row &Context, Row *Callee, const Finding &Found, uint64_t Count,
           uint64_t Ns, uint32_t Epoch);

  template <class Function> void forEach(uint32_t Epoch, Function Visit) const {
    for (uint32_t I = 0, Size = Entries.size(); I < Size; ++I)
      if (const Entry &Each = *Entries.at(I); Each.Context.load() &&
                                              Each.Epoch.load() == Epoch &&
                                              Each.Count.load())
        Visit(Each);
  }

  /// Empties the table, which no thread may be writing.
  void clear();

private:
  Entry *findOrAdd(Row &Context, Row *Callee, const Finding &Found);

  Atomic<Entry *> Root;
  GrowingArray<Entry> Entries;
};

} // namespace dwell

#endif
