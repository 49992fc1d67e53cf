#include "pass/selection/Annotations.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

#include "pass/rules/Attributes.h"

using namespace llvm;

namespace dwell {
namespace {

bool applyAnnotation(Function &F, StringRef Text) {
  if (Text == "profiler-external")
    F.addFnAttr(attr::External);
  else if (Text == "profiler-keep")
    F.addFnAttr(attr::Keep);
  else if (Text == "profiler-lines")
    F.addFnAttr(attr::Lines);
  else if (Text == "profiler-timed")
    F.addFnAttr(attr::Timed);
  else if (Text == "profiler-skip")
    F.addFnAttr(attr::Skip, "it is marked DWELL_SKIP");
  else
    return false;
  return true;
}

/// Clang 14 drops annotations on declarations, so there DWELL_EXTERNAL adds an
/// assumption with the same text.
void takeAssumptions(Module &M) {
  for (Function &F : M)
    for (const StringRef Text :
         split(F.getFnAttribute("llvm.assume").getValueAsString(), ','))
      applyAnnotation(F, Text);
}

} // namespace

void takeAnnotations(Module &M) {
  takeAssumptions(M);
  GlobalVariable *List = M.getNamedGlobal("llvm.global.annotations");
  if (!List || !List->hasInitializer())
    return;
  SmallVector<Constant *> Others;
  SmallVector<Function *> Marked;
  for (Value *Operand : List->getInitializer()->operand_values()) {
    auto *Entry = cast<Constant>(Operand);
    auto *F = dyn_cast<Function>(Entry->getOperand(0)->stripPointerCasts());
    StringRef Text;
    if (F && getConstantStringInfo(Entry->getOperand(1), Text) &&
        applyAnnotation(*F, Text))
      Marked.push_back(F);
    else
      Others.push_back(Entry);
  }
  if (Marked.empty())
    return;
  if (!Others.empty()) {
    Constant *Rest = ConstantArray::get(
        ArrayType::get(Others[0]->getType(), Others.size()), Others);
    auto *Shorter =
        new GlobalVariable(M, Rest->getType(), false, List->getLinkage(), Rest);
    Shorter->setSection(List->getSection());
    Shorter->takeName(List);
  }
  List->eraseFromParent();
  for (Function *F : Marked)
    F->removeDeadConstantUsers();
}

} // namespace dwell
