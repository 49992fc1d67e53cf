#include "cli/analysis/ContextLines.h"

#include "cli/analysis/CallEdges.h"
#include "cli/analysis/CallPlaces.h"
#include "cli/analysis/CpuTime.h"
#include "cli/analysis/Inside.h"
#include "cli/analysis/SampledLines.h"
#include "rt/abi/Proportion.h"

using namespace llvm;

namespace dwell {
namespace {

using IndexPair = std::pair<uint32_t, uint32_t>;
using Level = SampleStack::Level;

uint64_t atLeastZero(int64_t Amount) { return std::max<int64_t>(Amount, 0); }

uint64_t sumOf(const LineAmounts &Lines, Metric M) {
  uint64_t Sum = 0;
  for (const auto &Entry : Lines)
    Sum += atLeastZero(Entry.second[M]);
  return Sum;
}

/// Gives each line of \p Weights its part of \p Whole's amount of \p M. Weights
/// that the lines lack stay with no line.
void divide(Metric M, Proportion Whole, const LineAmounts &Weights,
            LineAmounts &Parts) {
  for (const auto &[Line, Weight] : Weights)
    if (const uint64_t Part = Whole.take(atLeastZero(Weight[M]));
        Part != 0 && Line != 0)
      addDivided(M, Part, Parts[Line]);
}

class LineDivider {
public:
  explicit LineDivider(const Profile &P)
      : P(P), Stacks(SampleStacks::ofFinished(P)), Seen(P.Contexts.size()) {
    for (uint32_t I = 0; I != P.Contexts.size(); ++I)
      if (const Context &C = P.Contexts[I]; P.Functions[C.Function].isInside())
        InsideRows[{C.Parent, C.Function}] = I;
  }

  std::vector<ContextLines> run() && {
    for (const Sample &S : P.Samples)
      addRunning(S, sampledFigures(hasCpuTime(P), S.Ns, S.Count).Self);
    for (const LineWork &Each : P.WorkByLine)
      addRunning(Each, workFigures(Each.Work).Self);
    addCalls();
    for (const CallEdge &Each : callEdges(P))
      if (const auto It = Edges.find({Each.Caller, Each.Callee});
          It != Edges.end())
        It->second.Whole = Each.Inclusive;
    const MetricList Metrics = dividedMetricsOf(P);
    for (size_t I = 0; I != Seen.size(); ++I) {
      ContextLines Parts;
      for (const Metric M : Metrics) {
        divideSelf(M, I, Parts.Self);
        divideInclusive(M, I, Parts.Calling);
      }
      Seen[I] = std::move(Parts);
    }
    return std::move(Seen);
  }

private:
  /// The calls from one function to another, over all contexts.
  struct Edge {
    LineAmounts Lines;
    Amounts Whole;
  };

  /// Returns 0 unless \p At is a line in the file of \p FunctionIndex.
  unsigned lineIn(uint32_t FunctionIndex, const SourceFrame *At) const {
    const std::string &File = P.Functions[FunctionIndex].File;
    return At && !File.empty() && mayBeSameFile(At->File, File) ? At->Line : 0;
  }

  /// Follows \p S, a sample or a line's work, down through its inside rows.
  template <typename Source>
  void addRunning(const Source &S, const Amounts &Own) {
    uint32_t Row = S.Context;
    const auto FunctionOfRow = [&] { return P.Contexts[Row].Function; };
    const auto IsOfRow = [&](const Level &Each) {
      return Each.Function == FunctionOfRow();
    };
    const std::vector<Level> &Levels = Stacks.of(S).Levels;
    const SourceFrame *At = !Levels.empty() && IsOfRow(Levels.front())
                                ? Levels.front().At
                                : nullptr;
    std::vector<Level> Path;
    if (P.ShowsInside)
      Path = Stacks.insidePathOf(S);
    // --focus may have made an inside row the sample's context.
    if (const auto Root = find_if(Path, IsOfRow); Root != Path.end()) {
      At = Root->At;
      Path.erase(Path.begin(), Root + 1);
    }
    // Time without a core stays in the context, on the lines that were running.
    Amounts &Running = Seen[Row].Self[lineIn(FunctionOfRow(), At)];
    Running[metric::Wait] = Running[metric::NoCore] += Own[metric::Cpu];
    for (const Level &Each : Path)
      if (const auto Below = InsideRows.find({Row, Each.Function});
          Below != InsideRows.end()) {
        Seen[Below->second].Calling[lineIn(FunctionOfRow(), At)] += Own;
        Row = Below->second;
        At = Each.At;
      }
    Seen[Row].Self[lineIn(FunctionOfRow(), At)] += Own;
  }

