#include "cli/analysis/ContextLines.h"

#include "cli/analysis/CpuTime.h"
#include "cli/analysis/Inside.h"
#include "cli/analysis/SampleStacks.h"

using namespace llvm;

namespace dwell {
namespace {

using IndexPair = std::pair<uint32_t, uint32_t>;

/// Returns the sampled time by context and line.
std::map<IndexPair, uint64_t> sumSamples(const Profile &P) {
  DenseMap<IndexPair, uint32_t> InsideRows;
  for (uint32_t I = 0; I != P.Contexts.size(); ++I)
    if (const Context &C = P.Contexts[I]; P.Functions[C.Function].isInside())
      InsideRows[{C.Parent, C.Function}] = I;

  std::map<IndexPair, uint64_t> Sums;
  SampleStacks Stacks = SampleStacks::ofFinished(P);
  for (const Sample &S : P.Samples) {
    // The kernel's row has taken this time.
    if (P.ShowsInside && S.Kind != SampleKind::Program)
      continue;
    uint32_t Row = S.Context;
    const SourceFrame *At = nullptr;
    const SampleStack Stack = Stacks.shownOf(S);
    for (size_t I = 0; I != Stack.Levels.size(); ++I) {
      const SampleStack::Level &Each = Stack.Levels[I];
      const auto Below = InsideRows.find({Row, Each.Function});
      if (!At && Each.Function == P.Contexts[Row].Function) {
        At = Each.At;
      } else if (I >= Stack.FirstInside && Below != InsideRows.end()) {
        Row = Below->second;
        At = Each.At;
      }
    }
    const Function &F = P.Functions[P.Contexts[Row].Function];
    if (At && At->Line != 0 && !F.File.empty() &&
        mayBeSameFile(At->File, F.File))
      Sums[{Row, At->Line}] += S.Ns;
  }
  return Sums;
}

} // namespace

std::vector<ContextLine> contextLinesOf(const Profile &P) {
  if (P.Samples.empty())
    return {};
  const bool HasCpu = hasCpuTime(P);
  std::vector<ContextLine> Lines;
  uint32_t Current = NoIndex;
  uint64_t LeftNs = 0;
  for (const auto &[Key, SampledNs] : sumSamples(P)) {
    if (std::exchange(Current, Key.first) != Key.first) {
      const Amounts &Self = P.Contexts[Current].Self;
      LeftNs = std::max<int64_t>(
          0, std::min(Self[metric::Wall],
                      Self[HasCpu ? metric::Cpu : metric::Wall]));
    }
    const uint64_t Ns = std::min(SampledNs, LeftNs);
    LeftNs -= Ns;
    if (Ns != 0)
      Lines.push_back(
          {Current, Key.second, sampledFigures(HasCpu, Ns, 0).Self});
  }
  return Lines;
}

} // namespace dwell
