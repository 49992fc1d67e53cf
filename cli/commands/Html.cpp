#include "cli/commands/Commands.h"
#include "cli/commands/CommonOptions.h"
#include "cli/html/Page.h"
#include "cli/support/Failure.h"
#include "cli/support/OutputFile.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace dwell {

static Expected<int> runHtml(const Arguments &Args, const Console &IO) {
  if (!Args.has("output"))
    return failure("html needs a file to write: dwell html -o profile.html");
  const SourceOptions Options{!Args.has("no-source"), Args.text("source-root")};
  if (!Options.Root.empty() && !sys::fs::is_directory(Options.Root))
    return failure("--source-root: " + Options.Root + " is not a folder");
  Expected<LoadedProfile> P = loadProfile(
      Args.operands(), choicesOf(Args, /*UsesSamples=*/true), &IO.Err);
  if (!P)
    return P.takeError();
  const PageSources Sources(*P, Options);
  for (const PageFile &File : Sources.files())
    P->Inputs.push_back(File.FoundAt.empty() ? File.Path : File.FoundAt);
  const auto Write = [&](raw_ostream &OS) {
    writePage(*P, Sources, OS);
    return Error::success();
  };
  if (Error Failed = checkSparesDumps(Args.text("output"), P->Inputs))
    return Failed;
  if (Error Failed =
          writeOutput(Args.text("output"), P->Inputs, IO.Out.OS, Write))
    return Failed;
  return 0;
}

Command htmlCommand() {
  return {
      "html",
      "-o OUT [DUMP...]",
      "Writes one offline page with a flame graph, tables and source.",
      "dwell html -o profile.html app.81.dwell",
      withChoices(
          {{"output", "OUT", "The page to write; - is standard output", 'o'},
           {"source-root", "FOLDER", "Where the source is, if it has moved"},
           {"no-source", "", "Put none of the source's text in the page"}}),
      runHtml};
}

} // namespace dwell