  /// Line probes are exact, so they replace the samples of their function.
  void addCalls() {
    std::vector<bool> HasProbes(P.Functions.size());
    for (const SourceLine &Line : P.Lines)
      HasProbes[Line.Function] = true;
    for (const LineCall &Call : P.LineCalls)
      if (const SourceLine &Line = P.Lines[Call.Line];
          Line.File == P.Functions[Line.Function].File)
        Edges[{Line.Function, Call.Callee}].Lines[Line.Line] += Call.Inclusive;
    for (const CallPlace &Call : callPlacesOf(P)) {
      const uint32_t Caller = P.Contexts[Call.Caller].Function;
      const Context &Callee = P.Contexts[Call.Callee];
      const unsigned Line = lineIn(Caller, Call.Own);
      if (HasProbes[Caller] || Line == 0)
        continue;
      Edges[{Caller, Callee.Function}].Lines[Line] += Call.Time.Inclusive;
      if (Callee.Parent == Call.Caller)
        Seen[Call.Callee].Calling[Line] += Call.Time.Inclusive;
    }
  }

  void divideSelf(Metric M, size_t Index, LineAmounts &Parts) const {
    const LineAmounts &Weights = Seen[Index].Self;
    const Amounts &Self = P.Contexts[Index].Self;
    const uint64_t Sampled = sumOf(Weights, M);
    uint64_t Amount = std::min(atLeastZero(Self[M]), Sampled);
    if (M == metric::Wait || M == metric::NoCore) {
      const uint64_t Unsampled =
          atLeastZero(Self[metric::Cpu] - sumOf(Weights, metric::Cpu));
      Amount = partOf(atLeastZero(Self[metric::NoCore]), Sampled,
                      Sampled + Unsampled);
    }
    divide(M, {Amount, Sampled}, Weights, Parts);
  }

  void divideInclusive(Metric M, size_t Index, LineAmounts &Parts) const {
    const Context &C = P.Contexts[Index];
    if (C.Parent == NoIndex)
      return;
    const LineAmounts &Own = Seen[Index].Calling;
    Proportion Whole{atLeastZero(C.Inclusive[M]), sumOf(Own, M)};
    const auto All = Edges.find({P.Contexts[C.Parent].Function, C.Function});
    if (All == Edges.end())
      return divide(M, Whole, Own, Parts);
    // A context has the same part on known lines as its edge has.
    const uint64_t Known = sumOf(All->second.Lines, M);
    Whole.Amount = partOf(Whole.Amount, Known,
                          std::max(Known, atLeastZero(All->second.Whole[M])));
    if (Whole.Weights != 0)
      divide(M, Whole, Own, Parts);
    else
      divide(M, {Whole.Amount, Known}, All->second.Lines, Parts);
  }

  const Profile &P;
  SampleStacks Stacks;
  /// By parent and function.
  DenseMap<IndexPair, uint32_t> InsideRows;
  /// What samples found in each context, with line 0 for an unknown one.
  std::vector<ContextLines> Seen;
  /// By caller and callee.
  std::map<IndexPair, Edge> Edges;
};

} // namespace

MetricList dividedMetricsOf(const Profile &P) {
  MetricList Metrics{metric::Wall};
  if (hasCpuTime(P))
    Metrics = {metric::Cpu, metric::Wait};
  if (P.has(metric::Work))
    Metrics.push_back(metric::Work);
  if (P.Ranking == metric::NoCore)
    Metrics.push_back(metric::NoCore);
  return Metrics;
}

void addDivided(Metric M, int64_t Amount, Amounts &Sum) {
  Sum[M] += Amount;
  if (M == metric::Cpu || M == metric::Wait)
    Sum[metric::Wall] += Amount;
}

std::vector<ContextLines> contextLinesOf(const Profile &P) {
  return LineDivider(P).run();
}

} // namespace dwell
