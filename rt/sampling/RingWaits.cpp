#include "rt/sampling/RingWaits.h"

#include "rt/sampling/Sampler.h"
#include "rt/support/Imports.h"

// It finds a copy of liburing that the link did not export.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" [[gnu::weak, gnu::visibility("default")]] void io_uring_submit();

namespace dwell {
namespace {

/// Runs \p Wait without samples, unless it waits for no \p Completions. The
/// time that it uses then makes one sample at \p Address. \p Local is a
/// variable of the function that the program called, where dwell's frames end.
template <class Body>
long withoutSamples(long Completions, uintptr_t Address, const void *Local,
                    Body Wait) {
  const SamplesPaused Paused(
      static_cast<unsigned>(Completions) ? Locals.Attached : nullptr, 0,
      reinterpret_cast<uintptr_t>(Local), Address);
  return Wait();
}

/// For a function that always waits.
constexpr unsigned Always = 6;

/// \p Counter is the argument that says how many completions to wait for.
template <unsigned Index, unsigned Counter>
long wait(long, long, long, long, long, long);

#define DWELL_WAIT(Index, Name, Counter)                                       \
  DWELL_REDIRECTION(Name, (wait<Index, Counter>))

Redirection Waits[] = {DWELL_WAIT(0, "__io_uring_get_cqe", 3),
                       DWELL_WAIT(1, "io_uring_enter", 2),
                       DWELL_WAIT(2, "io_uring_enter2", 2),
                       DWELL_WAIT(3, "io_uring_submit_and_wait", 1),
                       DWELL_WAIT(4, "io_uring_submit_and_wait_min_timeout", 2),
                       DWELL_WAIT(5, "io_uring_submit_and_wait_reg", 2),
                       DWELL_WAIT(6, "io_uring_submit_and_wait_timeout", 2),
                       DWELL_WAIT(7, "io_uring_wait_cqe_timeout", Always),
                       DWELL_WAIT(8, "io_uring_wait_cqes", 2),
                       DWELL_WAIT(9, "io_uring_wait_cqes_min_timeout", 2)};

template <unsigned Index, unsigned Counter>
long wait(long A, long B, long C, long D, long E, long F) {
  const long Arguments[] = {A, B, C, D, E, F, 1};
  auto *Original =
      reinterpret_cast<decltype(&wait<Index, Counter>)>(Waits[Index].Original);
  return withoutSamples(Arguments[Counter],
                        reinterpret_cast<uintptr_t>(Original), &Original,
                        [&] { return Original(A, B, C, D, E, F); });
}

} // namespace

long enterRing(const KernelCall &Call, uintptr_t From) {
  return withoutSamples(Call.Arguments[2], From - 1, &Call,
                        [&] { return makeProgramsCall(Call); });
}

void watchRingWaits(const LoadedObject &Object) {
  const DynamicSection Section(Object);
  if (Text(Section.name()).startsWith("liburing.so")
          ? !redirect(Object, Waits)
          : Section.defines("io_uring_submit") ||
                (io_uring_submit &&
                 Object.holds(reinterpret_cast<uintptr_t>(io_uring_submit))))
    avoidKernelSamples();
}

} // namespace dwell
