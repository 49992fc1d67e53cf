// page/diff/comparison.js gives the types of what is written here.

#include "cli/html/DiffPage.h"

#include "cli/analysis/ChoiceNotes.h"
#include "cli/analysis/Labels.h"
#include "cli/analysis/PairedPaths.h"
#include "cli/analysis/Timings.h"
#include "cli/html/PageData.h"
#include "cli/html/PageNames.h"
#include "cli/html/PageText.h"
#include "cli/support/Text.h"
#include "cli/support/Units.h"

using namespace llvm;

namespace dwell {
namespace {

class ComparisonWriter {
public:
  ComparisonWriter(json::OStream &J, const DiffResult &Result,
                   const MetricList &Metrics)
      : J(J), Result(Result), C(Result.Changes), Metrics(Metrics) {}

  void write(StringRef Note) {
    J.object([&] {
      J.attributeObject("heading", [&] { writeHeading(Note); });
      writeObjects(J, "gates", Result.Verdicts,
                   [&](const Verdict &Each) { writeGate(Each); });
      J.attributeObject("total", [&] { writeChange(C.Total); });
      writeObjects(J, "changes", C.Functions,
                   [&](const Change &Each) { writeChange(Each); });
      J.attributeObject("contexts", [&] { writeContexts(); });
      writeSpreads();
    });
  }

private:
  void writeHeading(StringRef Note) {
    std::vector<std::string> Facts, Warnings, Notes;
    if (!Note.empty())
      Notes.push_back(Note.str());
    for (const Metric M : C.Incomplete)
      Warnings.push_back(whyNotCompared(M));
    for (const Runs *Side : {&C.Old, &C.New}) {
      const std::string Which = Side == &C.Old ? "old: " : "new: ";
      Facts.push_back(Which + formatTime(Side->WallNs.mean()) + " wall, " +
                      countOf(Side->NumRuns, "run"));
      for (const std::string &Text : Side->Warnings)
        Warnings.push_back(Which + Text);
      for (const Choice &Each : Side->ChoicesInForce)
        Notes.push_back(Which + (Side->NumRuns > 1 ? "over all runs, " : "") +
                        describe(Each, C.Ranking));
    }
    if (!C.Old.WallNs.hasRepeats() && !C.New.WallNs.hasRepeats())
      Notes.emplace_back(OneRunASideNote);
    J.attribute("title",
                printable((Result.OldName + " → " + Result.NewName).str()));
    J.attribute("facts", printableList(Facts));
    J.attribute("warnings", printableList(Warnings));
    J.attribute("notes", printableList(Notes));
  }

  void writeGate(const Verdict &Found) {
    J.attribute("option", Found.Gate);
    J.attribute("percent", Found.Percent);
    J.attribute("metric", definitionOf(Found.Limited).Name);
    writeColumn(J, "offenders", Found.Offenders, [&](const Change *Each) {
      const bool IsTotal = Each == &C.Total || (C.Work && Each == &*C.Work);
      return IsTotal ? -1 : Each - C.Functions.data();
    });
  }

  void writeSide(StringRef Name, const Measures &Side) {
    if (Side.IsUsed)
      writeColumn(J, Name, Metrics, [&](Metric M) { return Side[M].mean(); });
    else
      J.attribute(Name, nullptr);
  }

  /// The comparison judges only calls and the ranking metric. The heap's
  /// amounts are exact, so only their spread over runs can excuse a change.
  Trend trendOf(const Change &Each, Metric M) const {
    if (M == metric::Calls)
      return Each.Calls;
    if (M == C.Ranking)
      return Each.Self;
    if (!Each.New[M].differsFrom(Each.Old[M], isTime(M)))
      return Trend::Same;
    return Each.growthOf(M) > 0 ? Trend::Up : Trend::Down;
  }

  void writeChange(const Change &Each) {
    writeSide("old", Each.Old);
    writeSide("new", Each.New);
    writeColumn(J, "trends", Metrics,
                [&](Metric M) { return static_cast<int>(trendOf(Each, M)); });
    const bool HasReason = Each.Subject && Each.hasChanged();
    J.attribute("why", HasReason ? reasonFor(Each, C.Ranking) : "");
  }

  void writePercentiles(StringRef Name, const Spread *Side) {
    if (!Side) {
      J.attribute(Name, nullptr);
      return;
    }
    J.attribute(Name, json::Object{{"median", Side->medianNs()},
                                   {"p99", Side->p99Ns()},
                                   {"max", Side->MaxNs}});
  }

  void writeSpreads() {
    DenseMap<const Function *, int64_t> Positions;
    if (!C.Spreads.empty())
      for (const Change &Each : C.Functions)
        Positions[Each.Subject] = &Each - C.Functions.data();
    writeObjects(J, "spreads", C.Spreads, [&](const SpreadChange &Each) {
      // Only a function that was called has a spread, so each has a position.
      J.attribute("fn", Each.Subject ? Positions.lookup(Each.Subject) : -1);
      J.attribute("phase", printable(titleOfPath(Each.Path)));
      writePercentiles("old", Each.Old);
      writePercentiles("new", Each.New);
      J.attribute("trends",
                  json::Object{{"median", static_cast<int>(Each.Median)},
                               {"p99", static_cast<int>(Each.P99)}});
    });
  }

  void writeContexts() {
    const std::vector<PairedPath> Paths = pairPaths(C);
    writeColumn(J, "parent", Paths,
                [](const PairedPath &P) { return pageIndex(P.Parent); });
    writeColumn(J, "fn", Paths, [](const PairedPath &P) { return P.Function; });
    writeColumn(J, "isOnOneSide", Paths,
                [](const PairedPath &P) { return int{!P.Old || !P.New}; });
    const auto WriteSide = [&](StringRef Name, const Means *PairedPath::*Side) {
      J.attributeArray(Name, [&] {
        for (const Metric M : Metrics)
          J.array([&] {
            for (const PairedPath &P : Paths)
              J.value(P.*Side ? (*(P.*Side))[M] : 0);
          });
      });
    };
    WriteSide("old", &PairedPath::Old);
    WriteSide("new", &PairedPath::New);
  }

  json::OStream &J;
  const DiffResult &Result;
  const Comparison &C;
  const MetricList &Metrics;
};

} // namespace

void writeDiffPage(const DiffResult &Result, StringRef Note, raw_ostream &OS) {
  const Comparison &C = Result.Changes;
  PageNames Names;
  // Of the times, only one that ranks is judged against the noise.
  MetricList Exact{metric::Calls};
  copy_if(metricsIn(ColumnSet().set()), std::back_inserter(Exact),
          [&](Metric M) { return isOfHeap(M) && is_contained(C.Metrics, M); });
  Names.Metrics = startingWith(C.Ranking, Exact);
  for (const Change &Each : C.Functions)
    Names.Functions.push_back(Each.Subject);
  Names.Labels = labelsOf(Names.Functions);
  const PageSources Sources(Names.Functions);
  writeDocument(
      DiffPageText,
      {{"names", [&](json::OStream &J) { Names.write(J, Sources); }},
       {"spellings", [&](json::OStream &J) { Names.writeSpellings(J); }},
       {"comparison",
        [&](json::OStream &J) {
          ComparisonWriter(J, Result, Names.Metrics).write(Note);
        }}},
      OS);
}

} // namespace dwell
