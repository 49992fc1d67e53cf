// Inserts probes as placeholders: calls to functions that do not exist, which
// lowering/Lowering.h expands once the optimiser has finished. The optimiser
// may inline a placeholder with the code around it, but may not delete or
// reorder it. Placeholders touch none of the program's memory, so they prevent
// few optimisations.

#ifndef DWELL_PASS_PROBES_PROBEBUILDER_H
#define DWELL_PASS_PROBES_PROBEBUILDER_H

#include "llvm/IR/IRBuilder.h"

#include "pass/probes/SiteTable.h"

namespace dwell {

namespace placeholder {
/// These three take (handle, cell) and return the windows {caller, callee}.
inline constexpr char Start[] = "dwell.start";
inline constexpr char Count[] = "dwell.count";
inline constexpr char Enter[] = "dwell.enter";
/// Takes (handle, cell, caller, hits) and returns the same.
inline constexpr char Move[] = "dwell.move";
/// Takes (caller).
inline constexpr char Finish[] = "dwell.finish";
/// Takes what DWELL_CHAIN does.
inline constexpr char Chain[] = "dwell.chain";
/// These three count work. The first takes (map, hash), and comes once, after
/// the function's first probe. The last takes (counter, amount).
inline constexpr char FindTally[] = "dwell.find_tally";
inline constexpr char CheckTally[] = "dwell.check_tally";
inline constexpr char AddWork[] = "dwell.add_work";
inline constexpr const char *All[] = {
    Start, Count, Enter, Move, Finish, Chain, FindTally, CheckTally, AddWork};
/// A placeholder with one of these attributes has that Expansion.
inline constexpr char OutOfLine[] = "dwell-out-of-line";
inline constexpr char SlowPath[] = "dwell-slow-path";
} // namespace placeholder

/// Where a probe's fast path is.
enum class Expansion : uint8_t {
  Inline,
  /// In the runtime, which takes less code.
  OutOfLine,
  /// Nowhere, so that a FinishCall checks whose window it restores.
  SlowPath,
};

/// The windows of one call.
struct CallWindows {
  llvm::Value *Caller, *Callee;
};

/// Inserts probes before an instruction.
class ProbeBuilder : public llvm::IRBuilder<> {
public:
  explicit ProbeBuilder(llvm::Instruction *Before) : IRBuilder<>(Before) {}

  CallWindows startCall(SiteRef Site, Expansion How = Expansion::Inline);
  /// These two are the halves of startCall: the first counts, and the second
  /// makes the callee current.
  void countCall(SiteRef Site, Expansion How = Expansion::Inline);
  CallWindows enterCall(SiteRef Site, Expansion How);
  void finishCall(llvm::Value *Caller, Expansion How = Expansion::Inline);
  /// Makes current the context of \p Site below \p Caller, whatever context is
  /// current now, and adds \p Hits to its calls.
  CallWindows moveTo(SiteRef Site, llvm::Value *Caller, llvm::Value *Hits,
                     Expansion How = Expansion::Inline);
  llvm::Value *currentWindow();
  void extendChain(llvm::Value *Cell, llvm::Value *Own, llvm::Value *Callers);

  /// With Expansion::SlowPath it goes by the current window, and needs no
  /// probe.
  void findTally(llvm::Value *Map, uint64_t Hash, Expansion How);
  /// Finds the tally again, if another context has become current.
  void checkTally(Expansion How);
  void addWork(llvm::Value *Counter, llvm::Value *Amount);

  // These four are calls to the runtime, and no placeholders. So the optimiser
  // moves no access to memory across them.

  /// Follows startCall. Returns the start that finishTimedCall takes.
  llvm::Value *startTiming(SiteRef Site);
  /// Takes the place of finishCall.
  void finishTimedCall(SiteRef Site, llvm::Value *Caller, llvm::Value *Start);
  /// Returns the runtime's answer. Null arguments are zeroes.
  llvm::Value *reportHostCall(abi::HostCall Kind, llvm::Value *Number = nullptr,
                              llvm::Value *Pointer = nullptr);
  /// Calls one of the functions for coroutines, which all take only pointers.
  llvm::CallInst *reportCoroutine(llvm::StringRef Name,
                                  llvm::ArrayRef<llvm::Value *> Pointers);

  llvm::Value *frameAddress();

private:
  llvm::CallInst *emit(llvm::StringRef Name, llvm::Type *Result,
                       llvm::ArrayRef<llvm::Value *> Arguments, Expansion How);
  llvm::CallInst *callRuntime(llvm::StringRef Name, llvm::Type *Result,
                              llvm::ArrayRef<llvm::Value *> Arguments);
  CallWindows unpack(llvm::Value *Pair);
};

bool isPlaceholder(const llvm::Instruction &I);
bool isPlaceholder(const llvm::Instruction &I, llvm::StringRef Kind);
/// Whether \p I is one of the placeholders that count work.
bool countsWork(const llvm::Instruction &I);

/// Whether \p I is a placeholder, or ends a timed call.
bool isProbe(const llvm::Instruction &I);

/// Whether \p I is a probe, passes a probe's result on, or calls the runtime.
bool isAddedByPass(const llvm::Instruction &I);

/// Returns the first StartCall or CountCall in the entry block of \p F, or
/// null.
llvm::CallInst *firstProbeOf(llvm::Function &F);

/// Returns the cell of the first probe in \p F, or null if it has none.
llvm::Value *firstCellOf(llvm::Function &F);

llvm::StructType *windowsType(llvm::LLVMContext &Context);

} // namespace dwell

#endif
