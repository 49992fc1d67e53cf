// Every operator new and operator delete, for a static program. They are apart
// from malloc's, so that a C program needs no C++ library.

#include "rt/heap/Forwarding.h"

using namespace dwell::heap;

#define DWELL_WRAP_NEW(Symbol)                                                 \
  extern "C" AnyNew __real_##Symbol;                                           \
  extern "C" void *__wrap_##Symbol(size_t Bytes, size_t B, size_t C) {         \
    return allocate(Bytes, __real_##Symbol, Bytes, B, C);                      \
  }
#define DWELL_WRAP_DELETE(Symbol)                                              \
  extern "C" AnyDelete __real_##Symbol;                                        \
  extern "C" void __wrap_##Symbol(void *Block, size_t B, size_t C) {           \
    deleteBlock(__real_##Symbol, Block, B, C);                                 \
  }
DWELL_EACH_NEW(DWELL_WRAP_NEW)
DWELL_EACH_DELETE(DWELL_WRAP_DELETE)
