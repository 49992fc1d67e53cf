#include "rt/support/Memory.h"

#include <sys/mman.h>

#include "rt/support/Filters.h"

namespace dwell {
namespace {

constexpr size_t LargestPage = 64 << 10;
constexpr size_t BlockBytes = 256 << 10;

struct alignas(16) Block {
  Atomic<size_t> Used;
};

Atomic<Block *> OpenBlock;

} // namespace

void *mapPages(size_t Bytes, uintptr_t Wish) {
#ifdef __SANITIZE_THREAD__
  // The sanitizer must see the mapping. Otherwise it takes writes to an earlier
  // mapping at the same address for a race.
  const auto Address = reinterpret_cast<long>(
      mmap(reinterpret_cast<void *>(Wish), Bytes, PROT_READ | PROT_WRITE,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
#else
  const long Address =
      kernelCall(SYS_mmap, Wish, Bytes, PROT_READ | PROT_WRITE,
                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
#endif
  if (Address < 0)
    return nullptr;
  // Most mappings stay nearly empty, so a huge page would waste memory.
  optionalKernelCall(SYS_madvise, Address, Bytes, MADV_NOHUGEPAGE);
  return reinterpret_cast<void *>(Address);
}

void unmapPages(void *Pages, size_t Bytes) {
  if (Pages)
    kernelCall(SYS_munmap, Pages, Bytes);
}

void clearPages(void *Pages, size_t Bytes, size_t UsedBytes) {
  // The advice and the page faults after it take longer than zeroing this much.
  // It is refused where the program has locked its memory.
  constexpr size_t Few = 16 << 10;
  if (UsedBytes > Few && !kernelCall(SYS_madvise, Pages, Bytes, MADV_DONTNEED))
    return;
  for (size_t I = 0; I < UsedBytes / sizeof(uint64_t); ++I)
    static_cast<volatile uint64_t *>(Pages)[I] = 0;
}

char *mapStack(size_t Bytes) {
  char *Guard = static_cast<char *>(mapPages(LargestPage + Bytes));
  if (!Guard)
    return nullptr;
  // A guard takes two of the process's 65,530 mappings, which a program with
  // very many threads needs for itself. The kernel's lightweight guards take
  // none, but they look like writable memory to a crash handler that tests it.
  static Atomic<unsigned> Guards;
  if (Guards.fetchAdd(1) < 100)
    kernelCall(SYS_mprotect, Guard, LargestPage, PROT_NONE);
  return Guard + LargestPage;
}

void *allocateForever(size_t Bytes) {
  Bytes = (Bytes + 15) & ~size_t{15};
  if (Bytes > BlockBytes / 4)
    return mapPages(Bytes);
  for (;;) {
    Block *Open = OpenBlock.load();
    if (Open) {
      const size_t Start = sizeof(Block) + Open->Used.fetchAdd(Bytes);
      if (Start + Bytes <= BlockBytes)
        return reinterpret_cast<char *>(Open) + Start;
    }
    auto *Fresh = static_cast<Block *>(mapPages(BlockBytes));
    if (!Fresh)
      return nullptr;
    if (!OpenBlock.replace(Open, Fresh))
      unmapPages(Fresh, BlockBytes);
  }
}

} // namespace dwell
