#include "cli/wrapper/Wrapper.h"

#include "cli/wrapper/Clang.h"
#include "cli/wrapper/HiddenInputs.h"
#include "cli/wrapper/Link.h"
#include "cli/wrapper/Request.h"
#include "cli/wrapper/Target.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

#include <unistd.h>

using namespace llvm;

namespace dwell {
namespace {

StringRef wrapperName(Language Lang) {
  return Lang == Language::C ? "dwell-cc" : "dwell-c++";
}

void printHelp(Language Lang) {
  outs() << "Usage: " << wrapperName(Lang) << " [OPTION...] FILE...\n\n"
         << "Runs " << Toolchain::compiler(Lang)
         << " with dwell's probes, header and runtime.\n\nOptions:\n";
  printOptionHelp(outs());
  outs() << "\nA GLOB matches a symbol or qualified name; src:GLOB matches a "
            "file.\n\nExample:\n  "
         << wrapperName(Lang) << " -O2 --dwell-external='gpu_*' app."
         << (Lang == Language::C ? "c" : "cpp")
         << " -o app && dwell run ./app\n\nAll other options are clang's:\n\n";
  outs().flush();
}

/// dwell's flags come first, so that the user's own -Rpass and -g win. They are
/// exempt from the warning about unused flags, and the user's are not.
Flags profilingCommand(const Toolchain &Tools, const Request &Asked,
                       const HiddenInputs &Inputs) {
  Flags Result = {"--start-no-unused-arguments"};
  append_range(Result, Tools.pluginFlags());
  // This is not --config, which clang 14 takes only once, and the user may
  // need it.
  Result.push_back("@" + Tools.lineTableOptions());
  append_range(Result, Inputs.dependencyFlags());
  for (const std::string &Option : Asked.PluginOptions)
    append_range(Result, Toolchain::pluginOptionFlags(Option));
  Result.emplace_back("--end-no-unused-arguments");
  append_range(Result, Asked.ClangArguments);
  return Result;
}

/// Returns the command for code that cannot have probes. It may still include
/// dwell.h.
Flags plainCommand(const Toolchain &Tools, const Request &Asked) {
  Flags Result = {"--start-no-unused-arguments", Tools.headerFlag()};
  if (none_of(Asked.ClangArguments,
              [](StringRef Word) { return Word.contains("DWELL_DISABLE"); }))
    Result.emplace_back("-DDWELL_DISABLE");
  Result.emplace_back("--end-no-unused-arguments");
  append_range(Result, Asked.ClangArguments);
  return Result;
}

/// Returns why what \p Planned makes cannot hold the runtime, or nothing if it
/// can.
std::string whyNoRuntime(const Link &Planned, Target Machine,
                         const Request &Asked) {
  if (Planned.kind() == LinkKind::Partial)
    return "";
  if (Machine == Target::Unsupported)
    return "dwell runs only on x86-64 and AArch64 Linux";
  if (const StringRef Option = Planned.optionThatOmitsLibc(); !Option.empty())
    return "dwell needs a running libc, which " + Option.str() + " leaves out";
  if (Machine == Target::Cross && Asked.RuntimeFolder.empty())
    return "another target needs --dwell-runtime=FOLDER";
  return "";
}

/// Compiles and links as clang alone would, and says so. That fails if an
/// object already has probes.
Expected<int> linkUnprofiled(Language Lang, const Flags &Command,
                             const std::string &Reason) {
  Expected<Clang::Finished> Done = Clang(Lang).run(Command, {STDERR_FILENO});
  if (!Done)
    return Done.takeError();
  const StringRef Said = Done->Output;
  if (Done->Status != 0 && Said.contains("undefined") &&
      Said.contains("__dwell_"))
    return createStringError(inconvertibleErrorCode(),
                             Twine("an object has probes, but ") + Reason +
                                 "; for no probes, compile it with " +
                                 Toolchain::compiler(Lang));
  errs() << Said;
  if (Done->Status == 0)
    errs() << wrapperName(Lang) << ": linked without probes: " << Reason
           << '\n';
  return Done->Status;
}

Expected<int> preprocess(const Clang &Compiler, const Flags &Command,
                         StringRef Output, const HiddenInputs &Inputs) {
  Expected<Clang::Finished> Done = Compiler.run(Command, {STDOUT_FILENO});
  if (!Done)
    return Done.takeError();
  outs() << Inputs.withMarkers(Done->Output);
  if (Done->Status != 0 || Output == "-" ||
      sys::fs::get_file_type(Output, /*Follow=*/false) !=
          sys::fs::file_type::regular_file)
    return Done->Status;

  auto Source = MemoryBuffer::getFile(Output);
  if (!Source)
    return createFileError(Output, Source.getError());
  if (Error Problem = writeToOutput(Output, [&](raw_ostream &Out) {
        Out << Inputs.withMarkers((*Source)->getBuffer());
        return Error::success();
      }))
    return Problem;
  return 0;
}

Expected<int> wrap(Language Lang, ArrayRef<const char *> Arguments) {
  Expected<Request> Asked = parseRequest(Arguments);
  if (!Asked)
    return Asked.takeError();
  Clang Compiler(Lang);
  // These name a tool inside clang, and must stay the first argument.
  if (Asked->has({"-cc1", "-cc1as"}))
    return Compiler.become(Asked->ClangArguments);
  if (Asked->has({"--help"}))
    printHelp(Lang);

  Toolchain Tools = Toolchain::ofThisProgram();
  if (!Asked->RuntimeFolder.empty())
    Tools.useRuntimeIn(Asked->RuntimeFolder);
  Expected<Target> Machine = targetOf(Compiler, *Asked);
  if (!Machine)
    return Machine.takeError();
  const bool HasProbes = *Machine != Target::Unsupported;
  if (Asked->has({"-c", "-S"}))
    Asked->addPluginOption("-dwell-infer-program");
  HiddenInputs Inputs(Tools, *Asked);
  Flags Command = HasProbes ? profilingCommand(Tools, *Asked, Inputs)
                            : plainCommand(Tools, *Asked);

  if (Asked->has({"-E"}) && HasProbes)
    return preprocess(Compiler, Command, Asked->Output, Inputs);
  // These flags rule out a link, which saves running clang to ask.
  if (Asked->has({"-c", "-S", "-E", "-M", "-MM", "-fsyntax-only"}))
    return Compiler.become(Command);
  Expected<Flags> Linker = Compiler.linkerCommand(Asked->ClangArguments);
  if (!Linker)
    return Linker.takeError();
  if (Linker->empty())
    return Compiler.become(Command);

  const Link Planned(Tools, *Asked, std::move(*Linker));
  if (const std::string Reason = whyNoRuntime(Planned, *Machine, *Asked);
      !Reason.empty())
    return linkUnprofiled(Lang, plainCommand(Tools, *Asked), Reason);
  Flags Whole = Planned.leadingFlags();
  if (Planned.isProgram())
    Asked->addPluginOption("-dwell-for-program");
  append_range(Whole, profilingCommand(Tools, *Asked, Inputs));
  append_range(Whole, Planned.trailingFlags());
  return Compiler.become(Whole);
}

} // namespace

int wrapClang(Language Lang, int Argc, const char *const *Argv) {
  Expected<int> Status = wrap(Lang, {Argv, Argv + Argc});
  if (Status)
    return *Status;
  errs() << wrapperName(Lang) << ": " << toString(Status.takeError()) << '\n';
  return 2;
}

} // namespace dwell
