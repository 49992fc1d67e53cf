#include "cli/analysis/FunctionTotals.h"

#include "cli/model/Forest.h"

namespace dwell {

void sumFunctions(Profile &P) {
  // For each function, these count how often it is on the current path, and
  // how many of its external calls are. Only the outermost occurrence adds to
  // the inclusive or external amounts, so that recursion counts once.
  std::vector<uint32_t> Open(P.Functions.size());
  std::vector<uint32_t> OpenExternals(P.Functions.size());
  const auto ExternalCaller = [&](const Context &C) {
    return C.Parent != NoIndex && P.Functions[C.Function].isExternal()
               ? P.Contexts[C.Parent].Function
               : NoIndex;
  };
  const auto Enter = [&](uint32_t Index) {
    const Context &C = P.Contexts[Index];
    Function &F = P.Functions[C.Function];
    F.IsUsed = true;
    F.addSelf(C);
    if (Open[C.Function]++ == 0)
      F.addInclusive(C);
    const uint32_t Caller = ExternalCaller(C);
    if (Caller != NoIndex && OpenExternals[Caller]++ == 0)
      P.Functions[Caller].External += C.Inclusive;
    P.Total += C.Self;
    P.GrownBytes += std::max<int64_t>(C.Self[metric::LiveBytes], 0);
    P.TotalEvidence += C.SelfEvidence;
    return true;
  };
  Forest(P.Contexts).walk(Enter, [&](uint32_t Index) {
    const Context &C = P.Contexts[Index];
    --Open[C.Function];
    if (const uint32_t Caller = ExternalCaller(C); Caller != NoIndex)
      --OpenExternals[Caller];
  });
  P.Looks = P.TotalEvidence.Looks;
}

} // namespace dwell
