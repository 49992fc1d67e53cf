#include "pass/probes/OwnDefinitions.h"

#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

#include "pass/rules/LibraryNames.h"
#include "pass/support/Calls.h"

using namespace llvm;

namespace dwell {
namespace {

/// A program exports names of this form, so the libraries that it opens see its
/// markers.
std::string markerOf(const Function &F) {
  return ("__dwell_own_" + symbolOf(F)).str();
}

/// Whether \p F may do the work of libc's function where no report sees it: by
/// looking that function up, or by making the system call itself.
bool mayStandInForLibc(const Function &F) {
  const Module &M = *F.getParent();
  return M.getFunction("dlsym") || M.getFunction("dlvsym") ||
         any_of(instructions(F), [](const Instruction &I) {
           const auto *Call = dyn_cast<CallBase>(&I);
           if (!Call || !Call->isInlineAsm())
             return false;
           const StringRef Code =
               cast<InlineAsm>(Call->getCalledOperand())->getAsmString();
           return Code.contains("syscall") || Code.contains("svc");
         });
}

} // namespace

void markAsOwn(Function &F) {
  Module &M = *F.getParent();
  if (F.hasLocalLinkage() || isReserved(symbolOf(F)) || mayStandInForLibc(F))
    return;
  Type *Byte = Type::getInt8Ty(M.getContext());
  auto *Marker = new GlobalVariable(M, Byte, /*isConstant=*/true,
                                    GlobalValue::WeakAnyLinkage,
                                    ConstantInt::get(Byte, 0), markerOf(F));
  Marker->setVisibility(F.getVisibility());
}

Value *isFromLibc(IRBuilder<> &Builder, Function &Callee) {
  if (isReserved(symbolOf(Callee)))
    return Builder.getTrue();
  Module &M = *Callee.getParent();
  GlobalVariable *Marker = M.getNamedGlobal(markerOf(Callee));
  if (!Marker)
    Marker = new GlobalVariable(M, Builder.getInt8Ty(), /*isConstant=*/true,
                                GlobalValue::ExternalWeakLinkage, nullptr,
                                markerOf(Callee));
  return Builder.CreateIsNull(Marker);
}

} // namespace dwell
