#include "pass/probes/InlinedNames.h"

#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Module.h"

#include "pass/support/Calls.h"
#include "pass/support/Compat.h"

using namespace llvm;

namespace dwell {
namespace {

/// The back end writes symbols and start lines only for a unit that is marked
/// as being for profiling, and an existing unit cannot be marked.
DICompileUnit *copyForProfiling(const DICompileUnit &Unit) {
  return DICompileUnit::getDistinct(
      Unit.getContext(), Unit.getSourceLanguage(), Unit.getFile(),
      Unit.getProducer(), Unit.isOptimized(), Unit.getFlags(),
      Unit.getRuntimeVersion(), Unit.getSplitDebugFilename(),
      Unit.getEmissionKind(), Unit.getEnumTypes(), Unit.getRetainedTypes(),
      Unit.getGlobalVariables(), Unit.getImportedEntities(), Unit.getMacros(),
      Unit.getDWOId(), Unit.getSplitDebugInlining(),
      /*DebugInfoForProfiling=*/true, Unit.getNameTableKind(),
      Unit.getRangesBaseAddress(), Unit.getSysRoot(), Unit.getSDK());
}

void findSubprograms(const Module &M, DebugInfoFinder &Finder) {
  Finder.processModule(M);
  // In code that is already optimised, a loop's metadata may be all that is
  // left of an inlined function.
  for (const Function &F : M)
    for (const BasicBlock &Block : F)
      if (const MDNode *Loop =
              Block.getTerminator()->getMetadata(LLVMContext::MD_loop))
        for (const Metadata *Each : Loop->operands())
          Finder.processLocation(M, dyn_cast_or_null<DILocation>(Each));
}

} // namespace

void keepInlinedNames(Module &M) {
  NamedMDNode *Units = M.getNamedMetadata("llvm.dbg.cu");
  if (!Units || Units->getNumOperands() != 1)
    return;
  const auto *Unit = cast<DICompileUnit>(Units->getOperand(0));
  if (Unit->getEmissionKind() != DICompileUnit::LineTablesOnly ||
      Unit->getDebugInfoForProfiling())
    return;

  DebugInfoFinder Finder;
  findSubprograms(M, Finder);
  DICompileUnit *Marked = copyForProfiling(*Unit);
  Units->setOperand(0, Marked);
  for (DISubprogram *Each : Finder.subprograms())
    if (Each->getUnit() == Unit)
      Each->replaceUnit(Marked);

  for (const Function &F : M)
    if (DISubprogram *Source = F.getSubprogram();
        Source && Source->isDistinct() && Source->getLinkageName().empty() &&
        startsWith(symbolOf(F), "_Z"))
      Source->replaceRawLinkageName(MDString::get(M.getContext(), symbolOf(F)));
}

} // namespace dwell
