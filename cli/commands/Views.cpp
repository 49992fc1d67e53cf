// The commands that load a profile and print one view of it.

#include "cli/analysis/CpuTime.h"
#include "cli/analysis/Match.h"
#include "cli/analysis/Suspensions.h"
#include "cli/commands/Commands.h"
#include "cli/commands/CommonOptions.h"
#include "cli/commands/LoadParts.h"
#include "cli/support/Failure.h"
#include "cli/view/AsmView.h"
#include "cli/view/CallersView.h"
#include "cli/view/LinesView.h"
#include "cli/view/PartsView.h"
#include "cli/view/PhasesView.h"
#include "cli/view/TreeView.h"
#include "cli/wrapper/Toolchain.h"
#include "rt/abi/DumpFormat.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace dwell {
namespace {

using View = Error(const Arguments &, const Terminal &, const LoadedProfile &);

/// The dumps are the operands after the first \p Leading ones.
Expected<int> showWith(View Print, Choices Chosen, const Arguments &Args,
                       const Console &IO, size_t Leading = 0) {
  // Samples add nothing to a view of work, and naming them needs the binary.
  Chosen.UsesSamples &= Chosen.Ranking != metric::Work;
  Expected<LoadedProfile> P =
      loadProfile(Args.operands().drop_front(Leading), Chosen);
  if (!P)
    return P.takeError();
  if (Error E = Print(Args, IO.Out, *P))
    return E;
  return 0;
}

template <View Print, size_t Leading = 0, bool UsesSamples = false>
Expected<int> show(const Arguments &Args, const Console &IO) {
  return showWith(Print, choicesOf(Args, UsesSamples), Args, IO, Leading);
}

Error unused(const Arguments &Args, const Terminal &T, const LoadedProfile &P) {
  if (Args.has("by"))
    return failure("--unused cannot be split with --by");
  const auto IsUnused = [](const Function &F) {
    return !F.IsUsed && !F.IsHidden && F.Kind == FunctionKind::Function &&
           F.Symbol != format::OtherPaths && !isAwait(F);
  };
  if (!P.WhyUnusedAreMissing.empty() && none_of(P.Functions, IsUnused))
    return failure(P.WhyUnusedAreMissing);
  auto Chosen = matchFunctions(
      P, Args.texts("match"),
      [&](uint32_t I) { return IsUnused(P.Functions[I]); }, "was called");
  if (!Chosen)
    return Chosen.takeError();
  printUnused(T, P, *Chosen, Args.count("top", 0));
  return Error::success();
}

Error report(const Arguments &Args, const Terminal &T, const LoadedProfile &P) {
  if (Args.has("unused"))
    return unused(Args, T, P);
  auto Chosen = matchCalled(P, Args.texts("match"));
  if (!Chosen)
    return Chosen.takeError();
  const ReportOptions Options = reportOptionsOf(Args);
  Choices ForParts = choicesOf(Args);
  ForParts.Ranking = P.Ranking;
  const auto Threads = [&](PartVisitor Visit) {
    return forEachThread(P, ForParts, Visit);
  };
  const auto Processes = [&](PartVisitor Visit) {
    return forEachProcess(P, ForParts, Visit);
  };
  if (Args.text("by") == "thread")
    return printByThread(T, P, Threads, *Chosen, Options);
  if (Args.text("by") == "process") {
    const bool AreRanks =
        P.Sections.size() > 1 && any_of(P.Processes, [](const Process &Each) {
          return Each.Rank.has_value();
        });
    return printByProcess(T, P, Processes, AreRanks, *Chosen, Options);
  }
  if (Args.text("by") == "module")
    printByModule(T, P, *Chosen, Options);
  else
    printReport(T, P, *Chosen, Options);
  return Error::success();
}

Expected<int> runReport(const Arguments &Args, const Console &IO) {
  Choices Chosen = choicesOf(Args, /*UsesSamples=*/true);
  Chosen.NeedsUnused = Args.has("unused");
  Chosen.NeedsAllContexts = Args.text("by") == "module";
  return showWith(report, Chosen, Args, IO);
}

Error tree(const Arguments &Args, const Terminal &T, const LoadedProfile &P) {
  printTree(T, P, {Args.count("depth", 0), Args.percent("threshold", 1)});
  return Error::success();
}

Error callers(const Arguments &Args, const Terminal &T,
              const LoadedProfile &P) {
  auto Chosen = matchCalled(P, Args.operands().front());
  if (!Chosen)
    return Chosen.takeError();
  printCallers(T, P, *Chosen, Args.count("top", 20));
  return Error::success();
}

Expected<int> runCallers(const Arguments &Args, const Console &IO) {
  if (Args.operands().empty() ||
      (StringRef(Args.operands()[0]).take_back(6) == ".dwell" &&
       sys::fs::exists(Args.operands()[0])))
    return failure("callers needs a function's name first: dwell callers GLOB "
                   "[DUMP...]");
  return show<callers, 1, /*UsesSamples=*/true>(Args, IO);
}

LinesOptions linesOptionsOf(const Arguments &Args) {
  LinesOptions Options;
  Options.SourceRoot = Args.text("source-root");
  Options.AreNamed = Args.has("match");
  // Each way of choosing functions lifts the default limits of the others.
  const bool HasChosen =
      Options.AreNamed || Args.has("top") || Args.has("threshold");
  Options.Top = Args.count("top", HasChosen ? 0 : 10);
  Options.ThresholdPercent = Args.percent("threshold", HasChosen ? 0 : 1);
  return Options;
}

std::string hasNoSamples(const Profile &P) {
  const std::string WhyNot = whyNoSamples(P);
  return "has no samples" + (WhyNot.empty() ? "" : " (" + WhyNot + ")");
}

Error instructions(const Arguments &Args, const Terminal &T, const Profile &P) {
  const std::vector<SampledCode> Sampled = sampledCodeOf(P);
  std::vector<bool> HasCode(P.Functions.size());
  for (const SampledCode &Code : Sampled)
    for (const uint32_t Index : Code.Functions)
      HasCode[Index] = true;
  auto Chosen = matchFunctions(
      P, Args.texts("match"), [&](uint32_t I) -> bool { return HasCode[I]; },
      hasNoSamples(P) + " in its own instructions");
  if (!Chosen)
    return Chosen.takeError();
  auto Loaded = Disassembler::load(Toolchain::ofThisProgram().disassembler());
  if (!Loaded)
    return Loaded.takeError();
  SymbolizeOptions Search;
  Search.Binaries = choicesOf(Args).Binaries;
  return printAsm(T, P, Sampled, *Chosen, linesOptionsOf(Args),
                  [&](const Module &M, const std::vector<uint64_t> &Addresses) {
                    return Loaded->excerptsAround(M, Addresses, Search);
                  });
}

Error lines(const Arguments &Args, const Terminal &T, const Profile &P) {
  const LinesOptions Options = linesOptionsOf(Args);
  std::vector<bool> HasLines(P.Functions.size());
  for (const SourceLine &L : P.Lines)
    HasLines[L.Function] = true;
  for (const SampledLine &L : P.SampledLines)
    HasLines[L.Function] = HasLines[L.Function] || L.Line != 0;
  std::vector<SampledFunction> Sampled = sampledFunctionsOf(P, {});
  for (const SampledFunction &Host : Sampled)
    HasLines[Host.Function] = true;
  auto Chosen = matchFunctions(
      P, Args.texts("match"), [&](uint32_t I) -> bool { return HasLines[I]; },
      hasNoSamples(P) + " and was not profiled by line; mark it DWELL_LINES "
                        "or use --dwell-lines");
  if (!Chosen)
    return Chosen.takeError();
  if (Options.AreNamed)
    Sampled = sampledFunctionsOf(P, *Chosen);
  printLines(T, P, Sampled, *Chosen, Options);
  return Error::success();
}

Expected<int> runLines(const Arguments &Args, const Console &IO) {
  if (const std::string Root = Args.text("source-root");
      Args.has("source-root") && !sys::fs::is_directory(Root))
    return failure(Root + ": --source-root needs a folder");
  Choices Chosen = choicesOf(Args, /*UsesSamples=*/true);
  if (Args.has("asm") && Chosen.Ranking == metric::Work)
    return failure("--asm shows samples, and work is not counted by "
                   "instruction; leave out --asm or --metric work");
  Chosen.UsesSamples = Chosen.Ranking != metric::Work;
  Chosen.UsesWorkByLine |= !Args.has("asm");
  Expected<LoadedProfile> P = loadProfile(Args.operands(), Chosen);
  if (!P)
    return P.takeError();
  if (!Args.has("metric") && !Args.has("asm") && hasOnlyWorkOnLines(*P))
    P->Ranking = metric::Work;
  if (Error E = (Args.has("asm") ? instructions : lines)(Args, IO.Out, *P))
    return E;
  return 0;
}

Expected<int> runPhases(const Arguments &Args, const Console &IO) {
  Choices Chosen = choicesOf(Args);
  // Phases have no CPU time.
  Chosen.MayRankByCpu = false;
  Expected<LoadedProfile> P = loadProfile(Args.operands(), Chosen);
  if (!P)
    return P.takeError();
  printPhases(IO.Out, *P,
              {Args.count("depth", 0), Args.percent("threshold", 0)},
              Args.count("top", 20));
  return 0;
}

} // namespace

