#include "cli/commands/Combine.h"
#include "cli/commands/Commands.h"
#include "cli/commands/CommonOptions.h"
#include "cli/dump/DumpFinder.h"
#include "cli/support/Failure.h"
#include "cli/support/OutputFile.h"
#include "cli/view/Frame.h"

using namespace llvm;

namespace dwell {
namespace {

Expected<int> runMerge(const Arguments &Args, const Console &IO) {
  if (!Args.has("output") || Args.operands().empty())
    return failure(
        "merge needs an output and dumps: dwell merge -o OUT DUMP...");
  DumpsToRead Given;
  if (Error E = findAndListDumps(Args.operands()).moveInto(Given.Dumps))
    return E;
  std::vector<std::string> Warnings;
  if (Error E = writeOutput(Args.text("output"), filesOf(Given.Dumps),
                            IO.Out.OS, [&](raw_ostream &OS) {
                              return writeCombined(Given,
                                                   {Args.texts("binaries")}, OS)
                                  .moveInto(Warnings);
                            }))
    return E;
  for (const std::string &Each : Warnings)
    printWarning(IO.Err, Each);
  return 0;
}

} // namespace

Command mergeCommand() {
  return {"merge",
          "-o OUT DUMP...",
          "Joins dumps into one, which can still be split by process.\n"
          "A DUMP is a file or a folder of them.",
          "dwell merge -o job.dwell ranks/",
          {{"output", value::text("OUT"), "The dump to write", 'o'},
           BinariesOption},
          runMerge};
}

} // namespace dwell
