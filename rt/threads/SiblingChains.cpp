#include "rt/threads/SiblingChains.h"

namespace dwell {
namespace {

/// Shorter chains, as of nested decorators, keep each callee under its caller.
constexpr uint64_t LongChain = 64;
constexpr unsigned LengthBits = 8, NumChains = 16;

/// The thread's innermost chains, in a ring. A function in one chain may call
/// others that have chains of their own. Nothing reports a return: a chain has
/// ended if it lies below the stack pointer.
struct Chains {
  /// The stack pointer of a chain's last frame, shifted left by LengthBits,
  /// plus the number of frames before that one.
  Atomic<uint64_t> Ends[NumChains];
  Atomic<unsigned> Innermost;
};

__thread Chains Open __attribute__((tls_model("initial-exec")));

} // namespace

bool mayComeRound(const Row &Parent, const Site &Callee) {
  if (const Site *Caller = functionOf(Parent);
      !Callee.MayJump.load() || !Caller ||
      (Caller->Kind == SiteKind::Function && !Caller->MayJump.load()))
    return false;
  // The tree finds no recursion in a row that is very deep or past its limit.
  constexpr unsigned VeryDeep = 512;
  const Row *Call = CallTree::findChild(Parent, Callee);
  if (!Call || !Call->IsFirst || Call->IsPastLimit)
    return true;
  unsigned Depth = 0;
  while ((Call = Call->Parent) && Depth != VeryDeep)
    ++Depth;
  return Depth == VeryDeep;
}

void dwellExtendChain(abi::SiteCell *Cell, uintptr_t Own, uintptr_t Callers) {
  const uint64_t Lowest = Own << LengthBits;
  unsigned Index = Open.Innermost.load();
  uint64_t End;
  while ((End = Open.Ends[Index].load()) && End < Lowest) {
    Open.Ends[Index].store(0);
    Index = (Index - 1) % NumChains;
  }
  const uint64_t Frame = End >> LengthBits << LengthBits;
  const bool Continues = End && Frame <= Callers << LengthBits;
  // Link-time optimisation can put several calls of a chain in one frame.
  const uint64_t Length = Continues ? End - Frame + (Frame != Lowest) : 0;
  if (!Continues)
    Index = (Index + 1) % NumChains;
  Open.Innermost.store(Index);
  // A function that jumps leaves no frame, so the chain stays as it is.
  if (Length + 1 >= LongChain)
    Cell->set(abi::SiteCell::Jumps);
  else
    Open.Ends[Index].store(Lowest + Length);
}

} // namespace dwell
