// Hides what differs between LLVM 14 and 22. plugin/Plugin.cpp handles the
// differences in how a plugin is registered.

#ifndef DWELL_PASS_SUPPORT_COMPAT_H
#define DWELL_PASS_SUPPORT_COMPAT_H

#include "llvm/Config/llvm-config.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

#if LLVM_VERSION_MAJOR >= 17
#include "llvm/TargetParser/Triple.h"
#else
#include "llvm/ADT/Triple.h"
#endif

namespace dwell {

inline llvm::PointerType *pointerTo(llvm::Type *Pointee) {
#if LLVM_VERSION_MAJOR >= 17
  return llvm::PointerType::getUnqual(Pointee->getContext());
#else
  return Pointee->getPointerTo();
#endif
}

inline llvm::PointerType *bytePointer(llvm::LLVMContext &Context) {
  return pointerTo(llvm::Type::getInt8Ty(Context));
}

inline bool startsWith(llvm::StringRef Text, llvm::StringRef Start) {
  return Text.consume_front(Start);
}

inline llvm::Value *stackPointer(llvm::IRBuilderBase &Builder) {
#if LLVM_VERSION_MAJOR >= 18
  return Builder.CreateStackSave();
#else
  return Builder.CreateIntrinsic(llvm::Intrinsic::stacksave, {}, {});
#endif
}

/// Before version 18, the medium code model sorts no data by its size.
inline void keepAmongSmallData([[maybe_unused]] llvm::GlobalVariable &Global) {
#if LLVM_VERSION_MAJOR >= 18
  if (Global.getParent()->getCodeModel() == llvm::CodeModel::Medium)
    Global.setCodeModel(llvm::CodeModel::Small);
#endif
}

/// \p Cost is a valid InstructionCost.
template <class InstructionCost> int64_t valueOf(const InstructionCost &Cost) {
#if LLVM_VERSION_MAJOR >= 21
  return Cost.getValue();
#else
  return *Cost.getValue(); // NOLINT(bugprone-unchecked-optional-access)
#endif
}

/// These attributes allow the optimiser to delete a call or merge it with
/// another.
inline constexpr llvm::Attribute::AttrKind PurityAttributes[] = {
#if LLVM_VERSION_MAJOR >= 16
    llvm::Attribute::Memory,
#else
    llvm::Attribute::ReadNone,
    llvm::Attribute::ReadOnly,
    llvm::Attribute::WriteOnly,
    llvm::Attribute::ArgMemOnly,
    llvm::Attribute::InaccessibleMemOnly,
    llvm::Attribute::InaccessibleMemOrArgMemOnly,
#endif
    llvm::Attribute::Speculatable, llvm::Attribute::NoSync,
    llvm::Attribute::NoFree};

} // namespace dwell

#endif
