#include "cli/analysis/ChoiceNotes.h"
#include "cli/analysis/GrowthWords.h"
#include "cli/commands/Commands.h"
#include "cli/commands/CommonOptions.h"
#include "cli/commands/LoadSized.h"
#include "cli/export/GrowthJson.h"
#include "cli/html/GrowthPage.h"
#include "cli/support/Failure.h"
#include "cli/support/OutputFile.h"
#include "cli/view/GrowthView.h"

#include "llvm/ADT/StringExtras.h"

#include <cmath>

using namespace llvm;

namespace dwell {
namespace {

constexpr uint64_t UsualTop = 10;

Expected<std::optional<double>> limitOf(const Arguments &Args) {
  if (!Args.has("fail-above"))
    return std::nullopt;
  const std::string Text = Args.text("fail-above");
  double Limit = 0;
  if (Text.empty() || !to_float(Text, Limit) || !std::isfinite(Limit) ||
      Limit < 0)
    return failure("--fail-above takes an exponent such as 1.5, not '" + Text +
                   "'");
  return Limit;
}

Expected<SizedProfiles> profilesOf(const Arguments &Args, const Choices &Chosen,
                                   const Console &IO) {
  if (Args.has("sizes"))
    return runSized(Args.text("sizes"), Args.operands(), Chosen, IO.Err);
  if (Args.operands().empty())
    return failure("growth needs three or more of SIZE=DUMP, or a program: "
                   "dwell growth --sizes 1000,2000,4000 -- ./app {}");
  return loadSized(Args.operands(), Chosen);
}

/// A function may run only at some sizes, so a choice has to match at just one.
Error checkChoicesOf(ArrayRef<SizedProfile> Profiles) {
  ChoiceList OnAll;
  for (const SizedProfile &Each : Profiles)
    addChoices(OnAll, Each.Measured.ChoicesInForce);
  return checkChoices(OnAll);
}

Metric usualMetricOf(ArrayRef<SizedProfile> Profiles) {
  const bool HaveWork = all_of(Profiles, [](const SizedProfile &Each) {
    return Each.Measured.has(metric::Work);
  });
  return HaveWork ? metric::Work : metric::Calls;
}

void writeGrowth(const Arguments &Args, const Growth &G, const Terminal &T) {
  const std::string Format = Args.text("format");
  if (Format == "json")
    writeGrowthJson(G, T.OS);
  else if (Format == "html")
    writeGrowthPage(G, T.OS);
  else
    printGrowth(T, G, Args.count("top", UsualTop));
}

Expected<int> runGrowth(const Arguments &Args, const Console &IO) {
  Expected<std::optional<double>> Limit = limitOf(Args);
  if (!Limit)
    return Limit.takeError();
  Choices Chosen = choicesOf(Args);
  if (!Args.has("metric"))
    Chosen.Ranking = metric::Calls;
  Chosen.UsesWorkByLine = Chosen.AllowsMisses = true;
  Chosen.MayRankByCpu = false;
  Expected<SizedProfiles> Loaded = profilesOf(Args, Chosen, IO);
  if (!Loaded)
    return Loaded.takeError();
  const ArrayRef<SizedProfile> Profiles = Loaded->Profiles;
  if (Error E = checkChoicesOf(Profiles))
    return E;

  const Growth G(Profiles,
                 Args.has("metric") ? Chosen.Ranking : usualMetricOf(Profiles),
                 *Limit);
  if (const std::string Why = whyNothingToJudge(G); !Why.empty())
    return failure(Why);
  const std::string Path = Args.text("output", "-");
  if (Error E = checkSparesDumps(Path, Loaded->Inputs))
    return E;
  if (Error E =
          writeOutput(Path, Loaded->Inputs, IO.Out.OS, [&](raw_ostream &OS) {
            writeGrowth(Args, G, &OS == &IO.Out.OS ? IO.Out : Terminal{OS});
            return Error::success();
          }))
    return E;
  if (G.numFailed() == 0)
    return 0;
  // The log of a job must show why it failed, wherever the result went.
  if (Path != "-")
    printVerdict(IO.Err, G);
  return 1;
}

} // namespace

Command growthCommand() {
  return {
      "growth",
      "SIZE=DUMP... | --sizes N,N,N -- PROGRAM [ARGS...]",
      "Shows what grows faster than the input.\n"
      "It needs three or more sizes, and judges work, or without that, calls.",
      "dwell growth --sizes 1000,2000,4000 --fail-above 1.5 -- ./app {}",
      withChoices(
          {{"sizes", value::text("N,N,N"),
            "Run the program at each; {} in ARGS is the size"},
           {"fail-above", value::text("EXPONENT"),
            "Exit 1 if a function grows with a higher one"},
           {"top", value::Count, "Show at most N functions; 0 for all (10)"},
           {"format", value::oneOf("text|json|html"), "What to write (text)"},
           {"output", value::text("OUT"),
            "The file to write, not standard output", 'o'}}),
      runGrowth};
}

} // namespace dwell
