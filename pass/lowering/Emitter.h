// The steps from which the code of every placeholder is made.

#ifndef DWELL_PASS_LOWERING_EMITTER_H
#define DWELL_PASS_LOWERING_EMITTER_H

#include "pass/probes/ProbeBuilder.h"
#include "pass/support/Compiler.h"

namespace dwell {

bool isForLibrary(const llvm::Module &M);

/// How the module's code will be compiled and linked.
struct Linking {
  const Compiler &Host;
  /// LTO is still to come.
  bool MayBeInlined;
  bool IsForProgram;
};

/// Inserts code before one placeholder.
class Emitter : protected llvm::IRBuilder<> {
public:
  Emitter(llvm::CallInst &Placeholder, const Linking &How);

protected:
  bool is(llvm::StringRef Kind) const {
    return isPlaceholder(Placeholder, Kind);
  }
  llvm::Value *argument(unsigned Index) {
    return Placeholder.getArgOperand(Index);
  }

  llvm::Value *field(llvm::Value *Base, size_t Offset, llvm::Type *Held);
  llvm::Value *load(llvm::Value *Base, size_t Offset, llvm::Type *Held) {
    return CreateLoad(Held, field(Base, Offset, Held));
  }
  /// The load is volatile, because the ticker changes the thread's words.
  llvm::Value *loadWord(llvm::Value *Words, size_t Offset, llvm::Type *Held) {
    return CreateLoad(Held, field(Words, Offset, Held), /*isVolatile=*/true);
  }

  /// An outside assembler reads inline assembly in the syntax of the code
  /// around it.
  std::string inAttSyntax(const llvm::Twine &Code) const;

  /// Returns the address of this thread's abi::ThreadWords. With \p Anew the
  /// symbol is spelt differently, so the back end takes it for another one and
  /// loads its offset again. Otherwise it would hold StartCall's copy in a
  /// register through the whole function.
  llvm::Value *threadWords(bool Anew = false);

  CallWindows callSlowPath(llvm::StringRef Name,
                           llvm::ArrayRef<llvm::Value *> Arguments);

  /// Only this thread writes the counter, so a relaxed load and store suffice.
  /// On x86-64 they become one instruction.
  void count(llvm::Value *Counter, llvm::Value *Hits);

  llvm::CallInst &Placeholder;
  llvm::Module &M;
  llvm::PointerType *Pointer;
  const Linking &How;
  bool IsX86;
  /// Otherwise only the slow path is called. That is so under a sanitizer,
  /// which would instrument the fast path.
  bool IsInline;
};

} // namespace dwell

#endif
