#include "cli/html/Page.h"

#include "cli/analysis/ChoiceNotes.h"
#include "cli/analysis/CpuTime.h"
#include "cli/analysis/Labels.h"
#include "cli/analysis/RunSummary.h"
#include "cli/analysis/Selection.h"
#include "cli/analysis/Wording.h"
#include "cli/html/CellWriter.h"
#include "cli/html/PageData.h"
#include "cli/html/PageNames.h"
#include "cli/html/PageText.h"
#include "cli/html/PartWriter.h"
#include "cli/support/Text.h"
#include "rt/abi/DumpFormat.h"
#include "rt/abi/Proportion.h"

#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace dwell {
namespace {

OpeningSettings openingSettingsOf(const Choices &Chosen) {
  OpeningSettings Opening{{"ignore", Chosen.Ignore},
                          {"focus", Chosen.Focus},
                          {"hide", Chosen.Hide}};
  if (!Chosen.MayRankByCpu)
    Opening["metric"] = {definitionOf(Chosen.Ranking).Name};
  if (Chosen.ShowsInside)
    Opening["inside"] = {"1"};
  return Opening;
}

/// page/analysis/wording.js reads what is written here.
void writeWording(json::OStream &J) {
  J.attributeObject("phrases", [&] {
#define PHRASE(Name, Text) J.attribute(#Name, phrase::Name);
#include "cli/analysis/Phrases.def"
  });
  J.attributeObject("limits", [&] {
#define LIMIT(Name, Value) J.attribute(#Name, limit::Name);
#include "cli/analysis/Limits.def"
    J.attribute("FewLooks", Evidence::FewLooks);
    J.attribute("FastProbeNs", FastProbeNs);
    J.attribute("LargestSampleScale", LargestSampleScale);
    J.attribute("NumSlowest", format::NumSlowest);
  });
}

} // namespace

Page::Page(const Profile &Whole, const Recording &Tables,
           const PageParts &Parts, const SourceOptions &Options)
    : Whole(Whole), Tables(Tables), Parts(Parts), Tree(Tables, Parts),
      Sources(Tree.profile(), Tree.shown(), Options) {}

/// page/analysis/recording.js gives the types of what is written here.
void Page::writeRecording(json::OStream &J) const {
  J.attribute("program", printable(programsOf(Whole.Processes)));
  J.attribute("clocks", printable(clocksOf(Whole.Processes)));
  J.attribute("isRaw", Whole.IsRaw);
  J.attribute("lacksProbes", Whole.LacksProbes);
  J.attribute("warnings", printableList(Whole.Warnings));
  J.attribute("notes",
              printableList(notesOnMissingSamples(Whole, Whole.ShowsInside)));
  J.attribute("whyNoSamples", printable(whyNoSamples(Whole)));
  writeColumn(J, "bucketStarts", seq(0U, format::NumBuckets + 1),
              format::bucketStart);
  const ChoiceList &Fixed = Whole.ChoicesInForce;
  J.attributeObject("fixedChoices", [&] {
    for (const Choice &Each : Fixed)
      writeColumn(J, Each.Option, Whole.Metrics,
                  [&](Metric M) { return printable(describe(Each, M)); });
  });
  const Amounts All = Fixed.empty() ? totalOf(Tables, Tree.sum(), Whole.IsRaw)
                                    : Fixed.front().Whole;
  writeColumn(J, "whole", Whole.Metrics, [&](Metric M) { return All[M]; });
  Tree.writeFields(J, Sources);
  writeParts(J, Parts, Tree, Whole.IsRaw);
  writeCells(J, cellsOf(Tables, Parts, Tree, Whole.IsRaw), Whole.Metrics);
}

void Page::write(const Choices &Chosen, raw_ostream &OS) const {
  PageNames Names{Whole.Metrics, {}, {}, openingSettingsOf(Chosen)};
  for (const Module &M : Tables.Places->modules())
    if (M.IsProgram && Whole.LacksProbes)
      Names.OwnModules.insert(M.Path);
  const std::vector<std::string> Labels = labelsOf(Tree.profile());
  for (size_t I = 0; I != Labels.size(); ++I)
    if (Tree.shown()[I]) {
      Names.Functions.push_back(&Tree.profile().Functions[I]);
      Names.Labels.push_back(Labels[I]);
    }
  writeDocument(
      ProfilePageText,
      {{"names", [&](json::OStream &J) { Names.write(J, Sources); }},
       {"spellings", [&](json::OStream &J) { Names.writeSpellings(J); }},
       {"wording",
        [](json::OStream &J) { J.object([&] { writeWording(J); }); }},
       {"recording",
        [&](json::OStream &J) { J.object([&] { writeRecording(J); }); }}},
      OS);
}

} // namespace dwell
