// The work of calls into the standard libraries, whose code has no counters.
// docs/counting-work.md lists the weights.

#ifndef DWELL_PASS_WORK_LIBRARY_H
#define DWELL_PASS_WORK_LIBRARY_H

#include <memory>

namespace llvm {
class CallBase;
class Function;
class Module;
class TargetLibraryInfoImpl;
class Value;
} // namespace llvm

namespace dwell {

class Library {
public:
  explicit Library(const llvm::Module &M);
  ~Library();

  /// Whether \p F is only declared, and LLVM knows its name and prototype.
  bool has(const llvm::Function &F) const;

  /// The fixed work in the callee of \p Call. It is 0 for a function that may
  /// have counters of its own.
  unsigned weightOf(const llvm::CallBase &Call) const;

  /// For a function on memory or strings, adds code that computes its further
  /// work from the bytes that it has gone through. That code comes after the
  /// call only if it must. Returns null for any other call.
  llvm::Value *addSizedWork(llvm::CallBase &Call) const;

private:
  std::unique_ptr<llvm::TargetLibraryInfoImpl> Names;
};

} // namespace dwell

#endif
