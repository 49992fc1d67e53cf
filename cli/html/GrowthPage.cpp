#include "cli/html/GrowthPage.h"

#include "cli/analysis/GrowthWords.h"
#include "cli/analysis/Labels.h"
#include "cli/analysis/RunSummary.h"
#include "cli/html/PageData.h"
#include "cli/html/PageNames.h"
#include "cli/html/PageText.h"
#include "cli/support/Text.h"

#include <cmath>

using namespace llvm;

namespace dwell {
namespace {

void writeForecast(json::OStream &J, const Growth &G, const PowerLaw &Curve,
                   double HalfSize) {
  constexpr int Steps = 16;
  const double Largest = G.Sizes.back();
  if (HalfSize <= Largest)
    return;
  for (int I = 0; I <= Steps; ++I) {
    const double Ratio = std::pow(HalfSize / Largest, 1.0 * I / Steps);
    J.value(json::Array{Largest * Ratio, Curve.at(Ratio), G.totalAt(Ratio)});
  }
}

void writeRow(json::OStream &J, const Growth &G, const FunctionGrowth &F) {
  J.attribute("fn", F.Function);
  J.attribute("values", json::Array(F.Judged));
  J.attribute("hasFailed", F.HasFailed);
  if (!F.Curve)
    return;
  J.attribute("exponent", F.Curve->Exponent);
  if (!isSuspect(F.Curve))
    return;
  J.attributeObject("suspicion", [&] {
    J.attributeArray("forecast", [&] {
      writeForecast(J, G, *F.Curve, F.HalfSize.value_or(0));
    });
    J.attribute("halfSize", F.HalfSize.value_or(0));
    J.attribute("place", printable(locationOf(F)));
    J.attribute("path", json::Array(F.Path));
    J.attribute("outlook", outlookOf(G, F));
  });
}

/// page/growth/growth-data.js gives the types of what is written here.
void writeGrowth(json::OStream &J, const Growth &G) {
  J.attributeObject("heading", [&] {
    J.attribute("title",
                printable(programsOf(G.Profiles.back().Measured.Processes)));
    J.attribute("facts", printableList(summaryOf(G)));
    J.attribute("warnings", printableList(warningsOf(G)));
    J.attribute("notes", printableList(choicesOf(G)));
  });
  J.attribute("finding", findingOf(G));
  J.attribute("verdict", verdictOf(G));
  J.attribute("footnotes", printableList(notesOf(G)));
  J.attribute("sizes", json::Array(G.Sizes));
  J.attribute("total", json::Array(G.Total));
  writeObjects(J, "rows", G.Ranked,
               [&](const FunctionGrowth &F) { writeRow(J, G, F); });
}

} // namespace

void writeGrowthPage(const Growth &G, raw_ostream &OS) {
  const PageNames Names{{G.Counted}, G.Functions, labelsOf(G.Functions), {}};
  const PageSources Sources(Names.Functions);
  writeDocument(
      GrowthPageText,
      {{"names", [&](json::OStream &J) { Names.write(J, Sources); }},
       {"growth",
        [&](json::OStream &J) { J.object([&] { writeGrowth(J, G); }); }}},
      OS);
}

} // namespace dwell
