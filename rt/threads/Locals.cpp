#include "rt/threads/Locals.h"

namespace dwell {

Window FirstEmptyWindows[FirstSlotSites + 2];
Window *WhileParked = &FirstEmptyWindows[0];
Window *WhileRecalled = &FirstEmptyWindows[1];

extern "C" {
__thread ThreadLocals DWELL_THREAD_WORDS __attribute__((
    tls_model("initial-exec"), visibility("default"))) = {{FirstEmptyWindows},
                                                          {latch::Closed},
                                                          nullptr,
                                                          nullptr,
                                                          nullptr,
                                                          false,
                                                          false};
// NOLINTNEXTLINE(readability-identifier-naming)
extern __thread ThreadLocals DWELL_PROGRAM_WORDS __attribute__((
    alias(DWELL_SYMBOL_NAME(DWELL_THREAD_WORDS)), visibility("default")));
// NOLINTNEXTLINE(readability-identifier-naming)
extern __thread ThreadLocals DWELL_OWN_WORDS __attribute__((
    alias(DWELL_SYMBOL_NAME(DWELL_THREAD_WORDS)), visibility("hidden")));

// A library's copy of the runtime can satisfy every other reference of a
// program. This one makes the linker take the slow paths that go with the
// words.
__attribute__((visibility("hidden"))) void dwellSlowPaths();
[[gnu::used]] static void (*const SlowPathsOfTheseWords)() = dwellSlowPaths;
}
// Probes may bind to another copy's words. This hidden alias makes sure that
// the code of this copy always uses its own.
extern __thread ThreadLocals Locals
    __attribute__((alias(DWELL_SYMBOL_NAME(DWELL_THREAD_WORDS))));

static_assert(offsetof(ThreadLocals, Current) ==
                  offsetof(abi::ThreadWords, Current) &&
              offsetof(ThreadLocals, Latch) ==
                  offsetof(abi::ThreadWords, Latch));

} // namespace dwell
