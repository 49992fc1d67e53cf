// The account in which the heap recorder counts for each row of a tree.

#ifndef DWELL_RT_TREE_HEAPACCOUNTS_H
#define DWELL_RT_TREE_HEAPACCOUNTS_H

#include "rt/abi/HeapRecorder.h"
#include "rt/tree/CallTree.h"

namespace dwell {

/// Null unless the process has one. It is set as the runtime starts.
inline const abi::HeapRecorder *TheHeapRecorder;

/// Zeroed memory has no accounts. Without a recorder it stays so.
class HeapAccounts {
public:
  /// Null if memory ran out.
  abi::AccountId *placeOf(const Row &Any) { return ByRow.reach(Any.Index); }

  /// For the tree's own thread. It is null if \p Any has no account.
  abi::AccountId *find(const Row &Any) const {
    abi::AccountId *Place = ByRow.at(Any.Index);
    return Place && *Place ? Place : nullptr;
  }

  abi::HeapFigures figuresOf(const Row &Any) const {
    const abi::AccountId *Place = ByRow.at(Any.Index);
    return Place
               ? TheHeapRecorder->Read(__atomic_load_n(Place, __ATOMIC_ACQUIRE))
               : abi::HeapFigures{};
  }

  // No thread may be allocating in these two.

  /// Passes the figures and blocks of \p Own to \p Twin, a row of \p Sum.
  void passOn(const Row &Own, HeapAccounts &Sum, const Row &Twin) {
    if (abi::AccountId *Place = ByRow.at(Own.Index); Place && *Place)
      close(*Place, Sum.placeOf(Twin));
  }

  void clear(uint32_t NumRows) {
    for (uint32_t I = 0; TheHeapRecorder && I < NumRows; ++I)
      if (abi::AccountId *Place = ByRow.at(I); Place && *Place)
        close(*Place, nullptr);
  }

private:
  static void close(abi::AccountId &Place, abi::AccountId *Heir) {
    TheHeapRecorder->Close(Place, Heir);
    Place = 0;
  }

  GrowingArray<abi::AccountId> ByRow;
};

} // namespace dwell

#endif
