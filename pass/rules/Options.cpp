#include "pass/rules/Options.h"

#include <list>
#include <optional>

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/MemoryBuffer.h"

#include "rt/abi/PluginOptions.h"

using namespace llvm;

namespace dwell {
namespace {

Error addListFile(Rules &Chosen, const std::string &Path) {
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return createFileError(Path, File.getError());
  return Chosen.addList(Path, (*File)->getBuffer());
}

/// One of abi::PluginOptions, registered with LLVM's command line.
class RegisteredOption {
public:
  explicit RegisteredOption(const abi::CompileOption &Option)
      : Option(Option), Flag(std::string("dwell-") + Option.Name) {
    if (Option.Value == abi::OptionValue::None)
      Switch.emplace(StringRef(Flag), cl::ZeroOrMore, cl::desc(Option.Help));
    else
      Values.emplace(StringRef(Flag), cl::value_desc(abi::nameOf(Option.Value)),
                     cl::desc(Option.Help));
  }

  Error addTo(Rules &Chosen) const {
    if (Switch)
      return *Switch ? Chosen.turnOn(Option.Name) : Error::success();
    for (const std::string &Value : *Values) {
      if (Option.Value == abi::OptionValue::File) {
        if (Error Mistake = addListFile(Chosen, Value))
          return Mistake;
      } else if (Error Mistake = Option.Value == abi::OptionValue::Level
                                     ? Chosen.setLevel(Value)
                                     : Chosen.add(Option.Name, Value)) {
        return createFileError("--" + Flag, std::move(Mistake));
      }
    }
    return Error::success();
  }

private:
  const abi::CompileOption &Option;
  std::string Flag;
  /// Exactly one of these two is present.
  std::optional<cl::opt<bool>> Switch;
  std::optional<cl::list<std::string>> Values;
};

/// LLVM keeps pointers to the options, so they must never move.
std::list<RegisteredOption> Registered(std::begin(abi::PluginOptions),
                                       std::end(abi::PluginOptions));

/// dwell_instrument passes a list file's digest in this option, so that a
/// changed file changes the command that a compiler cache sees.
cl::list<std::string> Stamps("dwell-stamp", cl::Hidden,
                             cl::desc("Ignored; for build caches to hash"));

/// Only the wrappers pass this, because they link libdwell.a into every
/// program. Other builds may give one libdwell.so.
cl::opt<bool> InfersProgram("dwell-infer-program", cl::Hidden, cl::ZeroOrMore,
                            cl::desc("Imply -dwell-for-program where the code "
                                     "can go into no shared library"));

} // namespace

Expected<Rules> rulesFromOptions() {
  Rules Chosen;
  Chosen.InfersProgram = InfersProgram;
  for (const RegisteredOption &Option : Registered)
    if (Error Mistake = Option.addTo(Chosen))
      return Mistake;
  return Chosen;
}

} // namespace dwell
