#include "cli/wrapper/Toolchain.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace dwell {

Flags forLinker(const Flags &Words) {
  // -Xlinker is safe after -x, which would apply to a bare path, and with paths
  // that contain commas, which -Wl would split.
  Flags Result;
  for (const std::string &Word : Words)
    // clang would itself expand a response file that is a word of its own.
    if (StringRef(Word).take_front() == "@")
      Result.push_back("--for-linker=" + Word);
    else
      Result.insert(Result.end(), {"-Xlinker", Word});
  return Result;
}

Toolchain::Toolchain(std::string Prefix)
    : Prefix(std::move(Prefix)), RuntimeFolder(this->Prefix + "/lib") {}

Toolchain Toolchain::ofThisProgram() {
  std::string Program = sys::fs::getMainExecutable("", nullptr);
  StringRef Bin = sys::path::parent_path(Program);
  return Toolchain(sys::path::parent_path(Bin).str());
}

unsigned Toolchain::llvmVersion() { return LLVM_VERSION_MAJOR; }

std::string Toolchain::compiler(Language Lang) {
  return tool(Lang == Language::C ? "clang" : "clang++");
}

std::string Toolchain::tool(const std::string &Name) {
  std::string Known = DWELL_LLVM_TOOLS "/" + Name;
  if (sys::fs::can_execute(Known))
    return Known;
  ErrorOr<std::string> OnPath =
      sys::findProgramByName(Name + "-" + std::to_string(llvmVersion()));
  return OnPath ? *OnPath : Known;
}

Flags Toolchain::pluginFlags() const {
  return {
      // Loads the plugin early enough for its options to be known.
      "-fplugin=" + plugin(),
      "-fpass-plugin=" + plugin(),
      // Asking for remarks makes clang track lines even under -g0.
      "-Rpass=dwell",
      headerFlag(),
  };
}

Flags Toolchain::compileFlags() const {
  Flags Result = pluginFlags();
  // clang puts a configuration file's options before all of the command's.
  Result.insert(Result.end(), {"--config", lineTableOptions()});
  return Result;
}

Flags Toolchain::runtimeFlags(LinkKind Kind) const {
  if (Kind == LinkKind::SharedLibrary)
    return {RuntimeFolder + "/libdwell.so", "-rpath", RuntimeFolder};
  if (Kind == LinkKind::StaticProgram)
    return {"--undefined=dwellStaticSigaction",
            RuntimeFolder + "/libdwell-signals.a", runtimeArchive()};
  return Kind == LinkKind::Partial ? Flags() : Flags{runtimeArchive()};
}

Flags Toolchain::heapFlags(LinkKind Kind, HeapWraps Wraps) const {
  const bool IsStatic = Kind == LinkKind::StaticProgram;
  if (!IsStatic && Kind != LinkKind::DynamicProgram)
    return {};
  Flags Result = {
      "@" + optionFile(IsStatic ? "heap-static.rsp" : "heap-dynamic.rsp")};
  // The linker wraps only undefined symbols. These files also ask for the
  // wrapped ones, so that it still takes an allocator from its archive.
  if (Wraps != HeapWraps::Nothing)
    Result.push_back("@" + optionFile("heap-malloc.rsp"));
  if (Wraps == HeapWraps::MallocAndNew)
    Result.push_back("@" + optionFile("heap-new.rsp"));
  if (IsStatic)
    Result.push_back(RuntimeFolder + "/libdwell-heap-static.a");
  else
    Result.insert(Result.end(), {RuntimeFolder + "/libdwell-heap.a", "-ldl"});
  return Result;
}

} // namespace dwell
