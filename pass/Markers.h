// Probes as they are until the optimiser has finished: calls that it may inline
// and move with the code around them, but not delete or reorder. They touch no
// memory of the program's, so they hinder it little. Lowering.h expands them.

#ifndef DWELL_PASS_MARKERS_H
#define DWELL_PASS_MARKERS_H

#include "llvm/IR/IRBuilder.h"

#include "pass/SiteTable.h"

namespace dwell {

namespace marker {
/// (record, cell) and (record, cell, caller, hits) give {caller, callee}.
inline constexpr char Start[] = "dwell.start";
inline constexpr char Move[] = "dwell.move";
/// (caller)
inline constexpr char Finish[] = "dwell.finish";
/// On a call: never expand the fast path here.
inline constexpr char OutOfLine[] = "dwell-out-of-line";
} // namespace marker

enum class Expansion : bool { Inline, OutOfLine };

/// The windows of one call.
struct CallWindows {
  llvm::Value *Caller, *Callee;
};

/// Inserts probes before an instruction.
class ProbeBuilder : public llvm::IRBuilder<> {
public:
  explicit ProbeBuilder(llvm::Instruction *Before) : IRBuilder<>(Before) {}

  CallWindows startCall(SiteRef Site);
  void finishCall(llvm::Value *Caller, Expansion How = Expansion::Inline);
  /// Enters \p Site from \p Caller, wherever the thread is now, and counts
  /// \p Hits.
  CallWindows moveTo(SiteRef Site, llvm::Value *Caller, llvm::Value *Hits,
                     Expansion How = Expansion::Inline);
  llvm::Value *currentWindow();

private:
  llvm::CallInst *emit(llvm::StringRef Name, llvm::Type *Result,
                       llvm::ArrayRef<llvm::Value *> Arguments, Expansion How);
  CallWindows unpack(llvm::Value *Pair);
};

llvm::StructType *windowsType(llvm::LLVMContext &Context);

/// The first instruction that runs once \p Call has returned. For an invoke,
/// that may take a new block.
llvm::Instruction *afterReturnOf(llvm::CallBase &Call);

} // namespace dwell

#endif
