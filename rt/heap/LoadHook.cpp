// The start file of each library calls __gmon_start__, if anyone defines it,
// between the library's relocation and its constructors. A preloaded recorder
// defines it for the sake of a program that has no runtime of its own.

#include "rt/heap/Forwarding.h"
#include "rt/heap/Joining.h"

using namespace dwell;

// NOLINTNEXTLINE(readability-identifier-naming): this is libc's name.
extern "C" DWELL_REPLACEABLE void __gmon_start__() {
  void *Caller = __builtin_return_address(0);
  if (const abi::HeapServices *Runtime = heap::Services.load())
    return Runtime->NoteLoadedObject(Caller);
  forEachLoadedObject([&](const LoadedObject &Each, const char *) {
    const bool IsCaller = Each.holds(reinterpret_cast<uintptr_t>(Caller));
    if (IsCaller)
      heap::joinObject(Each);
    return !IsCaller;
  });
}
