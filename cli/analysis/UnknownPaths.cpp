#include "cli/analysis/UnknownPaths.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace dwell {
namespace {

/// Returns whether each context is (unknown path) or lies below it.
BitVector unknownContextsOf(const Profile &P) {
  BitVector Unknown(P.Contexts.size());
  for (uint32_t I = 0; I != P.Contexts.size(); ++I)
    if (const Context &C = P.Contexts[I];
        isUnknownPath(P.Functions[C.Function]) ||
        (C.Parent != NoIndex && Unknown[C.Parent]))
      Unknown.set(I);
  return Unknown;
}

} // namespace

void findUnknownPaths(Profile &P) {
  P.HasUnknownPaths = any_of(P.Functions, isUnknownPath);
  if (!P.HasUnknownPaths)
    return;
  const BitVector Unknown = unknownContextsOf(P);
  for (const unsigned Index : Unknown.set_bits())
    P.Functions[P.Contexts[Index].Function].HasUnknownPaths = true;
}

void markLackingCalls(Profile &P, bool ChoosesPaths) {
  if (!P.HasUnknownPaths)
    return;
  const BitVector Unknown = unknownContextsOf(P);
  for (uint32_t I = 0; I != P.Contexts.size(); ++I) {
    Context &C = P.Contexts[I];
    // Samples hang the frames of a stack that was cut short below that row too.
    C.LacksCalls = P.Functions[C.Function].HasUnknownPaths &&
                   (ChoosesPaths || !Unknown[I] || C.calls() == 0);
  }
  for (Function &F : P.Functions)
    F.LacksCalls = F.HasUnknownPaths && ChoosesPaths;
}

} // namespace dwell
