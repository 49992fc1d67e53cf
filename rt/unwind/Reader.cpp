#include "rt/unwind/Reader.h"

#include <sys/prctl.h>
#include <sys/uio.h>

#include "rt/support/Filters.h"

namespace dwell {

namespace {

/// A filter that dwell cannot read may kill the process for a copy. Unprofiled
/// code may have installed one that the helper has not noticed yet.
bool mayHaveUnknownFilter() {
  return TheFilters.hasUnknown() ||
         (!TheFilters.numInherited() && !TheFilters.numInForce() &&
          kernelCall(SYS_prctl, PR_GET_SECCOMP) > 0);
}

} // namespace

bool Copier::fetch(uintptr_t Wanted) {
  Page = 0;
  if (!Wanted)
    return false;
  // The process's own id would not do once its first thread has ended.
  if (!ThreadId && PagesLeft && !mayHaveUnknownFilter())
    ThreadId = threadId();
  if (!ThreadId || !PagesLeft) {
    PagesLeft = 0;
    return false;
  }
  --PagesLeft;
  const iovec To = {Buffer, SmallestPage},
              From = {reinterpret_cast<void *>(Wanted), SmallestPage};
  if (kernelCall(SYS_process_vm_readv, ThreadId, &To, 1, &From, 1, 0) !=
      SmallestPage)
    return false;
  Page = Wanted;
  return true;
}

bool Copier::copy(uintptr_t From, void *To, size_t Bytes) {
  auto *Next = static_cast<char *>(To);
  while (Bytes) {
    const size_t Offset = From % SmallestPage;
    if ((!Page || From - Offset != Page) && !fetch(From - Offset)) {
      ++Failures;
      return false;
    }
    const bool IsWord = min(Bytes, SmallestPage - Offset) >= sizeof(uint64_t);
    if (IsWord)
      __builtin_memcpy(Next, Buffer + Offset, sizeof(uint64_t));
    else
      *Next = Buffer[Offset];
    const size_t Step = IsWord ? sizeof(uint64_t) : 1;
    From += Step;
    Next += Step;
    Bytes -= Step;
  }
  return true;
}

} // namespace dwell
