#include "cli/analysis/CallPlaces.h"

#include "cli/analysis/CallShares.h"
#include "cli/analysis/CpuTime.h"
#include "cli/analysis/Inside.h"
#include "cli/analysis/SystemHeaders.h"

using namespace llvm;

namespace dwell {
namespace {

using Level = SampleStack::Level;

/// \p Frame has the levels of the one frame that made the call.
CallPlace placeOf(const Profile &P, uint32_t Caller, uint32_t Callee,
                  ArrayRef<Level> Frame, const Figures &Time) {
  CallPlace Call{Caller, Callee, nullptr, nullptr, Time};
  if (Frame.empty() || Frame.front().Function != P.Contexts[Caller].Function)
    return Call;
  Call.Own = Call.Nearest = Frame.front().At;
  for (const Level &Each : Frame.drop_front())
    if (Each.Function != NoIndex && !P.Functions[Each.Function].IsHidden &&
        !foldsIntoCaller(P.Functions[Each.Function]) && Each.At->Line != 0)
      Call.Nearest = Each.At;
  return Call;
}

/// A context that was inlined into its caller has no call instruction. Its
/// place is among the frames of each sample in it.
void addInlinedCalls(const Profile &P, uint32_t Callee, ArrayRef<Level> Above,
                     const Figures &Time, std::vector<CallPlace> &All) {
  for (size_t Start = Above.size(); Start-- != 0;) {
    if (Above[Start].Function != Above[Start].Host)
      continue;
    const uint32_t Caller = P.Contexts[Callee].Parent;
    All.push_back(placeOf(P, Caller, Callee, Above.drop_front(Start), Time));
    Above = Above.take_front(Start);
    Callee = Caller;
  }
}

} // namespace

std::vector<Figures> timesOfCallSamples(const Profile &P) {
  const PathRules Applied;
  Fates Decided(P, Applied);
  return sharesOfCalls(P, Decided);
}

std::vector<CallPlace> callPlacesOf(const Profile &P) {
  std::vector<CallPlace> All;
  SampleStacks Stacks = SampleStacks::ofFinished(P);
  const bool HasCpu = hasCpuTime(P);
  for (const Sample &S : P.Samples)
    addInlinedCalls(P, S.Context, Stacks.levelsAbove(S),
                    sampledFigures(HasCpu, S.Ns, S.Count), All);
  const std::vector<Figures> Times = timesOfCallSamples(P);
  for (size_t I = 0; I != Times.size(); ++I) {
    const Sample &S = P.CallSamples[I];
    addInlinedCalls(P, S.Context, Stacks.levelsAbove(S), Times[I], All);
    // Nothing calls a thread's first function, and a hidden callee has become
    // its caller.
    if (S.Context != S.Callee || S.Role == CallRole::Recursive)
      All.push_back(placeOf(P, S.Context, S.Callee,
                            Stacks.of(S).innermostFrame(), Times[I]));
  }
  return All;
}

} // namespace dwell
