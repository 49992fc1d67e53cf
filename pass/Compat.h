// What differs between LLVM 14 and 22, apart from the plugin's entry.

#ifndef DWELL_PASS_COMPAT_H
#define DWELL_PASS_COMPAT_H

#include "llvm/Config/llvm-config.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/Function.h"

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

/// The attributes by which a call may be deleted or merged with another.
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
