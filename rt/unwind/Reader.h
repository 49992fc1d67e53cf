// Reads memory at addresses that cannot be trusted, and never faults.

#ifndef DWELL_RT_UNWIND_READER_H
#define DWELL_RT_UNWIND_READER_H

#include <stddef.h>

#include "rt/support/Atomic.h"
#include "rt/support/Memory.h"

namespace dwell {

struct AddressRange {
  uintptr_t Start, Bytes;

  bool holds(uintptr_t Address) const { return Address - Start < Bytes; }
  bool holds(uintptr_t Address, size_t Size) const {
    return holds(Address) && Bytes - (Address - Start) >= Size;
  }
  uintptr_t end() const { return Start + Bytes; }
};

/// Has the kernel copy memory, a page at a time. To test an address and then
/// read it would not do, since another thread may unmap it in between.
class Copier {
public:
  /// Forgets the last copy, and allows \p Pages more, which go to \p Into.
  void restart(char (&Into)[SmallestPage], unsigned Pages) {
    Buffer = Into;
    Page = 0;
    PagesLeft = Pages;
    Failures = 0;
    ThreadId = 0;
  }

  /// It fails too if a seccomp filter may forbid the system call.
  bool copy(uintptr_t From, void *To, size_t Bytes);

  unsigned numFailures() const { return Failures; }

private:
  bool fetch(uintptr_t Wanted);

  char *Buffer;
  /// The address of the page that Buffer holds, or 0.
  uintptr_t Page;
  unsigned PagesLeft, Failures;
  /// It is 0 until the first copy.
  int ThreadId;
};

struct Reader {
  /// Memory that is readable, and stays so. It is read in place.
  AddressRange Safe;
  /// It reads all other memory. If it is null, none can be read.
  Copier *Others;

  template <class T> bool read(uintptr_t Address, T &Value) const {
    if (DWELL_UNLIKELY(!Safe.holds(Address, sizeof Value)))
      return Others && Others->copy(Address, &Value, sizeof Value);
    __builtin_memcpy(&Value, reinterpret_cast<const void *>(Address),
                     sizeof Value);
    return true;
  }
};

} // namespace dwell

#endif
