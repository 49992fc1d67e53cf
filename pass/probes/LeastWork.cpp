#include "pass/probes/LeastWork.h"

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
constexpr unsigned LongWork = 190;
/// What a call is taken to run, with the callee's own probes.
constexpr unsigned WorkOfCall = 50;

unsigned workOf(const BasicBlock &Block) {
  unsigned Work = 0;
  for (const Instruction &I : Block)
    if (const auto *Intrinsic = dyn_cast<IntrinsicInst>(&I))
      Work += !Intrinsic->isAssumeLikeIntrinsic();
    else if (const auto *Call = dyn_cast<CallBase>(&I))
      Work += Call->isInlineAsm() || Call->onlyAccessesInaccessibleMemory()
                  ? 1
                  : WorkOfCall;
    else
      Work += !isa<PHINode, GetElementPtrInst, AllocaInst, CastInst>(I);
  return Work;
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
    auto [Work, Block] = Open.top();
    Open.pop();
    if (!Seen.insert(Block).second)
      continue;
    Work += workOf(*Block);
    if (Work >= LongWork)
      continue;
    if (isa<ReturnInst>(Block->back()))
      return false;
    for (const BasicBlock *Next : successors(Block))
      Open.emplace(Work, Next);
  }
  return true;
}

} // namespace dwell
