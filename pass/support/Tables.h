// Makes the private data that an object file holds for the runtime.

#ifndef DWELL_PASS_SUPPORT_TABLES_H
#define DWELL_PASS_SUPPORT_TABLES_H

#include "llvm/IR/Constants.h"

namespace dwell {

llvm::GlobalVariable *privateGlobal(llvm::Module &M, llvm::Constant *Value,
                                    bool IsConstant, unsigned Alignment,
                                    const llvm::Twine &Name);

/// Returns a byte that stands for a table until the table's contents are known.
llvm::GlobalVariable *placeholderFor(llvm::Module &M);

/// Emits the table, erases its placeholder, and returns its first byte.
llvm::Constant *replacePlaceholder(llvm::GlobalVariable &Placeholder,
                                   llvm::Constant *Contents, bool IsConstant,
                                   const llvm::Twine &Name);

llvm::Constant *byteAt(llvm::GlobalVariable *Base, size_t Offset);

/// Returns the value of an abi::Relative that lies at \p Field and points to
/// \p Target.
llvm::Constant *relative(llvm::Constant *Target, llvm::Constant *Field);

} // namespace dwell

#endif
