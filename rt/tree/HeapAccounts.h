// The account in which the heap recorder counts for each row of a tree.

#ifndef DWELL_RT_TREE_HEAPACCOUNTS_H
#define DWELL_RT_TREE_HEAPACCOUNTS_H

#include "rt/abi/HeapRecorder.h"
#include "rt/tree/CallTree.h"

namespace dwell {

/// Null unless the process has one. It is set as the runtime starts.
inline const abi::HeapRecorder *TheHeapRecorder;

inline abi::HeapFigures heapFiguresOf(const Row &Any) {
  const abi::AccountId Id = __atomic_load_n(&Any.HeapAccount, __ATOMIC_ACQUIRE);
  return Id ? TheHeapRecorder->Read(Id) : abi::HeapFigures{};
}

/// Passes the figures and blocks of \p Own to \p Heir, unless that is null. No
/// thread may be allocating in either.
inline void closeHeapAccount(const Row &Own, const Row *Heir) {
  if (!Own.HeapAccount)
    return;
  TheHeapRecorder->Close(Own.HeapAccount, Heir ? &Heir->HeapAccount : nullptr);
  Own.HeapAccount = 0;
}

inline void closeHeapAccounts(const CallTree &Tree) {
  for (uint32_t I = 0; TheHeapRecorder && I < Tree.rows().size(); ++I)
    closeHeapAccount(*Tree.rows().at(I), nullptr);
}

} // namespace dwell

#endif
