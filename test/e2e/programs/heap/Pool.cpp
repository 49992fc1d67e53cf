// Operators that never call malloc, and whose blocks free would refuse.

#include <new>

extern int PoolCalls;

static void *fromPool(std::size_t Bytes) {
  alignas(256) static char Memory[1 << 20];
  static std::size_t Used;
  ++PoolCalls;
  Used += (Bytes / 256 + 1) * 256;
  return Memory + sizeof Memory - Used;
}

void *operator new(std::size_t Bytes) { return fromPool(Bytes); }
void *operator new(std::size_t Bytes, std::align_val_t) {
  return fromPool(Bytes);
}
void operator delete(void *) noexcept { ++PoolCalls; }
void operator delete(void *, std::align_val_t) noexcept { ++PoolCalls; }
