// Every operator new and operator delete, for the calls that a program with a
// linked recorder makes itself. They are apart from malloc's, so that a C
// program needs no C++ library.

#include "rt/heap/Forwarding.h"

using namespace dwell::heap;

#define DWELL_WRAP_NEW(Symbol)                                                 \
  extern "C" void *__real_##Symbol(size_t, size_t, size_t);                    \
  extern "C" DWELL_REPLACEABLE void *__wrap_##Symbol(size_t Bytes, size_t B,   \
                                                     size_t C) {               \
    return allocate(Bytes, [=] { return __real_##Symbol(Bytes, B, C); });      \
  }
#define DWELL_WRAP_DELETE(Symbol)                                              \
  extern "C" void __real_##Symbol(void *, size_t, size_t);                     \
  extern "C" DWELL_REPLACEABLE void __wrap_##Symbol(void *Block, size_t B,     \
                                                    size_t C) {                \
    deleteBlock(Block, [=] { __real_##Symbol(Block, B, C); });                 \
  }
DWELL_EACH_NEW(DWELL_WRAP_NEW)
DWELL_EACH_DELETE(DWELL_WRAP_DELETE)

/// A link names it to get this file.
extern "C" void dwellWrappedNew() {}
