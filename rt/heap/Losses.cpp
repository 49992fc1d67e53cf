#include "rt/heap/Losses.h"

#include "rt/support/Text.h"

// NOLINTBEGIN(readability-identifier-naming): these are allocators' names.
extern "C" {
[[gnu::weak]] void *__libc_malloc(size_t);
[[gnu::weak]] void *mi_malloc(size_t);
[[gnu::weak]] void *tc_malloc(size_t);
}
// NOLINTEND(readability-identifier-naming)

namespace dwell::heap {
namespace {

Atomic<bool> ProgramHoldsAllocator;

} // namespace

void noteLinkedMalloc(void *(*Malloc)(size_t)) {
  // mimalloc and tcmalloc take libc's name too.
  ProgramHoldsAllocator.store(Malloc != __libc_malloc || mi_malloc ||
                              tc_malloc);
}

void describeLosses(void (*Visit)(const char *, void *), void *Argument) {
  auto SayIf = [&](bool Holds, const char *Words) {
    if (Holds)
      Visit(Words, Argument);
  };
  SayIf(IsBypassed.load(),
        "the heap figures lack calls of malloc, because another definition "
        "comes before dwell's, such as a sanitizer's or one that is linked "
        "into the program; for the latter, link with --dwell-heap");
  SayIf(ProgramHoldsAllocator.load(),
        "the allocator is linked into the program, so the heap figures lack "
        "any calls of its own API, such as mallocx, and any from the source "
        "file that defines malloc");
  // The loader raises the version when it makes a second namespace.
  SayIf(_r_debug.r_version > 1,
        "the heap figures lack what is allocated and freed by libraries in "
        "another namespace, as dlmopen and LD_AUDIT load them");
  const link_map *Last = LastJoinedObject.load();
  SayIf(MissesAnObject.load() || (Last && Last->l_next),
        "the heap figures may lack what some libraries allocate and free, "
        "because dwell could not redirect their calls");
  if (const char *Symbol = UnfollowedFunction.load()) {
    static FixedText<160> Words;
    Words.clear() << "the heap figures lack the effect of calls of " << Symbol;
    Visit(Words.chars(), Argument);
  }
  SayIf(RanOutOfMemory.load(),
        "the heap recorder ran out of memory, so some blocks are missing or "
        "count as freed");
  SayIf(WasToldOfImpossibleBlock.load(),
        "dwell_note_alloc was given a size of 2^48 bytes or more, which is "
        "not counted");
}

} // namespace dwell::heap
