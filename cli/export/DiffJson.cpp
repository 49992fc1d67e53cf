#include "cli/export/DiffJson.h"

#include "cli/analysis/DiffWords.h"
#include "cli/export/ChoiceJson.h"
#include "cli/export/MetricFields.h"

#include "llvm/ADT/DenseMap.h"

#include <cmath>

using namespace llvm;

namespace dwell {
namespace {

/// Times are whole numbers. The mean of a count need not be.
json::Value meanOf(Metric M, double Mean) {
  if (!isTime(M) && Mean != std::floor(Mean))
    return Mean;
  // The greatest sum that a dump may hold rounds up to 2^63.
  if (std::abs(Mean) >= 0x1p63)
    return Mean > 0 ? INT64_MAX : -INT64_MAX;
  return static_cast<int64_t>(std::round(Mean));
}

MetricList metricsOfAll(const Runs &Side) {
  MetricList Metrics = metricsIn(ColumnSet().set());
  erase_if(Metrics,
           [&](Metric M) { return Side.ProfilesWith[M] != Side.NumProfiles; });
  return Metrics;
}

class DiffWriter {
public:
  DiffWriter(const DiffResult &Result, raw_ostream &OS)
      : Result(Result), C(Result.Changes), J(OS),
        OldMetrics(metricsOfAll(C.Old)), NewMetrics(metricsOfAll(C.New)) {
    for (const Verdict &Each : Result.Verdicts) {
      for (const Offender &Grown : Each.Offenders)
        Failed[Grown.Where].push_back(Each.Name);
      for (const WorkOffender &Grown : Each.OfWork.Offenders) {
        std::vector<StringRef> &Names =
            Grown.Kind == WorkOffender::Phase
                ? FailedPhases[Grown.PhaseNames]
                : Failed[Grown.Callee ? Grown.Callee : &C.Total];
        if (!is_contained(Names, Each.Name))
          Names.push_back(Each.Name);
      }
    }
    for (const SpreadChange &Each : C.Spreads)
      if (Each.Subject)
        Spreads[Each.Subject] = &Each;
  }

  void write() {
    J.object([&] {
      J.attribute("passed", Result.hasPassed());
      J.attribute("metric", definitionOf(C.Ranking).Name);
      J.attributeArray("gates", [&] {
        for (const Verdict &Each : Result.Verdicts)
          J.object([&] { writeGate(Each); });
      });
      J.attribute("warnings", json::Array(warningsOfBoth(C)));
      J.attributeArray("shortfalls", [&] {
        for (const Shortfall &Each : Result.Shortfalls)
          J.value(json::Object{{"program", Each.Program},
                               {"problem", Each.Problem}});
      });
      if (Result.Why)
        J.attributeObject("cause", [&] { writeCause(*Result.Why); });
      else
        J.attribute("cause", nullptr);
      J.attributeObject("old",
                        [&] { writeSide(C.Old, Result.OldName, OldMetrics); });
      J.attributeObject("new",
                        [&] { writeSide(C.New, Result.NewName, NewMetrics); });
      J.attributeObject("total", [&] { writeChange(C.Total); });
      J.attributeArray("functions", [&] {
        for (const Change &Each : C.Functions)
          J.object([&] { writeChange(Each); });
      });
      J.attributeArray("phases", [&] {
        for (const SpreadChange &Each : C.Spreads)
          if (!Each.Subject)
            J.object([&] { writePhase(Each); });
      });
    });
  }

private:
  void writeGate(const Verdict &Found) {
    J.attribute("name", Found.Name);
    J.attribute("metric", definitionOf(Found.Limited).Name);
    J.attribute("percent", Found.Percent);
    J.attribute("passed", Found.hasPassed());
    J.attribute("undecided", Found.IsUndecided);
    if (Found.Limited != metric::Work)
      return;
    J.attribute("notes", json::Array(notesOf(Found)));
    J.attributeArray("offenders", [&] {
      for (const WorkOffender &Each : Found.OfWork.Offenders)
        J.object([&] { writeOffender(Each); });
    });
  }

  void writeOffender(const WorkOffender &Grown) {
    J.attribute("kind", Grown.kindName());
    J.attribute("program", Grown.ProgramName);
    if (Grown.Callee)
      J.attributeObject("function",
                        [&] { writeIdentity(*Grown.Callee->Subject); });
    if (Grown.Kind == WorkOffender::Phase)
      J.attribute("phase", json::Array(Grown.PhaseNames));
    J.attribute("old", meanOf(metric::Work, Grown.Old));
    J.attribute("new", meanOf(metric::Work, Grown.New));
    J.attributeArray("lines", [&] {
      for (const GrownLine &Each : Grown.Why.Lines)
        J.object([&] {
          J.attribute("file", Each.File);
          J.attribute("line", Each.Line);
          J.attribute("guessed", Each.IsGuess);
          J.attribute("old", meanOf(metric::Work, Each.Old));
          J.attribute("new", meanOf(metric::Work, Each.New));
        });
    });
    J.attributeArray("path", [&] {
      for (const WorkCause::Step &Each : Grown.Why.Path)
        J.object([&] {
          writeIdentity(*C.Functions[Each.Function].Subject);
          J.attribute("indirect", Each.IsIndirect);
        });
    });
  }

