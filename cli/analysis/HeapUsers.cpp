#include "cli/analysis/HeapUsers.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace dwell {
namespace {

bool isOfCxxLibrary(const Function &F) {
  static const Regex Mangled("^_Z+N?[rVKRO]*(S[tabsiod]|9__gnu_cxx)");
  return Mangled.match(F.Symbol);
}

uint32_t callerOf(const Profile &P, const Context &Largest) {
  for (uint32_t Up = Largest.Parent; Up != NoIndex; Up = P.Contexts[Up].Parent)
    if (const uint32_t Caller = P.Contexts[Up].Function;
        Caller != Largest.Function && !isOfCxxLibrary(P.Functions[Caller]))
      return Caller;
  return NoIndex;
}

} // namespace

std::vector<HeapUser> largestUsers(const Profile &P,
                                   const std::vector<bool> &Chosen, Metric M,
                                   size_t Count) {
  std::vector<HeapUser> Users;
  for (uint32_t I = 0; I != P.Functions.size(); ++I)
    if (Chosen[I] && P.Functions[I].Self[M] > 0)
      Users.push_back({I});
  stable_sort(Users, [&](const HeapUser &A, const HeapUser &B) {
    return P.Functions[A.Function].Self[M] > P.Functions[B.Function].Self[M];
  });
  Users.resize(std::min(Users.size(), Count));
  for (HeapUser &Each : Users) {
    const Context *Largest = nullptr;
    for (const Context &C : P.Contexts)
      if (C.Function == Each.Function &&
          (!Largest || C.Self[M] > Largest->Self[M]))
        Largest = &C;
    Each.Caller = callerOf(P, *Largest);
  }
  return Users;
}

int64_t keepOnlyGrowth(Profile &P) {
  constexpr Metric Live = metric::LiveBytes;
  const int64_t Shrunk = P.GrownBytes - P.Total[Live];
  if (Shrunk == 0)
    return 0;
  for (Function &F : P.Functions)
    F.Self[Live] = 0;
  for (Context &C : P.Contexts) {
    C.Inclusive[Live] = C.Self[Live] = std::max<int64_t>(C.Self[Live], 0);
    P.Functions[C.Function].Self[Live] += C.Self[Live];
  }
  for (const Context &C : reverse(P.Contexts))
    if (C.Parent != NoIndex)
      P.Contexts[C.Parent].Inclusive[Live] += C.Inclusive[Live];
  P.Total[Live] = P.GrownBytes;
  return Shrunk;
}

} // namespace dwell
