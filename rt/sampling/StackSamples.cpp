#include "rt/sampling/StackSamples.h"

#include "rt/sampling/Unwinder.h"

namespace dwell {
namespace {

/// Returns the row of \p Owner if \p Context has called it and it is not
/// current: it is on a brief path, or just outside its probes.
Row *calleeAt(const Row &Context, const Site *Owner) {
  if (!Owner || Owner == functionOf(Context))
    return nullptr;
  const Row *Call = CallTree::findChild(Context, *Owner);
  return Call ? Call->Context : nullptr;
}

} // namespace

Row *recordSample(Thread &Self, Row &Context, const ucontext_t &Interrupted,
                  SampledTime Time) {
  if (!functionOf(Context))
    return nullptr;
  const Stack Found = unwind(Self, Interrupted);
  const Frame Innermost = Found.Size ? Found.Frames[0] : Frame{};
  Row *Callee = calleeAt(Context, Innermost.Owner);
  auto Add = [&](SampleKind Kind, uint64_t Ns) {
    if (Ns)
      Self.Measured.Samples.add(Context, Callee, Innermost.Where, Kind, 1, Ns,
                                TheStopwatch.epoch());
  };
  Add(SampleKind::Program, Time.UserNs);
  Add(Time.KernelKind, Time.KernelNs);
  return Callee;
}

} // namespace dwell