  void writeIdentity(const Function &F) {
    J.attribute("name", F.Name);
    J.attribute("symbol", F.Symbol);
    J.attribute("file", F.File);
    J.attribute("line", F.Line);
  }

  void writeCause(const Cause &Why) {
    J.attribute("metric", definitionOf(Why.Changed).Name);
    const auto WriteSteps = [&](StringRef Name, ArrayRef<CauseStep> Steps) {
      J.attributeArray(Name, [&] {
        for (const CauseStep &Each : Steps)
          J.object([&] {
            writeIdentity(*Result.changeOf(Each).Subject);
            J.attribute("indirect", Each.IsIndirect);
            J.attribute("old", meanOf(Why.Changed, Each.OldInclusive));
            J.attribute("new", meanOf(Why.Changed, Each.NewInclusive));
          });
      });
    };
    WriteSteps("path", Why.Steps);
    WriteSteps("branches", Why.Branches);
  }

  void writeSide(const Runs &Side, StringRef Name, const MetricList &Metrics) {
    J.attribute("name", asUtf8(Name));
    J.attribute("runs", Side.NumRuns);
    J.attribute("wall_ns", meanOf(metric::Wall, Side.WallNs.mean()));
    writeChoices(J, Side.ChoicesInForce, Metrics);
    J.attribute("warnings", json::Array(Side.Warnings));
  }

  void writeSpread(const Spread &Durations) {
    J.attribute("timed_calls", Durations.Calls);
    forEachField(Durations,
                 [&](StringRef Name, uint64_t Ns) { J.attribute(Name, Ns); });
  }

  void writeChangedPercentiles(const SpreadChange &Each) {
    J.attributeArray("changed_percentiles", [&] {
      if (Each.Median != Trend::Same)
        J.value("median_ns");
      if (Each.P99 != Trend::Same)
        J.value("p99_ns");
    });
  }

  void writePhase(const SpreadChange &Each) {
    const auto WriteSide = [&](StringRef Name, const Spread *Side) {
      if (Side)
        J.attributeObject(Name, [&] { writeSpread(*Side); });
      else
        J.attribute(Name, nullptr);
    };
    J.attribute("path", json::Array(Each.Path));
    WriteSide("old", Each.Old);
    WriteSide("new", Each.New);
    J.attribute("changed", Each.hasChanged() || !Each.Old || !Each.New);
    writeChangedPercentiles(Each);
    J.attribute("failed", json::Array(FailedPhases[Each.Path]));
  }

  void writeFigures(StringRef Name, const Measures &Side,
                    const MetricList &Metrics, bool IsFunction,
                    const Spread *Durations) {
    if (!Side.IsUsed) {
      J.attribute(Name, nullptr);
      return;
    }
    J.attributeObject(Name, [&] {
      for (const Metric M : Metrics) {
        const metric::Definition &D = definitionOf(M);
        J.attribute(D.SelfField, meanOf(M, Side.measured(M)));
        if (IsFunction && D.InclusiveField)
          J.attribute(D.InclusiveField, meanOf(M, Side.Inclusive[M]));
        if (IsFunction && D.ExternalField)
          J.attribute(D.ExternalField, meanOf(M, Side.External[M]));
      }
      if (Durations)
        writeSpread(*Durations);
    });
  }

  void writeChange(const Change &Each) {
    const Function *F = Each.Subject;
    if (F) {
      writeIdentity(*F);
      if (Each.OldSubject && Each.OldSubject->Symbol != F->Symbol) {
        J.attribute("old_name", Each.OldSubject->Name);
        J.attribute("old_symbol", Each.OldSubject->Symbol);
      }
      J.attribute("kind", F->kindName());
      if (!F->Module.empty())
        J.attribute("module", F->Module);
    }
    const SpreadChange *Timed = Spreads.lookup(F);
    writeFigures("old", Each.Old, OldMetrics, F != nullptr,
                 Timed ? Timed->Old : nullptr);
    writeFigures("new", Each.New, NewMetrics, F != nullptr,
                 Timed ? Timed->New : nullptr);
    J.attribute("changed", Each.hasChanged() || (Timed && Timed->hasChanged()));
    if (Timed)
      writeChangedPercentiles(*Timed);
    J.attribute("failed", json::Array(Failed.lookup(&Each)));
  }

  const DiffResult &Result;
  const Comparison &C;
  json::OStream J;
  MetricList OldMetrics, NewMetrics;
  DenseMap<const Change *, std::vector<StringRef>> Failed;
  std::map<std::vector<std::string>, std::vector<StringRef>> FailedPhases;
  DenseMap<const Function *, const SpreadChange *> Spreads;
};

} // namespace

void writeDiffJson(const DiffResult &Result, raw_ostream &OS) {
  DiffWriter(Result, OS).write();
  OS << '\n';
}

} // namespace dwell
