#include "cli/analysis/ChoiceNotes.h"
#include "cli/commands/Commands.h"
#include "cli/commands/CommonOptions.h"
#include "cli/export/DiffJson.h"
#include "cli/html/DiffPage.h"
#include "cli/support/Failure.h"
#include "cli/support/OutputFile.h"
#include "cli/view/DiffMarkdown.h"
#include "cli/view/DiffView.h"

using namespace llvm;

namespace dwell {
namespace {

/// An option that makes diff fail if a metric grows by more than its value.
struct GateOption {
  Option Flag;
  Metric Limited;
};

constexpr GateOption GateOptions[] = {
    {{"fail-calls", value::Percent,
      "Exit 1 if a function's calls grew by more"},
     metric::Calls},
    {{"fail-time", value::Percent,
      "Exit 1 if a self time or the total grew by more"},
     metric::Wall},
    {{"fail-allocs", value::Percent,
      "Exit 1 if a function's allocations grew by more"},
     metric::Allocs},
    {{"fail-work", value::Percent,
      "Exit 1 if a program's or a phase's work grew by more"},
     metric::Work},
};

constexpr uint64_t TopOfText = 20;

struct DiffFormat {
  StringRef Name;
  void (*Write)(const Arguments &, const DiffResult &, const Terminal &);
};

constexpr DiffFormat DiffFormats[] = {
    {"text",
     [](const Arguments &Args, const DiffResult &Result, const Terminal &T) {
       printDiff(T, Result, Args.count("top", TopOfText));
     }},
    {"json", [](const Arguments &, const DiffResult &Result,
                const Terminal &T) { writeDiffJson(Result, T.OS); }},
    {"html", [](const Arguments &, const DiffResult &Result,
                const Terminal &T) { writeDiffPage(Result, T.OS); }},
    {"markdown",
     [](const Arguments &Args, const DiffResult &Result, const Terminal &T) {
       writeDiffMarkdown(Result, Args.count("top", 10), T.OS);
     }}};

/// --fail-time limits the time that --metric names, if it names one.
std::vector<Gate> gatesOf(const Arguments &Args, Metric Chosen) {
  std::vector<Gate> Gates;
  for (const auto &[Flag, Limited] : GateOptions)
    if (Args.has(Flag.Name))
      Gates.push_back({Flag.Name,
                       isTime(Limited) && isTime(Chosen) ? Chosen : Limited,
                       Args.percent(Flag.Name, 0), Args.texts("each")});
  return Gates;
}

/// A function may be new or gone, so a value has to match on only one side. But
/// a side without a process would pass or fail every gate for no good reason.
Error checkSides(const Runs &Old, const Runs &New, ArrayRef<std::string> Names,
                 const Choices &Chosen) {
  ChoiceList OnBoth = Old.ChoicesInForce;
  addChoices(OnBoth, New.ChoicesInForce);
  if (Error E = checkChoices(OnBoth))
    return E;
  for (const Runs *Side : {&Old, &New})
    if (Side->NumRuns == 0)
      return failure(Names[Side == &Old ? 0 : 1] + ": " +
                     (Chosen.Phases.empty() ? "--process and --thread"
                                            : "--phase and the other choices") +
                     " leave nothing of it to compare");
  return Error::success();
}

Error writeDiff(const Arguments &Args, const DiffResult &Result,
                ArrayRef<std::string> Inputs, const Console &IO) {
  const DiffFormat &Chosen = *find_if(DiffFormats, [&](const DiffFormat &F) {
    return F.Name == Args.text("format", "text");
  });
  const std::string Path = Args.text("output", "-");
  if (Error E = checkSparesDumps(Path, Inputs))
    return E;
  if (Error E = writeOutput(Path, Inputs, IO.Out.OS, [&](raw_ostream &OS) {
        Chosen.Write(Args, Result, &OS == &IO.Out.OS ? IO.Out : Terminal{OS});
        return Error::success();
      }))
    return E;
  // The log of a job must show why it failed, wherever the result went.
  if (Path != "-")
    printFailures(IO.Err, Result, Args.count("top", TopOfText));
  return Error::success();
}

Expected<int> runDiff(const Arguments &Args, const Console &IO) {
  const ArrayRef<std::string> Sides = Args.operands();
  if (Sides.size() != 2)
    return failure("diff needs OLD and NEW, each one dump or one folder of "
                   "runs, but got " +
                   Twine(Sides.size()));
  const bool LimitsWork = Args.has("fail-work");
  if (Args.has("each") && !LimitsWork)
    return failure("--each needs --fail-work PERCENT, whose limit it applies "
                   "to each call");
  Choices Chosen = choicesOf(Args);
  // A gate must not change its meaning from one run to the next.
  Chosen.MayRankByCpu &= !Args.has("fail-time");
  Expected<LoadedRuns> Old = loadRuns(Sides[0], Chosen, LimitsWork);
  if (!Old)
    return Old.takeError();
  Expected<LoadedRuns> New = loadRuns(Sides[1], Chosen, LimitsWork);
  if (!New)
    return New.takeError();
  if (Error E = checkSides(*Old, *New, Sides, Chosen))
    return E;
  // The tables then show what is judged.
  if (LimitsWork && !Args.has("metric") && !Args.has("fail-time"))
    Old->Ranking = New->Ranking = metric::Work;

  const Comparison Changes(*Old, *New);
  Expected<DiffResult> Result = DiffResult::make(
      Changes, gatesOf(Args, Chosen.Ranking), Args.has("metric"));
  if (!Result)
    return Result.takeError();
  Result->OldName = Sides[0];
  Result->NewName = Sides[1];
  std::vector<std::string> Inputs = Old->Inputs;
  append_range(Inputs, New->Inputs);
  if (Error E = writeDiff(Args, *Result, Inputs, IO))
    return E;
  return Result->hasPassed() ? 0 : 1;
}

} // namespace

Command diffCommand() {
  std::vector<Option> Options;
  for (const GateOption &Each : GateOptions)
    Options.push_back(Each.Flag);
  Options.push_back({"each", value::text("GLOB"),
                     "With --fail-work, limit these functions' work per call"});
  Options.push_back({"top", value::Count,
                     "Show at most N functions; 0 for all (20; markdown 10)"});
  static const std::string Names = namesIn(DiffFormats);
  Options.push_back({"format", value::oneOf(Names), "What to write (text)"});
  Options.push_back({"output", value::text("OUT"),
                     "The file to write, not standard output", 'o'});
  return {"diff",
          "OLD NEW",
          "Shows what changed between two profiles.\n"
          "Each is a dump, or a folder of runs whose mean is taken.",
          "dwell diff before/ after/ --fail-calls 5",
          withChoices(std::move(Options)),
          runDiff};
}

} // namespace dwell
