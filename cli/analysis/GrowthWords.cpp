#include "cli/analysis/GrowthWords.h"

#include "cli/analysis/AmountText.h"
#include "cli/analysis/ChoiceNotes.h"
#include "cli/analysis/Warnings.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

#include <set>

using namespace llvm;

namespace dwell {
namespace {

std::string printed(const char *Format, double Number) {
  std::string Text;
  raw_string_ostream(Text) << llvm::format(Format, Number);
  return Text;
}

std::string nounOf(const Growth &G) {
  const metric::Definition &D = definitionOf(G.Counted);
  return (D.Measure == metric::Unit::Bytes ? "bytes " : "") +
         std::string(D.Heading);
}

std::string roundAmount(const Growth &G, double Amount) {
  return definitionOf(G.Counted).Measure == metric::Unit::Count
             ? formatRoundCount(Amount)
             : formatAmount(G.Counted, Amount);
}

std::string shareText(double Share) {
  return Share < 0.0005 ? "under 0.1%" : formatPercent(100 * Share) + "%";
}

/// Such as `12.0% of the work at size 4,000, and would be half from about size
/// 30,000`.
std::string shareAndHalf(const Growth &G, double Share,
                         std::optional<double> HalfSize) {
  const std::string Now = shareText(Share) + " of the " + nounOf(G) +
                          " at size " + formatSize(G.Sizes.back());
  if (Share >= 0.5)
    return Now + ", which is already half or more";
  if (!HalfSize)
    return Now + ", and would never be half";
  return Now + ", and would be half from about size " + formatSize(*HalfSize);
}

/// A warning that several runs give is listed once.
void addWarningsOfRuns(const Growth &G, std::vector<std::string> &Warnings) {
  MapVector<StringRef, std::vector<std::string>> SizesOf;
  for (const SizedProfile &Each : G.Profiles) {
    // Load on the machine changes no count.
    const std::string OfLoad =
        isTime(G.Counted) ? "" : warningOfNoCore(Each.Measured);
    for (const std::string &Text : Each.Measured.Warnings)
      if (Text != OfLoad)
        SizesOf[Text].push_back(formatSize(Each.Size));
  }
  for (const auto &[Text, Sizes] : SizesOf)
    Warnings.push_back(Sizes.size() == G.Sizes.size()
                           ? Text.str()
                           : "at size " + join(Sizes, " and ") + ": " +
                                 Text.str());
}

bool mixesWorkModels(const Growth &G) {
  const auto ModelsOf = [](const SizedProfile &Run) {
    std::set<StringRef> Models;
    for (const Process &Each : Run.Measured.Processes)
      if (!Each.WorkModel.empty())
        Models.insert(Each.WorkModel);
    return Models;
  };
  return any_of(G.Profiles, [&](const SizedProfile &Each) {
    return ModelsOf(Each) != ModelsOf(G.Profiles.front());
  });
}

} // namespace

std::string formatSize(double Size) {
  return Size == std::floor(Size) && Size < 1e19
             ? formatCount(static_cast<uint64_t>(Size))
             : printed("%.10g", Size);
}

std::string formatExponent(const FunctionGrowth &F) {
  return F.Curve ? printed("%.2f", F.Curve->Exponent) : "?";
}

std::string locationOf(const FunctionGrowth &F) {
  const std::string Name = sys::path::filename(F.File).str();
  return Name.empty() || F.Line == 0 ? Name : Name + ":" + utostr(F.Line);
}

std::string whyNothingToJudge(const Growth &G) {
  if (G.Total.back() > 0)
    return "";
  const bool HasChoices = !G.Profiles.back().Measured.ChoicesInForce.empty();
  return "the run at size " + formatSize(G.Sizes.back()) + " has no " +
         nounOf(G) + (HasChoices ? " in what was chosen" : "") +
         ", so there is nothing to judge" +
         (G.Profiles.back().Measured.LacksProbes
              ? "; build the program with dwell-cc or dwell-c++"
              : "");
}

std::vector<std::string> summaryOf(const Growth &G) {
  return {countOf(G.Sizes.size(), "size") + " from " +
              formatSize(G.Sizes.front()) + " to " + formatSize(G.Sizes.back()),
          nounOf(G) + " from " + roundAmount(G, G.Total.front()) + " to " +
              roundAmount(G, G.Total.back())};
}

std::vector<std::string> warningsOf(const Growth &G) {
  std::vector<std::string> Warnings;
  addWarningsOfRuns(G, Warnings);
  if (G.Total.back() <= G.Total.front())
    Warnings.push_back("the largest run has no more " + nounOf(G) +
                       " than the smallest; does the size reach the program?");
  if (G.Sizes.back() < 3 * G.Sizes.front())
    Warnings.emplace_back("the sizes lie so close that a quadratic may be "
                          "missed; double each to get the next");
  if (isTime(G.Counted))
    Warnings.emplace_back("times vary from run to run, and so will these "
                          "exponents; work and calls repeat");
  if (mixesWorkModels(G))
    Warnings.emplace_back("the runs were not all counted by the same compiler, "
                          "level and weights; use one build for all sizes");
  return Warnings;
}

std::vector<std::string> choicesOf(const Growth &G) {
  std::vector<std::string> Sentences;
  for (const Choice &Each : G.Profiles.back().Measured.ChoicesInForce)
    Sentences.push_back("At size " + formatSize(G.Sizes.back()) + ", " +
                        describe(Each, G.Counted));
  return Sentences;
}

std::string findingOf(const Growth &G) {
  if (G.NumSuspects == 0)
    return "Nothing was found to grow faster than n log n.";
  if (G.NumSuspects == 1)
    return "1 function grows faster than n log n.";
  double Share = 0;
  for (const FunctionGrowth &Each : G.suspects())
    Share += G.shareOf(Each.Judged);
  return countOf(G.NumSuspects, "function") +
         " grow faster than n log n. Together they have " +
         shareAndHalf(G, Share, G.HalfSize) + ".";
}

std::string outlookOf(const Growth &G, const FunctionGrowth &F) {
  std::string Text =
      "It has " + shareAndHalf(G, G.shareOf(F.Judged), F.HalfSize);
  Text += F.HalfSize || G.NumSuspects == 1 ? "." : ", since others grow too.";
  if (F.isPart())
    Text += " That is only the part that grows so; the whole function has " +
            shareText(G.shareOf(F.Values)) + ".";
  return Text;
}

std::string verdictOf(const Growth &G) {
  if (!G.Limit)
    return "";
  return "--fail-above " + printed("%g", *G.Limit) +
         (G.numFailed() == 0 ? " passed" : " failed");
}

std::vector<std::string> notesOf(const Growth &G) {
  std::vector<std::string> Notes;
  size_t Unjudged = 0;
  double Share = 0;
  for (const FunctionGrowth &Each : G.Ranked)
    if (!Each.Curve) {
      ++Unjudged;
      Share += G.shareOf(Each.Values);
    }
  if (Unjudged != 0)
    Notes.push_back("? marks " + countOf(Unjudged, "function") + " (" +
                    shareText(Share) + " of the " + nounOf(G) +
                    ") whose rise is too small, late or uneven to judge. A "
                    "further, larger size may tell.");
  if (G.Counted == metric::Calls &&
      !G.Profiles.back().Measured.has(metric::Work))
    Notes.emplace_back(
        "Calls do not show a loop that calls nothing. Build with "
        "--dwell-count=work to judge every line.");
  return Notes;
}

} // namespace dwell
