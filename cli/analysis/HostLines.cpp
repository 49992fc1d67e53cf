#include "cli/analysis/HostLines.h"

#include "cli/analysis/SampleStacks.h"

#include "llvm/ADT/STLExtras.h"

#include <set>

using namespace llvm;

namespace dwell {
namespace {

using Level = SampleStack::Level;
/// A host, a file and a line.
using Key = std::tuple<uint32_t, StringRef, unsigned>;

class HostLineSums {
public:
  explicit HostLineSums(const Profile &P)
      : P(P), Stacks(SampleStacks::ofFinished(P)),
        HasProbes(P.Functions.size()) {
    for (const SourceLine &Line : P.Lines)
      HasProbes[Line.Function] = true;
  }

  std::vector<HostLine> run() && {
    for (const Sample &S : P.Samples)
      addInnermostFrame(S, S.Ns);
    for (const Sample &S : P.CallSamples)
      addInnermostFrame(S, /*SelfNs=*/0);
    for (const SampledLine &Line : P.SampledLines)
      addSampled(Line);
    for (const SourceLine &Line : P.Lines)
      addProbed(Line);
    std::map<std::pair<uint32_t, uint32_t>, LineWork> ByFunctionAndFrame;
    for (const LineWork &Each : P.WorkByLine) {
      LineWork &Sum =
          ByFunctionAndFrame[{P.Contexts[Each.Context].Function, Each.Frame}];
      Sum = {Each.Context, Each.Frame, Sum.Work + Each.Work,
             Sum.Calls + Each.Calls};
    }
    for (const LineWork &Sum : make_second_range(ByFunctionAndFrame))
      addWork(Sum);
    std::vector<HostLine> Lines;
    for (const HostLine &Line : make_second_range(All))
      if (Line.Line != 0)
        Lines.push_back(Line);
    return Lines;
  }

private:
  HostLine &lineAt(const Key &Here) {
    HostLine &Sum = All[Here];
    std::tie(Sum.Host, Sum.File, Sum.Line) = Here;
    return Sum;
  }

  void addInnermostFrame(const Sample &S, uint64_t SelfNs) {
    const SampleStack Stack = Stacks.shownOf(S);
    SmallVector<std::pair<Key, uint32_t>, 8> Above;
    for (const Level &Each : Stack.innermostFrame()) {
      if (!Each.At)
        continue;
      const Key Here{Each.Host, Each.At->File, Each.At->Line};
      const auto *Same = find_if(
          Above, [&](const auto &Outer) { return Outer.first == Here; });
      if (Same == Above.end()) {
        SelfTimes[Here] += SelfNs;
        Above.emplace_back(Here, Each.Function);
      } else if (Same->second != Each.Function) {
        Nested.emplace(Here, Each.Function);
      }
    }
  }

  void addSampled(const SampledLine &Line) {
    const Function &Host = P.Functions[Line.Host];
    if (!Host.IsUsed || HasProbes[Line.Function])
      return;
    const Key Here{Line.Host, Line.File, Line.Line};
    HostLine &Sum = lineAt(Here);
    Sum.IsInlined &= Line.Function != Line.Host;
    Sum.SelfCpuNs = SelfTimes[Here];
    if (Nested.count({Here, Line.Function}) == 0)
      Sum.Inclusive += Line.Inclusive;
    for (const Metric M : {metric::Wall, metric::Cpu})
      Sum.Inclusive[M] = std::max(std::min(Sum.Inclusive[M], Host.Inclusive[M]),
                                  Sum.SelfCpuNs);
  }

  void addProbed(const SourceLine &Line) {
    if (!P.Functions[Line.Function].IsUsed)
      return;
    HostLine &Sum = lineAt({Line.Function, Line.File, Line.Line});
    Sum.IsInlined = false;
    Sum.SelfCpuNs = Line.Self[metric::Cpu];
    Sum.Inclusive = Line.Inclusive;
  }

  void addWork(const LineWork &Work) {
    SmallVector<const HostLine *, 8> Counted;
    for (const Level &Each : Stacks.shownOf(Work).Levels) {
      if (!P.Functions[Each.Host].IsUsed || Each.At->File.empty())
        continue;
      HostLine &Sum = lineAt({Each.Host, Each.At->File, Each.At->Line});
      Sum.IsInlined &= Each.Function != Each.Host;
      if (is_contained(Counted, &Sum))
        continue;
      Counted.push_back(&Sum);
      Sum.Work += Work.Work;
      Sum.CallsMade += Work.Calls;
    }
  }

  const Profile &P;
  SampleStacks Stacks;
  std::vector<bool> HasProbes;
  std::map<Key, HostLine> All;
  std::map<Key, int64_t> SelfTimes;
  /// The functions that were inlined into another on the same line, as a lambda
  /// often is. The outer one's inclusive time holds theirs.
  std::set<std::pair<Key, uint32_t>> Nested;
};

} // namespace

std::vector<HostLine> hostLinesOf(const Profile &P) {
  return HostLineSums(P).run();
}

} // namespace dwell
