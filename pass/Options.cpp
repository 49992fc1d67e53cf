#include "pass/Options.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace dwell {
namespace {

cl::list<std::string> External("dwell-external", cl::value_desc("glob"),
                               cl::desc("Time calls to these as external"));
cl::list<std::string> Skip("dwell-skip", cl::value_desc("glob"),
                           cl::desc("Give these functions no probes"));
cl::list<std::string> Keep("dwell-keep", cl::value_desc("glob"),
                           cl::desc("Count these even where they are inlined"));
cl::list<std::string> Lines("dwell-lines", cl::value_desc("glob"),
                            cl::desc("Time each line of these functions"));
cl::list<std::string> Only("dwell-only", cl::value_desc("glob"),
                           cl::desc("Profile only these functions"));
cl::list<std::string> Lists("dwell-list", cl::value_desc("file"),
                            cl::desc("Read rules from a file"));
cl::opt<bool> WholeLoops("dwell-whole-loops", cl::ZeroOrMore,
                         cl::desc("With lines, time a loop as one statement"));
cl::opt<bool>
    NoDefaultExternals("dwell-no-default-externals", cl::ZeroOrMore,
                       cl::desc("Blocking libc calls are not external"));
cl::opt<bool> KeepTailCalls("dwell-keep-tail-calls", cl::ZeroOrMore,
                            cl::desc("Leave sibling calls as jumps"));
cl::list<std::string> Stamps("dwell-stamp", cl::Hidden,
                             cl::desc("Ignored; for build caches to hash"));

} // namespace

Expected<Rules> rulesFromOptions() {
  Rules Chosen;
  Chosen.WholeLoops = WholeLoops;
  Chosen.DefaultExternals = !NoDefaultExternals;
  Chosen.KeepTailCalls = KeepTailCalls;
  for (const cl::list<std::string> &Option :
       {std::cref(External), std::cref(Skip), std::cref(Keep), std::cref(Lines),
        std::cref(Only)})
    for (const std::string &Pattern : Option)
      if (Error Mistake = Chosen.add(Option.ArgStr.split('-').second, Pattern))
        return createFileError("--" + Option.ArgStr, std::move(Mistake));
  for (const std::string &Path : Lists) {
    auto File = MemoryBuffer::getFile(Path);
    if (!File)
      return createFileError(Path, File.getError());
    if (Error Mistake = Chosen.addList(Path, (*File)->getBuffer()))
      return Mistake;
  }
  return Chosen;
}

} // namespace dwell
