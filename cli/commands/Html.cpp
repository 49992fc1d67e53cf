#include "cli/analysis/ChoiceNotes.h"
#include "cli/commands/Commands.h"
#include "cli/commands/CommonOptions.h"
#include "cli/commands/LoadParts.h"
#include "cli/html/Page.h"
#include "cli/support/Failure.h"
#include "cli/support/OutputFile.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace dwell {

/// A page may hold this many rows, samples and paths of slow calls beyond the
/// rows and samples of its sum, to keep threads and processes apart. They add
/// about half a second to its opening.
constexpr size_t RowsForParts = 400'000;

/// The page applies the choices of paths itself, so that its reader can undo
/// them. Here they are only checked.
static Expected<LoadedProfile> loadAllPaths(const Arguments &Args,
                                            const Choices &Chosen) {
  Choices AllPaths = Chosen;
  AllPaths.Ignore = AllPaths.Focus = AllPaths.Hide = {};
  Expected<LoadedProfile> P = loadProfile(Args.operands(), AllPaths);
  if (!P)
    return P;
  const ChoiceList Applied = P->ChoicesInForce;
  const PathRules Rules(*P, Chosen);
  if (Error E = checkChoices(std::exchange(P->ChoicesInForce, Applied)))
    return E;
  return P;
}

static Expected<int> runHtml(const Arguments &Args, const Console &IO) {
  if (!Args.has("output"))
    return failure("html needs a file to write: dwell html -o profile.html");
  const SourceOptions Options{!Args.has("no-source"), Args.text("source-root")};
  if (!Options.Root.empty() && !sys::fs::is_directory(Options.Root))
    return failure("--source-root: " + Options.Root + " is not a folder");
  Choices Chosen = choicesOf(Args, /*UsesSamples=*/true);
  Chosen.UsesWorkByLine = true;
  Expected<LoadedProfile> P = loadAllPaths(Args, Chosen);
  if (!P)
    return P.takeError();
  PageParts Parts(P->Contexts.size() + P->Samples.size() +
                  P->WorkByLine.size() + RowsForParts);
  if (Error Failed = forEachSection(
          *P, Chosen, [&](Section Own) { Parts.add(std::move(Own)); }))
    return Failed;

  const Page Made(*P, P->Set->recording(), Parts, Options);
  for (const PageFile &File : Made.sources().files())
    P->Inputs.push_back(File.FoundAt.empty() ? File.Path : File.FoundAt);
  const auto Write = [&](raw_ostream &OS) {
    Made.write(Chosen, OS);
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
  return {"html",
          "-o OUT [DUMP...]",
          "Writes one offline page with a flame graph, tables and source.",
          "dwell html -o profile.html app.81.dwell",
          withChoices({{"output", value::text("OUT"),
                        "The page to write; - is standard output", 'o'},
                       {"source-root", value::text("FOLDER"),
                        "Where the source is, if it has moved"},
                       {"no-source", value::None,
                        "Put none of the source's text in the page"}}),
          runHtml};
}

} // namespace dwell
