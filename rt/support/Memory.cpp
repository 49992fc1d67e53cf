#include "rt/support/Memory.h"

#include <sys/mman.h>

#include "rt/support/Filters.h"

namespace dwell {
namespace {

/// Small blocks are cut from arenas, each twice as large as the last.
constexpr size_t FirstArenaBytes = 64 << 10, LargestArenaBytes = 1 << 20;
constexpr size_t LargestSmallBlock = FirstArenaBytes / 2;

/// It lies at the start of its memory, and counts as used.
struct Arena {
  size_t Bytes;
  Atomic<size_t> Used;
};

Atomic<Arena *> OpenArena;

void zeroWords(uintptr_t From, uintptr_t To) {
  for (; From < To; From += sizeof(uint64_t))
    *reinterpret_cast<volatile uint64_t *>(From) = 0;
}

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

void clearMemory(void *Start, size_t Bytes) {
  // The advice and the page faults after it take longer than zeroing this much.
  // It is refused where the program has locked its memory.
  constexpr size_t Few = 16 << 10;
  const uintptr_t From = reinterpret_cast<uintptr_t>(Start), To = From + Bytes;
  const uintptr_t Pages = roundUp(From, LargestPage),
                  PagesEnd = To & ~(LargestPage - 1);
  if (since(Pages, PagesEnd) <= Few ||
      kernelCall(SYS_madvise, Pages, PagesEnd - Pages, MADV_DONTNEED))
    return zeroWords(From, To);
  zeroWords(From, Pages);
  zeroWords(PagesEnd, To);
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

void *allocateForever(size_t Bytes, size_t Alignment) {
  if (Bytes > LargestSmallBlock)
    return mapPages(Bytes);
  for (;;) {
    Arena *Open = OpenArena.load();
    if (Open) {
      const size_t Used = Open->Used.load(), Start = roundUp(Used, Alignment);
      if (Start + Bytes <= Open->Bytes) {
        if (Open->Used.replace(Used, Start + Bytes))
          return reinterpret_cast<char *>(Open) + Start;
        continue;
      }
    }
    const size_t ArenaBytes =
        Open ? min(2 * Open->Bytes, LargestArenaBytes) : FirstArenaBytes;
    auto *Fresh = static_cast<Arena *>(mapPages(ArenaBytes));
    if (!Fresh)
      return nullptr;
    Fresh->Bytes = ArenaBytes;
    Fresh->Used.store(sizeof(Arena));
    if (!OpenArena.replace(Open, Fresh))
      unmapPages(Fresh, ArenaBytes);
  }
}

void discardUnused(void *Block, size_t Bytes) {
  if (Bytes > LargestSmallBlock)
    unmapPages(Block, Bytes);
}

} // namespace dwell
