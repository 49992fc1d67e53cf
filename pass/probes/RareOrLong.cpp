#include "pass/probes/RareOrLong.h"

#include <queue>

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace dwell {
namespace {

/// Probes that are calls run about 16 more instructions, which is little
/// beside this many.
constexpr unsigned LongWay = 190;
/// What a call is taken to run, with the callee's own probes.
constexpr unsigned InstructionsOfCall = 50;

unsigned instructionsOf(const BasicBlock &Block) {
  unsigned Count = 0;
  for (const Instruction &I : Block)
    if (const auto *Intrinsic = dyn_cast<IntrinsicInst>(&I))
      Count += !Intrinsic->isAssumeLikeIntrinsic();
    else if (const auto *Call = dyn_cast<CallBase>(&I))
      Count += Call->isInlineAsm() || Call->onlyAccessesInaccessibleMemory()
                   ? 1
                   : InstructionsOfCall;
    else
      Count += !isa<PHINode, GetElementPtrInst, AllocaInst, CastInst>(I);
  return Count;
}

} // namespace

bool isRareOrLong(const Function &F) {
  if (F.hasOptNone())
    return false;
  if (F.hasFnAttribute(Attribute::Cold))
    return true;
  using Way = std::pair<unsigned, const BasicBlock *>;
  std::priority_queue<Way, std::vector<Way>, std::greater<>> Open;
  SmallPtrSet<const BasicBlock *, 32> Seen;
  for (Open.emplace(0, &F.getEntryBlock()); !Open.empty();) {
    auto [Count, Block] = Open.top();
    Open.pop();
    if (!Seen.insert(Block).second)
      continue;
    Count += instructionsOf(*Block);
    if (Count >= LongWay)
      continue;
    if (isa<ReturnInst>(Block->back()))
      return false;
    for (const BasicBlock *Next : successors(Block))
      Open.emplace(Count, Next);
  }
  return true;
}

} // namespace dwell
