// page/diff/comparison.js gives the types of what is written here.

#include "cli/html/DiffPage.h"

#include "cli/analysis/AmountText.h"
#include "cli/analysis/DiffWords.h"
#include "cli/analysis/Labels.h"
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

  void write() {
    J.object([&] {
      J.attributeObject("heading", [&] { writeHeading(); });
      J.attributeObject("cause", [&] { writeCause(); });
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
  void writeHeading() {
    std::vector<std::string> Facts, Warnings;
    for (const Runs *Side : {&C.Old, &C.New})
      Facts.push_back((Side == &C.Old ? "old: " : "new: ") +
                      formatTime(Side->WallNs.mean()) + " wall, " +
                      countOf(Side->NumRuns, "run"));
    for (const Shortfall &Each : Result.Shortfalls)
      Warnings.push_back(Each.Program + " " + Each.Problem);
    append_range(Warnings, warningsOf(Result, 0));
    J.attribute("title",
                printable((Result.OldName + " → " + Result.NewName).str()));
    J.attribute("facts", printableList(Facts));
    J.attribute("warnings", printableList(Warnings));
    std::vector<std::string> Notes = notesOf(Result);
    append_range(Notes, choicesInWords(C));
    J.attribute("notes", printableList(Notes));
  }

  void writeCause() {
    const Cause Why = Result.Why.value_or(Cause{C.Ranking});
    J.attribute("lead", leadOf(Result));
    J.attribute("metric", definitionOf(Why.Changed).Name);
    writeColumn(J, "branches", Why.Branches,
                [](const CauseStep &Each) { return Each.Function; });
    writeObjects(J, "steps", Why.Steps, [&](const CauseStep &Each) {
      J.attribute("fn", Each.Function);
      J.attribute("isIndirect", Each.IsIndirect);
    });
  }

  void writeGate(const Verdict &Found) {
    J.attribute("heading", headingOf(Found));
    J.attribute("hasPassed", Found.hasPassed());
    J.attribute("doubt", doubtOf(Found, C));
    writeObjects(J, "offenders", Found.Offenders, [&](const Offender &Each) {
      const Change &Where = *Each.Where;
      const Metric M = Each.Grown;
      J.attribute("fn", Where.Subject ? &Where - C.Functions.data() : -1);
      J.attribute("metric", definitionOf(M).Name);
      std::string Figures = nounFor(M) + " " +
                            formatAmount(M, Where.Old[M].mean()) + " → " +
                            formatAmount(M, Where.New[M].mean());
      if (const std::string Move = noteOnMove(Each); !Move.empty())
        Figures += "; " + Move;
      J.attribute("figures", Figures);
    });
    J.attribute("notes", json::Array(notesOf(Found)));
    writeObjects(J, "workOffenders", Found.OfWork.Offenders,
                 [&](const WorkOffender &Each) { writeOffender(Each); });
  }

  void writeOffender(const WorkOffender &Grown) {
    J.attribute("kind", Grown.kindName());
    J.attribute("fn", Grown.Callee ? Grown.Callee - C.Functions.data() : -1);
    J.attribute("name", printable(nameOf(Grown, C)));
    J.attribute("figures", formatAmount(metric::Work, Grown.Old) + " → " +
                               formatAmount(metric::Work, Grown.New));
    writeObjects(J, "lines", Grown.Why.Lines, [&](const GrownLine &Each) {
      J.attribute("place", printable(locationOf(Each)));
      J.attribute("isGuess", Each.IsGuess);
      J.attribute("growth", formatAmount(metric::Work, Each.New - Each.Old));
    });
    writeObjects(J, "steps", Grown.Why.Path, [&](const WorkCause::Step &Each) {
      J.attribute("fn", Each.Function);
      J.attribute("isIndirect", Each.IsIndirect);
    });
  }

  void writeSide(StringRef Name, const Measures &Side) {
    if (Side.IsUsed)
      writeColumn(J, Name, Metrics, [&](Metric M) { return Side[M].mean(); });
    else
      J.attribute(Name, nullptr);
  }

  void writeChange(const Change &Each) {
    writeSide("old", Each.Old);
    writeSide("new", Each.New);
    writeColumn(J, "trends", Metrics,
                [&](Metric M) { return static_cast<int>(Each.Trends[M]); });
    const bool HasReason = Each.Subject && Each.hasChanged();
    J.attribute("why", HasReason ? reasonFor(Each, C.Ranking) : "");
    if (Each.IsRenamed)
      J.attribute("oldName", printable(Each.OldSubject->Name));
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
    const PairedPaths &Paths = Result.Paths;
    writeColumn(J, "parent", Paths,
                [](const PairedPath &P) { return pageIndex(P.Parent); });
    writeColumn(J, "fn", Paths, [](const PairedPath &P) { return P.Function; });
    const auto WriteByMetric = [&](StringRef Name, auto ValueOf) {
      J.attributeArray(Name, [&] {
        for (const Metric M : Metrics)
          J.array([&] {
            for (const PairedPath &P : Paths)
              J.value(ValueOf(P, M));
          });
      });
    };
    WriteByMetric("old", std::mem_fn(&PairedPath::oldSelf));
    WriteByMetric("new", std::mem_fn(&PairedPath::newSelf));
    WriteByMetric("exceedsNoise", [&](const PairedPath &P, Metric M) {
      return int{exceedsNoise(P, C.Functions[P.Function], M)};
    });
  }

  json::OStream &J;
  const DiffResult &Result;
  const Comparison &C;
  const MetricList &Metrics;
};

} // namespace

void writeDiffPage(const DiffResult &Result, raw_ostream &OS) {
  const Comparison &C = Result.Changes;
  PageNames Names;
  // A gate can fail on CPU time where wall time ranks.
  copy_if(startingWith(C.Ranking, metricsIn(ColumnSet().set())),
          std::back_inserter(Names.Metrics), [&](Metric M) {
            const bool IsEmpty =
                C.Total.Old[M].mean() == 0 && C.Total.New[M].mean() == 0;
            return M == C.Ranking || M == metric::Calls ||
                   (!IsEmpty && (is_contained(C.Metrics, M) ||
                                 (M == metric::Cpu && C.allRunsHave(M))));
          });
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
          ComparisonWriter(J, Result, Names.Metrics).write();
        }}},
      OS);
}

} // namespace dwell
