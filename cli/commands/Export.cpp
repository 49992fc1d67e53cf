#include "cli/analysis/ChoiceNotes.h"
#include "cli/analysis/HeapUsers.h"
#include "cli/commands/Commands.h"
#include "cli/commands/CommonOptions.h"
#include "cli/commands/ExportTrace.h"
#include "cli/export/Exports.h"
#include "cli/support/Failure.h"
#include "cli/support/OutputFile.h"
#include "cli/support/Units.h"

using namespace llvm;

namespace dwell {
namespace {

struct ExportFormat {
  StringRef Name;
  /// It is null for the trace, which a profile does not hold.
  Error (*Write)(const Profile &, raw_ostream &);
  bool TakesNegatives = true;
  bool HasLines = false;
  bool IsBinary = false;
};

constexpr ExportFormat ExportFormats[] = {
    {"json", writeJson, /*TakesNegatives=*/true, /*HasLines=*/true},
    {"csv", writeCsv},
    {"pprof", writePprof, /*TakesNegatives=*/true, /*HasLines=*/true,
     /*IsBinary=*/true},
    {"folded", writeFolded, /*TakesNegatives=*/false},
    {"callgrind", writeCallgrind, /*TakesNegatives=*/false,
     /*HasLines=*/true},
    {"speedscope", writeSpeedscope, /*TakesNegatives=*/false},
    {"trace", nullptr},
};

StringRef formatNames() {
  static const std::string Names = namesIn(ExportFormats);
  return Names;
}

Expected<int> runExport(const Arguments &Args, const Console &IO) {
  const ExportFormat *Chosen =
      find_if(ExportFormats, [&](const ExportFormat &F) {
        return F.Name == Args.text("format");
      });
  if (Chosen == std::end(ExportFormats))
    return failure("export needs --format " + formatNames());
  const std::string Path = Args.text("output", "-");
  if (Chosen->IsBinary && Path == "-" && IO.Out.IsInteractive)
    return failure(Chosen->Name + " is a binary format; name a file with -o");

  Choices Wanted = choicesOf(Args, Chosen->HasLines);
  Wanted.UsesWorkByLine |= Chosen->HasLines;
  // What a script reads must not change its meaning from one run to the next.
  Wanted.MayRankByCpu = false;
  Expected<LoadedProfile> P = loadProfile(Args.operands(), Wanted);
  if (!P)
    return P.takeError();
  if (!Chosen->Write)
    if (Error E = checkHasTimeline(*P))
      return E;
  if (Error E = checkSparesDumps(Path, P->Inputs))
    return E;
  const int64_t Shrunk = Chosen->TakesNegatives ? 0 : keepOnlyGrowth(*P);
  if (Error E = writeOutput(Path, P->Inputs, IO.Out.OS, [&](raw_ostream &OS) {
        return Chosen->Write ? Chosen->Write(*P, OS)
                             : writeTrace(*P, Wanted, OS, IO.Err);
      }))
    return E;
  // The other formats have no place for this, or one that is easy to miss.
  if (Chosen->Write != writeJson)
    for (const Choice &Each : P->ChoicesInForce)
      printParagraph(IO.Err, describe(Each, P->Ranking), Style::Dim);
  if (Shrunk != 0 &&
      (P->Ranking == metric::LiveBytes || Chosen->Write == writeSpeedscope))
    printParagraph(
        IO.Err,
        Chosen->Name.str() +
            " has no negative amounts, so live bytes leave out the " +
            formatBytes(Shrunk) + " that shrank.",
        Style::Dim);
  return 0;
}

} // namespace

Command exportCommand() {
  return {"export",
          "--format FORMAT [-o OUT] [DUMP...]",
          "Writes the profile for another tool.",
          "dwell export --format pprof -o app.pb.gz",
          withChoices({{"format", value::oneOf(formatNames()), "What to write"},
                       {"output", value::text("OUT"),
                        "The file to write, not standard output", 'o'}}),
          runExport};
}

} // namespace dwell
