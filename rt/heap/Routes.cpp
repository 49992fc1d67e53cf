#include "rt/heap/Routes.h"

#include "rt/heap/Losses.h"

namespace dwell::heap {

// NOLINTBEGIN(readability-identifier-naming): Stubs.S names these.
extern "C" {
[[gnu::visibility(
    "hidden")]] extern char dwellRouteStubs[DWELL_NUM_ROUTES][DWELL_STUB_BYTES];
[[gnu::used]] Route dwellRoutes[DWELL_NUM_ROUTES];
}
// NOLINTEND(readability-identifier-naming)

namespace {

Atomic<size_t> NumRoutes;

} // namespace

// Two threads may add equal routes, which only wastes one.
void *stubOf(const Route &Wanted) {
  const size_t Count = min<size_t>(NumRoutes.load(), DWELL_NUM_ROUTES);
  for (size_t I = 0; I < Count; ++I)
    if (const Route &Each = dwellRoutes[I];
        __atomic_load_n(&Each.Handle, __ATOMIC_ACQUIRE) == Wanted.Handle &&
        Each.Function == Wanted.Function && Each.Target == Wanted.Target &&
        Each.UnboundWord == Wanted.UnboundWord)
      return dwellRouteStubs[I];
  const size_t Index = NumRoutes.fetchAdd(1);
  if (Index >= DWELL_NUM_ROUTES) {
    MissesAnObject.store(true);
    return Wanted.Target;
  }
  Route &Fresh = dwellRoutes[Index];
  Fresh.Function = Wanted.Function;
  Fresh.Target = Wanted.Target;
  Fresh.UnboundWord = Wanted.UnboundWord;
  __atomic_store_n(&Fresh.Handle, Wanted.Handle, __ATOMIC_RELEASE);
  return dwellRouteStubs[Index];
}

bool isRouteStub(const void *Code) {
  return reinterpret_cast<uintptr_t>(Code) -
             reinterpret_cast<uintptr_t>(dwellRouteStubs) <
         sizeof dwellRouteStubs;
}

} // namespace dwell::heap