Command reportCommand() {
  return {"report",
          "[DUMP...]",
          "Lists functions with their calls and times.",
          "dwell report --sort inclusive --match 'Parser::*'",
          withChoices({SortOption,
                       TopOption,
                       ThresholdOption,
                       MatchOption,
                       {"by", value::oneOf("thread|process|module"),
                        "Split the report, or sum it by module"},
                       {"unused", value::None,
                        "List the functions that were never called"}}),
          runReport};
}

Command treeCommand() {
  return {"tree",
          "[DUMP...]",
          "Shows the call tree.",
          "dwell tree --focus 'Parser::run' --depth 3",
          withChoices({DepthOption,
                       {"threshold", value::Percent,
                        "Leave out what has a smaller share (1)"}}),
          show<tree>};
}

Command callersCommand() {
  return {"callers",
          "GLOB [DUMP...]",
          "Shows who calls a function and whom it calls.",
          "dwell callers 'Parser::run'",
          withChoices({{"top", value::Count,
                        "Show at most N of each list; 0 for all (20)"}}),
          runCallers};
}

Command linesCommand() {
  return {
      "lines",
      "[DUMP...]",
      "Shows source with each line's time or work.",
      "dwell lines --match parse --source-root ~/src/app",
      withChoices(
          {MatchOption,
           {"top", value::Count,
            "Show at most N sampled functions; 0 for all (10)"},
           {"threshold", value::Percent,
            "Leave out sampled functions and lines with a smaller share (1)"},
           {"source-root", value::text("FOLDER"),
            "Look for the sources here first"},
           {"asm", value::None, "Show instructions among the lines"}}),
      runLines};
}

Command phasesCommand() {
  return {"phases",
          "[DUMP...]",
          "Shows phases, their subjects and counters.",
          "dwell phases --depth 2 --threshold 1",
          withChoices({DepthOption,
                       ThresholdOption,
                       {"top", value::Count,
                        "Show at most N subjects; 0 for all (20)"}}),
          runPhases};
}

} // namespace dwell
