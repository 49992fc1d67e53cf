#include "pass/support/Compiler.h"

#include "llvm/MC/MCAsmInfo.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/Target/TargetMachine.h"

#include "pass/support/Compat.h"

using namespace llvm;

namespace dwell {
namespace {

// LLVM gives a plugin no access to the target machine, which holds the options.
// An explicit instantiation may name a private member, and fails to compile if
// a later version lacks it.
const TargetMachine *machineOf(const PassBuilder &Builder);
template <TargetMachine *PassBuilder::*Member> struct MachineAccess {
  friend const TargetMachine *machineOf(const PassBuilder &Builder) {
    return Builder.*Member;
  }
};
template struct MachineAccess<&PassBuilder::TM>;

/// clang hands its arguments to the back end, which records them in CodeView.
std::vector<std::string> argumentsOf(const MCTargetOptions &Options) {
#if LLVM_VERSION_MAJOR >= 20
  BumpPtrAllocator Allocator;
  StringSaver Saver(Allocator);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(Options.CommandlineArgs, Saver, Words);
  return {Words.begin(), Words.end()};
#else
  return Options.CommandLineArgs.vec();
#endif
}

} // namespace

Compiler Compiler::of(const PassBuilder &Builder) {
  Compiler Result;
  const TargetMachine *Machine = machineOf(Builder);
  if (!Machine)
    return Result;
  Result.EmulatesTls = Machine->useEmulatedTLS();
  Result.WritesIntelSyntax = Machine->getTargetTriple().isX86() &&
                             Machine->getMCAsmInfo()->getAssemblerDialect();
  // The driver turns -ffile-prefix-map and its like into these two.
  for (const std::string &Each : argumentsOf(Machine->Options.MCOptions)) {
    StringRef Argument = Each;
    if (Argument.consume_front("-fdebug-prefix-map=")) {
      const auto [Real, Shown] = Argument.split('=');
      Result.PrefixMaps.push_back({Real.str(), Shown.str()});
    } else if (Argument.consume_front("-fdebug-compilation-dir=")) {
      Result.CompilationFolder = Argument.str();
    }
  }
  return Result;
}

} // namespace dwell
