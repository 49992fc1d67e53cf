#include "cli/commands/Commands.h"
#include "cli/commands/CommonOptions.h"
#include "cli/commands/Naming.h"
#include "cli/dump/DumpFinder.h"
#include "cli/dump/DumpReader.h"
#include "cli/dump/DumpWriter.h"
#include "cli/support/Failure.h"
#include "cli/support/OutputFile.h"
#include "cli/view/Frame.h"
#include "cli/view/ProgressBar.h"

using namespace llvm;

namespace dwell {
namespace {

Expected<Recording> readWithProgress(const FileList &Files, const Terminal &T) {
  Expected<DumpList> Dumps = listDumps(Files);
  if (!Dumps)
    return Dumps.takeError();
  const ProgressBar Bar(T, Dumps->size(), "dump");
  return readDumps(*Dumps, Grouping::ByName, {},
                   [&](size_t Done) { Bar.show(Done); });
}

Expected<int> run(const Arguments &Args, const Console &IO) {
  if (!Args.has("output") || Args.operands().empty())
    return failure(
        "merge needs an output and dumps: dwell merge -o OUT DUMP...");
  const std::string Path = Args.text("output");
  Expected<FileList> Files = findDumps(Args.operands());
  if (!Files)
    return Files.takeError();
  if (Error E = checkNotAnInput(Path, *Files))
    return E;
  Expected<Recording> Sum = readWithProgress(*Files, IO.Err);
  if (!Sum)
    return Sum.takeError();
  Expected<std::vector<std::string>> Warnings =
      namePlaces(*Sum->Places, Args.texts("binaries"), &IO.Err);
  if (!Warnings)
    return Warnings.takeError();
  for (const std::string &Each : *Warnings)
    printWarning(IO.Err, Each);
  if (Error E = writeOutput(Path, *Files, IO.Out.OS, [&](raw_ostream &OS) {
        writeDump(*Sum, OS);
        return Error::success();
      }))
    return E;
  return 0;
}

} // namespace

Command mergeCommand() {
  return {"merge",
          "-o OUT DUMP...",
          "Adds dumps up into one.\nA DUMP is a file or a folder of them.",
          "dwell merge -o job.dwell ranks/",
          {{"output", "OUT", "The dump to write", 'o'}, BinariesOption},
          run};
}

} // namespace dwell
