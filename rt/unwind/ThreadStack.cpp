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

/// Returns the lowest address of a thread's stack, or 0.
///
/// pthread_getattr_np would lock and allocate. glibc puts the \p Descriptor of
/// each thread that it starts just above the stack, in one block. The block's
/// start, its size and the size of its guard are neighbours in the descriptor,
/// at a place that depends on the version, so this looks for three such words.
uintptr_t floorOf(uintptr_t Descriptor) {
  constexpr size_t SearchedWords = 256, SmallestBytes = 16 << 10,
                   MostBytesAbove = 64 << 20;
  const auto *Words = reinterpret_cast<const uintptr_t *>(Descriptor);
  for (size_t I = SearchedWords; I >= 3; --I) {
    const uintptr_t Start = Words[I - 3], Bytes = Words[I - 2],
                    Guard = Words[I - 1];
    // At low addresses, a pointer could be taken for a size.
    if (Start > UINT32_MAX && Bytes <= UINT32_MAX && Bytes >= SmallestBytes &&
        Start + Bytes - Descriptor < MostBytesAbove &&
        Guard % SmallestPage == 0 && Guard < since(Start, Descriptor))
      return Start + Guard;
  }
  return 0;
}

} // namespace

void ThreadStack::find() {
  const uintptr_t Top =
      roundUp(reinterpret_cast<uintptr_t>(__libc_stack_end), SmallestPage);
  First = {since(FirstStackBytes, Top), Top, Top};
  const uintptr_t Descriptor = pthread_self(), Floor = floorOf(Descriptor);
  Given = Floor ? Bounds{Floor, Descriptor, Descriptor} : Bounds{};
}

AddressRange ThreadStack::reach(uintptr_t Pointer) {
  const bool IsGiven =
      Given.mayHold(Pointer) || (Given.Top && !First.mayHold(Pointer));
  return (IsGiven ? Given : First).reach(Pointer);
}

AddressRange ThreadStack::Bounds::reach(uintptr_t Pointer) {
  const uintptr_t Wanted = since(RedZoneBytes, Pointer) & -SmallestPage;
  while (mayHold(Pointer) && Low > max(Wanted, Floor)) {
    const uintptr_t Next = max((Low - 1) & -SmallestPage, Floor);
    // The program may have put guards of its own in the stack.
    if (isPageReadable(Next))
      Low = Next;
    else
      Floor = Low;
  }
  return {Low, Top - Low};
}

bool ThreadStack::isStartOfProcess(uintptr_t Pointer) {
  // The loader may have aligned it.
  return reinterpret_cast<uintptr_t>(__libc_stack_end) - Pointer <= 16;
}

} // namespace dwell
