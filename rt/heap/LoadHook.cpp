// The start file of each library calls __gmon_start__, if anyone defines it,
// between the library's relocation and its constructors.

#include "rt/heap/Forwarding.h"
#include "rt/heap/Joining.h"

using namespace dwell;

// NOLINTNEXTLINE(readability-identifier-naming): this is libc's name.
extern "C" DWELL_REPLACEABLE void __gmon_start__() {
  const auto Caller = reinterpret_cast<uintptr_t>(__builtin_return_address(0));
  forEachLoadedObject([&](const LoadedObject &Each, const char *) {
    if (Each.holds(Caller))
      heap::joinObject(Each);
    return !Each.holds(Caller);
  });
}
