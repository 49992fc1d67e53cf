#include "cli/commands/Commands.h"
#include "cli/support/Failure.h"
#include "cli/support/Text.h"
#include "cli/wrapper/Toolchain.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dwell {
namespace {

Flags heapFlags(const Toolchain &Tools, bool IsStatic) {
  if (IsStatic)
    return Tools.heapFlags(LinkKind::StaticProgram, HeapWraps::Malloc);
  // A dynamic link can be wrapped only with words that come before its inputs.
  Flags Result = Tools.heapFlags(LinkKind::DynamicProgram, HeapWraps::Nothing);
  // The recorder learns of plugins through one of the runtime's exports.
  Result.push_back(Tools.exportListFlag());
  return Result;
}

Expected<int> runConfig(const Arguments &Args, const Console &IO) {
  if (!Args.operands().empty())
    return failure("config takes only options, not '" + Args.operands()[0] +
                   "'; see 'dwell config --help'");
  const Toolchain Tools = Toolchain::ofThisProgram();
  Flags Words;
  if (Args.has("cc"))
    Words.push_back(Toolchain::compiler(Language::C));
  if (Args.has("cxx"))
    Words.push_back(Toolchain::compiler(Language::Cxx));
  if (Args.has("plugin"))
    Words.push_back(Tools.plugin());
  if (Args.has("prefix"))
    Words.push_back(Tools.prefix());
  const bool IsOnePath =
      Words.size() == 1 && !Args.has("cflags") && !Args.has("libs");
  if (Args.has("cflags"))
    append_range(Words, Tools.compileFlags());
  if (Args.has("count") && !Args.has("cflags"))
    return failure("--count goes with --cflags");
  if (Args.has("count"))
    append_range(Words, Toolchain::pluginOptionFlags("-dwell-count=" +
                                                     Args.text("count")));
  for (const StringRef Option : {"shared", "static", "heap"})
    if (Args.has(Option) && !Args.has("libs"))
      return failure("--" + Option + " goes with --libs");
  if (Args.has("shared") && Args.has("static"))
    return failure("--shared is for a library, and --static for a program");
  if (Args.has("shared"))
    append_range(Words, forLinker(Tools.runtimeFlags(LinkKind::SharedLibrary)));
  else if (Args.has("static"))
    append_range(Words, forLinker(Tools.runtimeFlags(LinkKind::StaticProgram)));
  else if (Args.has("libs"))
    Words.push_back(Tools.runtimeArchive());
  if (Args.has("heap") && !Args.has("shared"))
    append_range(Words, forLinker(heapFlags(Tools, Args.has("static"))));
  if (Words.empty())
    return failure(
        "config needs --cc, --cxx, --plugin, --prefix, --cflags or --libs");

  // A shell does not remove quotes from the output of $(...), so a word is
  // quoted only if it would otherwise be split.
  for (std::string &Word : Words)
    if (!IsOnePath && any_of(Word, isSpace))
      Word = shellWord(Word);
  IO.Out.OS << join(Words, " ") << '\n';
  return 0;
}

} // namespace

Command configCommand() {
  return {
      "config",
      "--cc|--cxx|--plugin|--prefix|--cflags|--libs [OPTIONS]",
      "Prints what to give a build system.",
      "$(dwell config --cc --cflags) -O2 app.c $(dwell config --libs)",
      {{"cc", value::None, "The C compiler that the plugin loads into"},
       {"cxx", value::None, "The C++ compiler that the plugin loads into"},
       {"plugin", value::None, "The plugin's path"},
       {"prefix", value::None, "The folder that holds bin/, include/ and lib/"},
       {"cflags", value::None, "Flags that add probes, locations and dwell.h"},
       {"count", value::oneOf("functions|paths|work"),
        "With --cflags, what has exact calls"},
       {"libs", value::None, "Flags that link the runtime into a program"},
       {"shared", value::None, "With --libs, into a shared library"},
       {"static", value::None,
        "With --libs, into a program linked with -static"},
       {"heap", value::None, "With --libs, link the heap recorder too"}},
      runConfig};
}

} // namespace dwell
