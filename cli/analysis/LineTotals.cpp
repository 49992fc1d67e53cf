#include "cli/analysis/LineTotals.h"

#include "cli/model/Forest.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace dwell {

void sumLines(Profile &P, std::vector<LineStep> Steps) {
  for (const LineStep &S : reverse(Steps))
    if (S.Parent != NoIndex)
      Steps[S.Parent].addInclusive(S);

  // Only the outermost occurrence of a line or of a call adds to its inclusive
  // amounts, so that recursion counts once.
  struct OpenCall : LineCall {
    uint32_t Open = 0;
  };
  std::vector<uint32_t> OpenLines(P.Lines.size());
  std::map<std::pair<uint32_t, uint32_t>, OpenCall> Calls;
  const auto CallOf = [&](const LineStep &S) -> OpenCall * {
    if (S.Parent == NoIndex || !Steps[S.Parent].IsLine)
      return nullptr;
    return &Calls[{Steps[S.Parent].Index, S.Index}];
  };
  const auto Enter = [&](uint32_t Index) {
    const LineStep &S = Steps[Index];
    if (S.IsLine) {
      P.Lines[S.Index].addSelf(S);
      if (OpenLines[S.Index]++ == 0)
        P.Lines[S.Index].addInclusive(S);
    } else if (OpenCall *Call = CallOf(S)) {
      Call->Calls += S.calls();
      if (Call->Open++ == 0)
        Call->Inclusive += S.Inclusive;
    }
    return true;
  };
  Forest(Steps).walk(Enter, [&](uint32_t Index) {
    if (const LineStep &S = Steps[Index]; S.IsLine)
      --OpenLines[S.Index];
    else if (OpenCall *Call = CallOf(S))
      --Call->Open;
  });
  for (const auto &[Key, Call] : Calls)
    P.LineCalls.push_back({Key.first, Key.second, Call.Calls, Call.Inclusive});
}

} // namespace dwell
