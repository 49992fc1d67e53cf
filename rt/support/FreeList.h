#ifndef DWELL_RT_SUPPORT_FREELIST_H
#define DWELL_RT_SUPPORT_FREELIST_H

#include "rt/support/Memory.h"

namespace dwell {

/// Objects that one writer takes and gives back. Their memory lasts as long as
/// the process, so a reader may follow a pointer to one that has been given
/// back. T has a member `T *Next`. Zeroed memory is an empty list.
template <class T> class FreeList {
public:
  /// Returns an object as it was given back, a zeroed one, or null if memory
  /// ran out.
  T *take() {
    T *Taken = First;
    if (Taken)
      First = Taken->Next;
    else
      Taken = static_cast<T *>(allocateUnshared(sizeof(T)));
    NumTaken += Taken != nullptr;
    return Taken;
  }

  /// \p Unused may be null.
  void giveBack(T *Unused) {
    if (!Unused)
      return;
    Unused->Next = First;
    First = Unused;
    --NumTaken;
  }

  uint32_t numTaken() const { return NumTaken; }

private:
  T *First;
  uint32_t NumTaken;
};

} // namespace dwell

#endif
