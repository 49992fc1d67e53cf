#include "rt/sampling/StackSamples.h"

#include "rt/sampling/CallSamples.h"
#include "rt/sampling/SampledPath.h"
#include "rt/support/Trie.h"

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

/// Returns the innermost frame, and the calls that led there from the nearest
/// profiled function.
Finding innerFramesOf(const Stack &Found) {
  Finding Inner = {};
  Inner.End = StackEnd::Cut;
  if (!Found.Size)
    return Inner;
  Inner.Where = Found.Frames[0].Where;
  uint32_t Last = 0;
  while (!Found.Frames[Last].Owner && Last + 1 < Found.Size)
    ++Last;
  for (uint32_t I = Last; I; --I) {
    Inner.Callers = TheStacks.add(Inner.Callers, Found.Frames[I].Where);
    if (!Inner.Callers)
      return Inner;
  }
  if (Found.Frames[Last].Owner)
    Inner.End = Found.IsWhole ? StackEnd::Profiled : StackEnd::ProfiledThenCut;
  else if (Found.IsWhole)
    Inner.End = StackEnd::Start;
  return Inner;
}

struct Waited {
  Row &Context;
  SampleKind Kind;
  uint64_t Ns;
  Row *Path;
};

void addWait(Thread &Self, const Stack &Found, void *Argument) {
  auto &[Context, Kind, Ns, Path] = *static_cast<Waited *>(Argument);
  const uint64_t Count = Ns / WaitPerUnwindNs;
  if (Context.IsPathUnknown) {
    Path = sampledPathOf(Self, Context, Found);
    Self.Measured.Samples.add(Context, Path,
                              {{}, nullptr, nullptr, Kind, {}, {}}, Count, Ns,
                              TheStopwatch.epoch());
  }
  if (Path && Kind == SampleKind::Blocked)
    addCallSamples(Self, *Path, Found,
                   {SampleKind::BlockedCall, Count, Ns, &phaseOf(Context)});
}

} // namespace

Row *recordSample(Thread &Self, Row &Context, const Stack &Found,
                  RunningTime Time) {
  Row *Callee = Context.IsPathUnknown ? sampledPathOf(Self, Context, Found)
                : Found.Size          ? calleeAt(Context, Found.Frames[0].Owner)
                                      : nullptr;
  Finding Inner = innerFramesOf(Found);
  auto Add = [&](SampleKind Kind, uint64_t Ns) {
    Inner.Kind = Kind;
    if (Ns)
      Self.Measured.Samples.add(functionOf(Context) ? Context
                                                    : Self.Measured.Tree.root(),
                                Callee, Inner, 1, Ns, TheStopwatch.epoch());
  };
  Add(SampleKind::Program, Time.UserNs);
  Add(Time.KernelKind, Time.KernelNs);
  if (const uint64_t Ns = Time.UserNs + Time.KernelNs)
    addCallSamples(Self, Callee ? *Callee : Context, Found,
                   {SampleKind::RunningCall, 1, Ns, &phaseOf(Context)});
  return Callee;
}

Row *recordWait(Thread &Self, Row &Context, SampleKind Kind, uint64_t Ns) {
  // The wait may have begun before a reset.
  Ns = min(Ns, TheStopwatch.now().nsSince(0));
  if (mixHash(Clock::now(), Ns << 32) % WaitPerUnwindNs >= Ns)
    return nullptr;
  Waited Own = {Context, Kind, max(Ns, WaitPerUnwindNs), &Context};
  const SignalsBlocked Blocked;
  unwindFromHere(Self, addWait, &Own);
  return Own.Path ? Own.Path : &Context;
}

} // namespace dwell
