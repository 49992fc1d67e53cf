#include "pass/probes/SourceLines.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace dwell {
namespace {

/// Returns the location in the function's own source: for inlined code, that of
/// the outermost call. Returns null if it has no line.
const DILocation *outermost(const DILocation *Where) {
  while (Where && Where->getInlinedAt())
    Where = Where->getInlinedAt();
  return Where && Where->getLine() && Where->getFile() ? Where : nullptr;
}

bool isBookkeeping(const Instruction &I) {
  if (isa<BitCastInst>(I))
    return all_of(I.users(), [](const User *Each) {
      return cast<Instruction>(Each)->isLifetimeStartOrEnd();
    });
  return I.isDebugOrPseudoInst() || I.isLifetimeStartOrEnd() || I.isEHPad() ||
         isa<AllocaInst, PHINode, ResumeInst, UnreachableInst>(I);
}

bool isRealCall(const Instruction &I) {
  return isa<CallBase>(I) && !isa<IntrinsicInst>(I);
}

bool endsLifetime(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && Call->getIntrinsicID() == Intrinsic::lifetime_end;
}

} // namespace

SourceLines::SourceLines(Function &F, SourceFiles &Files)
    : Files(Files), Owner(siteOf(F, Files)) {
  for (BasicBlock &Block : F)
    numberBlock(Block);
  // A ret follows the destructors' calls but has the line of its return
  // statement. Leave it out, or that line would be hit twice.
  DenseMap<unsigned, unsigned> InstructionsOnLine;
  for (const auto &Entry : Numbers)
    ++InstructionsOnLine[Entry.second];
  for (BasicBlock &Block : F)
    if (const Instruction *End = Block.getTerminator();
        isa<ReturnInst>(End) && InstructionsOnLine[of(*End)] > 1)
      Numbers.erase(End);
}

unsigned SourceLines::of(const DILocation *Where) {
  Where = outermost(Where);
  if (!Where)
    return 0;
  SourceFile &Source = Files.get(*Where->getFile());
  unsigned &Number = ByPlace[{Source.Path, Where->getLine()}];
  if (!Number) {
    Sites.push_back({abi::SiteKind::Line, Owner.Symbol, Source.Path,
                     Where->getLine(), Owner.IsLocal, Source.digest()});
    Number = Sites.size();
  }
  return Number;
}

bool SourceLines::isClosingBrace(const DILocation &Where) {
  const std::vector<StringRef> &Lines = Files.get(*Where.getFile()).lines();
  return Where.getLine() <= Lines.size() && Where.getColumn() &&
         Lines[Where.getLine() - 1].substr(Where.getColumn() - 1, 1) == "}";
}

/// When it optimises, clang ends variables' lifetimes on the way out of a
/// scope, with blocks and branches that -O0 lacks. Those get no line. To keep
/// the levels alike, neither does anything else at a closing brace, except a
/// destructor's call.
void SourceLines::numberBlock(BasicBlock &Block) {
  SmallPtrSet<const DILocation *, 2> ScopeEnds;
  for (const Instruction &I : Block)
    if (endsLifetime(I))
      ScopeEnds.insert(outermost(I.getDebugLoc()));
  bool HasEndedScope = false;
  for (const Instruction &I : Block) {
    const DILocation *Where = outermost(I.getDebugLoc());
    HasEndedScope |= endsLifetime(I);
    if (!Where || isBookkeeping(I))
      continue;
    if (!isRealCall(I) && (isClosingBrace(*Where) ||
                           (HasEndedScope && ScopeEnds.contains(Where))))
      continue;
    Numbers[&I] = of(Where);
  }
}

} // namespace dwell
