// The compiler's options that matter to the pass and leave no trace in the IR.

#ifndef DWELL_PASS_SUPPORT_COMPILER_H
#define DWELL_PASS_SUPPORT_COMPILER_H

#include <string>
#include <vector>

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace dwell {

/// A path that starts with Real is recorded with Shown in its place.
struct PrefixMap {
  std::string Real, Shown;
};

struct Compiler {
  /// Thread-local variables are reached through calls, as under -femulated-tls.
  bool EmulatesTls = false;
  /// On x86-64, it writes Intel's syntax, as under -masm=intel.
  bool WritesIntelSyntax = false;
  /// These two are known only in clang. The maps are in the command's order.
  std::vector<PrefixMap> PrefixMaps;
  /// What is recorded for the working folder, before the maps apply.
  std::string CompilationFolder;

  static Compiler of(const llvm::PassBuilder &Builder);
};

} // namespace dwell

#endif
