// Writes a whole profile as JSON, for scripts. docs/json.md describes the
// fields.

#include "cli/analysis/CpuTime.h"
#include "cli/analysis/HostLines.h"
#include "cli/export/Exports.h"

#include "cli/export/ChoiceJson.h"
#include "cli/export/MetricFields.h"
#include "cli/export/SlowestJson.h"
#include "cli/model/Forest.h"
#include "cli/support/JsonList.h"
#include "common/names/Names.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace dwell {
namespace {

class JsonWriter {
public:
  JsonWriter(const Profile &P, raw_ostream &OS)
      : P(P), J(OS), Numbers(P.Functions.size(), NoIndex),
        ContextNumbers(P.Contexts.size()) {}

  void write() {
    J.object([&] {
      J.attributeArray("functions", [&] { writeFunctions(); });
      J.attributeArray("contexts", [&] { writeContexts(); });
      writeList(J, "lines", P.Lines, *this);
      if (hasCpuTime(P) || P.has(metric::Work))
        writeList(J, "source_lines", hostLinesOf(P), *this);
      if (!P.Samples.empty()) {
        J.attributeArray("samples", [&] { writeSamples(); });
        J.attributeArray("call_sites", [&] { writeCallSites(); });
      }
      writeList(J, "phases", P.Phases, *this);
      writeSlowest(J, P, Numbers);
      writeList(J, "subjects", P.Subjects, *this);
      writeList(J, "counters", P.Counters, *this);
      writeList(J, "processes", P.Processes, *this);
      writeList(J, "threads", P.Threads, *this);
      if (hasCpuTime(P) || P.Ranking != metric::Wall)
        J.attribute("metric", definitionOf(P.Ranking).Name);
      writeChoices(J, P.ChoicesInForce, P.Metrics);
      J.attribute("wall_ns", P.WallNs);
      J.attribute("total_ns", P.Total[metric::Wall]);
      if (P.OverheadNs)
        J.attribute("overhead_ns", *P.OverheadNs);
      J.attribute("unattributed_ns", P.UnattributedNs);
      J.attribute("warnings", json::Array(P.Warnings));
    });
  }

  void fields(const Function &F) {
    J.attribute("name", F.Name);
    J.attribute("symbol", F.Symbol);
    J.attribute("file", F.File);
    J.attribute("line", F.Line);
    J.attribute("kind", F.kindName());
    if (F.isInside() || !F.Module.empty())
      J.attribute("module", F.Module);
    figures(F, &F.External);
    J.attribute("probe_ns", F.SelfEvidence.ProbeNs);
    J.attribute("ticks", F.SelfEvidence.Looks);
    if (F.Timing == NoIndex)
      return;
    const Spread &Durations = P.Timings[F.Timing].Durations;
    J.attribute("timed_calls", Durations.Calls);
    forEachField(Durations,
                 [&](StringRef Name, uint64_t Ns) { J.attribute(Name, Ns); });
  }

  void fields(const SourceLine &L) {
    J.attribute("file", L.File);
    J.attribute("line", L.Line);
    index("function", Numbers[L.Function]);
    forEachField(P, L, nullptr, [&](StringRef Name, int64_t Amount) {
      J.attribute(Name == "calls" ? "hits" : Name, Amount);
    });
  }

  void fields(const HostLine &L) {
    J.attribute("file", L.File);
    J.attribute("line", L.Line);
    index("function", Numbers[L.Host]);
    J.attribute("inlined", L.IsInlined);
    J.attribute("self_cpu_ns", L.SelfCpuNs);
    J.attribute("inclusive_cpu_ns", L.Inclusive[metric::Cpu]);
    J.attribute("inclusive_ns", L.Inclusive[metric::Wall]);
    if (!P.has(metric::Work))
      return;
    J.attribute("work", L.Work);
    J.attribute("calls", L.CallsMade);
  }

  void fields(const Phase &Ph) {
    J.attribute("path", json::Array(P.pathOf(&Ph - P.Phases.data())));
    J.attribute("calls", Ph.Calls);
    J.attribute("inclusive_ns", Ph.InclusiveNs);
    J.attribute("min_ns", Ph.MinNs);
    J.attribute("median_ns", Ph.MedianNs);
    J.attribute("p99_ns", Ph.P99Ns);
    J.attribute("max_ns", Ph.MaxNs);
    for (const Metric M : P.Metrics)
      if (isCountedInRows(M))
        J.attribute(definitionOf(M).InclusiveField, Ph.Inclusive[M]);
  }

  void fields(const Subject &S) {
    J.attribute("name", S.Name);
    J.attribute("calls", S.Calls);
    J.attribute("inclusive_ns", S.InclusiveNs);
  }

  void fields(const Counter &C) {
    J.attribute("name", C.Name);
    J.attribute("value", C.Value);
  }

  void fields(const Process &Each) {
    J.attribute("program", Each.Program);
    if (!Each.Title.empty())
      J.attribute("title", Each.Title);
    J.attribute("host", Each.Host);
    J.attribute("pid", Each.Pid);
    const std::optional<uint64_t> Rank = Each.anyRank();
    J.attribute("rank", Rank ? json::Value(*Rank) : nullptr);
    J.attribute("state", Each.State);
    J.attribute("clock", Each.Clock);
    J.attribute("wall_ns", Each.WallNs);
    if (!Each.WorkModel.empty())
      J.attribute("work_model", Each.WorkModel);
    if (!Each.WhyNoSamples.empty())
      J.attribute("no_samples", Each.WhyNoSamples);
  }

