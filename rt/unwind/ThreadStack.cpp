#include "rt/unwind/ThreadStack.h"

#include <pthread.h>

#include "rt/support/Kernel.h"

// It is the stack pointer with which the process began.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" void *__libc_stack_end;

namespace dwell {
namespace {

/// The kernel keeps 128 MB or more free for the first thread's stack, and for
/// the arguments above it.
constexpr uintptr_t FirstStackBytes = 100 << 20;
/// The bytes below the stack pointer that a function may be using.
constexpr uintptr_t RedZoneBytes = 128;

/// Returns the start of the memory that holds a thread's stack, or 0.
///
/// pthread_getattr_np would lock and allocate. glibc puts the \p Descriptor of
/// each thread that it starts just above the stack, in one block. The block's
/// start and size are neighbours in the descriptor, at a place that depends on
/// the version, so this looks for two words that describe such a block.
uintptr_t startOfBlock(uintptr_t Descriptor) {
  constexpr size_t SearchedWords = 256, MostBytesAbove = 64 << 20;
  const auto *Words = reinterpret_cast<const uintptr_t *>(Descriptor);
  for (size_t I = SearchedWords - 1; I; --I) {
    const uintptr_t Start = Words[I - 1], Bytes = Words[I];
    if (Bytes < Start && Start + SmallestPage < Descriptor &&
        Start + Bytes - Descriptor < MostBytesAbove)
      return Start;
  }
  return 0;
}

} // namespace

void ThreadStack::find() {
  Top = pthread_self();
  Floor = startOfBlock(Top);
  // The first thread's stack is never unmapped, so it is safe for any thread.
  if (!Floor) {
    Top = roundUp(reinterpret_cast<uintptr_t>(__libc_stack_end), SmallestPage);
    Floor = since(FirstStackBytes, Top);
  }
  Low = Top;
}

void ThreadStack::reach(uintptr_t Pointer) {
  if (Pointer < Floor || Pointer >= Top)
    return;
  // The stack may hold guards, of libc's or of the program's own.
  const uintptr_t Wanted =
      max(since(RedZoneBytes, Pointer) & -SmallestPage, Floor);
  while (Low > Wanted) {
    const uintptr_t Page = (Low - 1) & -SmallestPage;
    if (!isPageReadable(Page)) {
      Floor = Low;
      return;
    }
    Low = max(Page, Wanted);
  }
}

bool ThreadStack::isStartOfProcess(uintptr_t Pointer) {
  // The loader may have aligned it.
  return reinterpret_cast<uintptr_t>(__libc_stack_end) - Pointer <= 16;
}

} // namespace dwell
