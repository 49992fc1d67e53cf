// A *route* leads the calls of one definition of a function through the
// recorder. Its stub takes that definition's place in the words through which
// objects call it, so the loader alone still decides which definition runs.

#ifndef DWELL_RT_HEAP_ROUTES_H
#define DWELL_RT_HEAP_ROUTES_H

// Stubs.S lays the stubs out by these.
#define DWELL_NUM_ROUTES 4096
#define DWELL_ROUTE_BYTES 32
#define DWELL_STUB_BYTES 16

#ifndef __ASSEMBLER__

#include <stddef.h>

namespace dwell::heap {

struct KnownFunction;
struct Route;

/// No known function has more than six arguments, and each is one word.
using Handler = void *(size_t, size_t, size_t, size_t, size_t, size_t,
                       const Route &);

struct Route {
  /// The stub calls this with the caller's arguments.
  Handler *Handle;
  const KnownFunction *Function;
  /// The definition, or else the code that has the loader bind UnboundWord.
  void *Target;
  void **UnboundWord;

  void *callTarget(size_t A, size_t B, size_t C, size_t D, size_t E,
                   size_t F) const;
};
static_assert(sizeof(Route) == DWELL_ROUTE_BYTES);

/// Returns the stub of a route that equals \p Wanted. If there is no room for
/// another route, it notes the loss and returns the target.
void *stubOf(const Route &Wanted);
bool isRouteStub(const void *Code);

#ifdef __aarch64__
extern "C" [[gnu::visibility("hidden")]] void *
dwellCallThroughWord(size_t, size_t, size_t, size_t, size_t, size_t,
                     void *Target, void **Word);
#endif

inline void *Route::callTarget(size_t A, size_t B, size_t C, size_t D, size_t E,
                               size_t F) const {
#ifdef __aarch64__
  return dwellCallThroughWord(A, B, C, D, E, F, Target, UnboundWord);
#else
  using Any = void *(size_t, size_t, size_t, size_t, size_t, size_t);
  return reinterpret_cast<Any *>(Target)(A, B, C, D, E, F);
#endif
}

} // namespace dwell::heap

#endif
#endif