  void fields(const Thread &T) {
    J.attribute("name", T.Name);
    J.attribute("count", T.Count);
    J.attribute("wall_ns", T.WallNs);
    J.attribute("cpu_ns", T.CpuNs);
    J.attribute("waited_ns", T.NoCoreNs);
  }

private:
  void index(StringRef Name, uint32_t Index) {
    J.attribute(Name, Index == NoIndex ? json::Value(nullptr) : Index);
  }

  void figures(const Figures &F, const Amounts *External = nullptr) {
    forEachField(P, F, External, [&](StringRef Name, int64_t Amount) {
      if (F.LacksCalls && Name == "calls")
        J.attribute(Name, nullptr);
      else
        J.attribute(Name, Amount);
    });
  }

  void writeFunctions() {
    std::vector<uint32_t> Order;
    for (uint32_t I = 0; I != P.Functions.size(); ++I)
      if (P.Functions[I].IsUsed)
        Order.push_back(I);
    std::stable_sort(Order.begin(), Order.end(), [&](uint32_t A, uint32_t B) {
      return P.Functions[A].Self[P.Ranking] > P.Functions[B].Self[P.Ranking];
    });
    for (uint32_t Number = 0; Number != Order.size(); ++Number) {
      Numbers[Order[Number]] = Number;
      J.object([&] { fields(P.Functions[Order[Number]]); });
    }
  }

  void writeContexts() {
    Forest Tree(P.Contexts);
    Tree.sortChildren([&](uint32_t A, uint32_t B) {
      return Numbers[P.Contexts[A].Function] < Numbers[P.Contexts[B].Function];
    });
    std::vector<uint32_t> Path{NoIndex};
    uint32_t Written = 0;
    Tree.walk(
        [&](uint32_t Index) {
          J.object([&] {
            index("parent", Path.back());
            index("function", Numbers[P.Contexts[Index].Function]);
            figures(P.Contexts[Index]);
          });
          ContextNumbers[Index] = Written;
          Path.push_back(Written++);
          return true;
        },
        [&](uint32_t) { Path.pop_back(); });
  }

  void writeFrame(const SourceFrame &F) {
    J.object([&] {
      const auto [It, IsNew] = FrameNames.try_emplace(F.Symbol);
      if (IsNew)
        It->second = readableName(F.Symbol, F.File);
      J.attribute("name", It->second);
      J.attribute("file", F.File);
      J.attribute("line", F.Line);
    });
  }

  StringRef moduleOf(const Place &At) const {
    return At.Module == NoIndex ? StringRef()
                                : P.Places->modules()[At.Module].Path;
  }

  void writeFrames(const Place &At) {
    J.attributeArray("frames", [&] {
      if (At.Frame == NoIndex)
        writeFrame({});
      for (const Frame *Each : P.Places->framesOf(At))
        writeFrame(*Each);
    });
  }

  void writeSample(const Sample &S) {
    const Place &At = P.Places->places()[S.Place];
    J.attribute("context", ContextNumbers[S.Context]);
    if (S.Kind == SampleKind::Program) {
      J.attribute("module", moduleOf(At));
    } else {
      J.attribute("module", KernelName);
      J.attribute("cause",
                  S.Kind == SampleKind::Fault ? "fault" : "system call");
    }
    J.attribute("address", At.Address);
    J.attribute("count", S.Count);
    J.attribute("cpu_ns", S.Ns);
    writeFrames(At);
    J.attributeArray("callers", [&] {
      const std::vector<uint32_t> Stack = P.Places->placesOf(S);
      for (const uint32_t Caller : drop_begin(Stack))
        J.value(CallSites.insert({Caller, CallSites.size()}).first->second);
    });
    J.attribute("cut_short", S.isCutShort());
  }

  void writeCallSites() {
    for (const uint32_t Index : make_first_range(CallSites))
      J.object([&] {
        const Place &At = P.Places->places()[Index];
        J.attribute("module", moduleOf(At));
        J.attribute("address", At.Address);
        writeFrames(At);
      });
  }

  void writeSamples() {
    std::vector<Sample> Order = P.Samples;
    std::stable_sort(
        Order.begin(), Order.end(), [&](const Sample &A, const Sample &B) {
          return ContextNumbers[A.Context] < ContextNumbers[B.Context];
        });
    for (const Sample &Each : Order)
      J.object([&] { writeSample(Each); });
  }

  const Profile &P;
  json::OStream J;
  /// Each function's place in the output, and each context's.
  std::vector<uint32_t> Numbers, ContextNumbers;
  /// The same for each place that made a call.
  MapVector<uint32_t, uint32_t> CallSites;
  StringMap<std::string> FrameNames;
};

} // namespace

Error writeJson(const Profile &P, raw_ostream &OS) {
  JsonWriter(P, OS).write();
  OS << '\n';
  return Error::success();
}

} // namespace dwell
