#include "rt/heap/Mappings.h"

#include <sys/mman.h>

#include "rt/heap/Recorder.h"
#include "rt/support/Atomic.h"
#include "rt/support/Text.h"

namespace dwell::heap {
namespace {

constexpr uint64_t Megabyte = 1'000'000;
/// Less is not worth a warning, however small the process is.
constexpr uint64_t FewestBytes = 8 * Megabyte;

Atomic<uint64_t> Mapped, MostMapped;

/// What an allocator maps for a block is in the heap's figures.
void change(size_t OldBytes, size_t Bytes) {
  if (Local.Newest == ThreadState::Awaited)
    return;
  uint64_t Seen, Now;
  do {
    Seen = Mapped.load();
    Now = Seen - min(Seen, OldBytes) + Bytes;
  } while (!Mapped.replace(Seen, Now));
  while (Now > (Seen = MostMapped.load()) && !MostMapped.replace(Seen, Now)) {
  }
}

} // namespace

void *noteMap(void *Start, size_t Bytes, int Flags) {
  // A fixed mapping mostly replaces part of one that has been counted.
  if (Start != MAP_FAILED && !(Flags & MAP_FIXED))
    change(0, Bytes);
  return Start;
}

void *noteRemap(void *Start, size_t OldBytes, size_t Bytes) {
  if (Start != MAP_FAILED)
    change(OldBytes, Bytes);
  return Start;
}

void noteUnmap(size_t Bytes) { change(Bytes, 0); }

void forgetMappings() {
  Mapped.store(0);
  MostMapped.store(0);
}

const char *describeMappings(uint64_t HeapPeak) {
  uint64_t Bytes = MostMapped.load();
  if (Bytes < FewestBytes)
    return nullptr;
  uint64_t Whole = Services.load()->PeakResidentBytes();
  if (!Whole)
    Whole = HeapPeak + Bytes;
  // Pages that were mapped and never touched are no memory.
  Bytes = min(Bytes, Whole - min(Whole, HeapPeak));
  if (Bytes < max(FewestBytes, Whole / 4))
    return nullptr;
  static FixedText<160> Words;
  Words.clear() << "up to " << (Bytes + Megabyte / 2) / Megabyte
                << " MB of the process's memory came from its own calls of "
                   "mmap, which the heap figures do not hold";
  return Words.chars();
}

} // namespace dwell::heap
