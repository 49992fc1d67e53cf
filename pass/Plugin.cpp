// Registers the passes with clang, opt, lld, flang and rustc.

#include <dlfcn.h>

#include "llvm/Config/llvm-config.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#if LLVM_VERSION_MAJOR >= 22
#include "llvm/Plugins/PassPlugin.h"
#else
#include "llvm/Passes/PassPlugin.h"
#endif

#include "pass/Instrument.h"
#include "pass/Options.h"

using namespace llvm;

namespace dwell {
namespace {

enum class Stage : uint8_t { Early, Late, InLink, Both };

struct DwellPass : PassInfoMixin<DwellPass> {
  Stage When;

  explicit DwellPass(Stage When) : When(When) {}

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) const {
    if (When == Stage::InLink) {
      instrumentInLink(M);
      return PreservedAnalyses::none();
    }
    Expected<Rules> Chosen = rulesFromOptions();
    if (!Chosen) {
      // Every stage meets the same mistake, and once is enough.
      const std::string Message = "dwell: " + toString(Chosen.takeError());
      if (When != Stage::Late)
        M.getContext().emitError(Message);
      return PreservedAnalyses::all();
    }
    if (When != Stage::Late)
      instrumentEarly(M, *Chosen);
    if (When != Stage::Early)
      instrumentLate(M, *Chosen);
    return PreservedAnalyses::none();
  }

  /// Or -O0 would skip it.
  static bool isRequired() { return true; }
};

/// LLVM 20 and later say which phase of LTO it is.
template <class... Phase> Stage lateStage(Phase... Which) {
  return ((Which == ThinOrFullLTOPhase::ThinLTOPostLink) || ...) ? Stage::InLink
                                                                 : Stage::Late;
}

/// Probes hold inline assembly, and Flang sets up no parser for any.
bool enableAssemblyParsers() {
  for (const char *Name :
       {"LLVMInitializeX86AsmParser", "LLVMInitializeAArch64AsmParser"})
    if (void *Initialize = dlsym(RTLD_DEFAULT, Name))
      reinterpret_cast<void (*)()>(Initialize)();
  return true;
}

void registerCallbacks(PassBuilder &Builder) {
  [[maybe_unused]] static const bool Once = enableAssemblyParsers();
  Builder.registerPipelineStartEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel) {
        Passes.addPass(DwellPass(Stage::Early));
      });
  Builder.registerOptimizerLastEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel, auto... Phase) {
        Passes.addPass(DwellPass(lateStage(Phase...)));
      });
  Builder.registerPipelineParsingCallback(
      [](StringRef Name, ModulePassManager &Passes,
         ArrayRef<PassBuilder::PipelineElement>) {
        if (Name != "dwell")
          return false;
        Passes.addPass(DwellPass(Stage::Both));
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
