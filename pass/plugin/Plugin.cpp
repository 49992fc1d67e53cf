// Registers the passes with clang, opt, lld, flang and rustc.

#include <dlfcn.h>

#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#if LLVM_VERSION_MAJOR >= 22
#include "llvm/Plugins/PassPlugin.h"
#else
#include "llvm/Passes/PassPlugin.h"
#endif

#include "pass/plugin/Instrument.h"
#include "pass/rules/Options.h"
#include "pass/support/Compiler.h"

using namespace llvm;

namespace dwell {
namespace {

enum class Stage : uint8_t { Early, Late, Both };

struct DwellPass : PassInfoMixin<DwellPass> {
  Stage When;
  Compiler Host;
  /// LLVM gives the phase from version 20 on. Before that it is always None.
  ThinOrFullLTOPhase Phase;

  DwellPass(Stage When, Compiler Host,
            ThinOrFullLTOPhase Phase = ThinOrFullLTOPhase::None)
      : When(When), Host(std::move(Host)), Phase(Phase) {}

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &Analyses) const {
    auto Target = [&](Function &F) -> const TargetTransformInfo & {
      return Analyses.getResult<FunctionAnalysisManagerModuleProxy>(M)
          .getManager()
          .getResult<TargetIRAnalysis>(F);
    };
    if (Phase == ThinOrFullLTOPhase::ThinLTOPostLink) {
      instrumentInLink(M, Host, Target);
      return PreservedAnalyses::none();
    }
    Expected<Rules> Chosen = rulesFromOptions();
    if (!Chosen) {
      // Both stages find the same mistake, so only the early one reports it.
      const std::string Message = "dwell: " + toString(Chosen.takeError());
      if (When != Stage::Late)
        M.getContext().emitError(Message);
      return PreservedAnalyses::all();
    }
    if (When != Stage::Late)
      instrumentEarly(M, Host, *Chosen);
    // Every version of clang sets EnableSplitLTOUnit under either kind of LTO.
    if (When != Stage::Early)
      instrumentLate(M, Host, *Chosen, Target,
                     Phase != ThinOrFullLTOPhase::None ||
                         M.getModuleFlag("EnableSplitLTOUnit"));
    return PreservedAnalyses::none();
  }

  /// A pass that is not required is skipped at -O0.
  static bool isRequired() { return true; }
};

/// Probes contain inline assembly, and Flang initialises no assembly parser.
bool enableAssemblyParsers() {
  for (const char *Name :
       {"LLVMInitializeX86AsmParser", "LLVMInitializeAArch64AsmParser"})
    if (void *Initialize = dlsym(RTLD_DEFAULT, Name))
      reinterpret_cast<void (*)()>(Initialize)();
  return true;
}

void registerCallbacks(PassBuilder &Builder) {
  [[maybe_unused]] static const bool Once = enableAssemblyParsers();
  const Compiler Host = Compiler::of(Builder);
  Builder.registerPipelineStartEPCallback(
      [Host](ModulePassManager &Passes, OptimizationLevel) {
        Passes.addPass(DwellPass(Stage::Early, Host));
      });
  Builder.registerOptimizerLastEPCallback(
      [Host](ModulePassManager &Passes, OptimizationLevel, auto... Phase) {
        Passes.addPass(DwellPass(Stage::Late, Host, Phase...));
      });
  Builder.registerPipelineParsingCallback(
      [Host](StringRef Name, ModulePassManager &Passes,
             ArrayRef<PassBuilder::PipelineElement>) {
        if (Name != "dwell")
          return false;
        Passes.addPass(DwellPass(Stage::Both, Host));
        return true;
      });
}

} // namespace
} // namespace dwell

extern "C" __attribute__((visibility("default"))) PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  PassPluginLibraryInfo Info = {};
  Info.APIVersion = LLVM_PLUGIN_API_VERSION;
  Info.PluginName = "dwell";
  Info.PluginVersion = DWELL_VERSION;
  Info.RegisterPassBuilderCallbacks = dwell::registerCallbacks;
  return Info;
}
