#include "cli/export/Stacks.h"

#include "cli/support/Failure.h"
#include "cli/support/Units.h"

using namespace llvm;

namespace dwell {

/// This allows a million contexts at a mean depth of 250.
constexpr uint64_t MaxFrames = 250'000'000;

Error checkStacksFit(const Profile &P, StringRef Format,
                     ArrayRef<ContextLines> Lines) {
  std::vector<uint32_t> Depths;
  Depths.reserve(P.Contexts.size());
  uint64_t Frames = 0;
  for (const Context &C : P.Contexts) {
    Depths.push_back(C.Parent == NoIndex ? 1 : Depths[C.Parent] + 1);
    Frames += Depths.back();
  }
  for (size_t I = 0; I != Lines.size(); ++I)
    Frames += Depths[I] * (Lines[I].Self.size() + Lines[I].Calling.size());
  if (Frames <= MaxFrames)
    return Error::success();
  return failure("the call tree is too deep for " + Format +
                 ", which repeats every stack: that is " + formatCount(Frames) +
                 " frames, and the limit is " + formatCount(MaxFrames) +
                 "; speedscope and callgrind have no such limit");
}

} // namespace dwell
