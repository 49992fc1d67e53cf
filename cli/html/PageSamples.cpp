#include "cli/html/PageSamples.h"

#include "cli/analysis/SampleStacks.h"
#include "cli/html/PageData.h"

using namespace llvm;

namespace dwell {

using Level = SampleStack::Level;

/// Enters the stacks of samples in a tree, and each of their lines in the
/// profile once.
class PageSamples::Resolver : public SampleStacks {
public:
  Resolver(Profile &P, Tree &Stacks)
      : SampleStacks(P), Lines(P.SampledLines), Stacks(Stacks) {}

  Stack add(const Sample &S) {
    Stack Made;
    for (const Level &Each : levelsAbove(S)) {
      Made.Innermost = Stacks.childOf(Made.Innermost, lineOf(Each));
      ++Made.Above;
    }
    for (const Level &Each : of(S).Levels)
      Made.Innermost = Stacks.childOf(Made.Innermost, lineOf(Each));
    return Made;
  }

  Stack add(const LineWork &Work) {
    Stack Made;
    for (const Level &Each : of(Work).Levels)
      Made.Innermost = Stacks.childOf(Made.Innermost, lineOf(Each));
    return Made;
  }

private:
  uint32_t lineOf(const Level &Each) {
    const bool IsKnown = Each.At && !Each.At->File.empty();
    const auto [It, IsNew] = LineIndexes.try_emplace(
        {Each.Host, Each.Function, IsKnown ? StringRef(Each.At->File) : "",
         IsKnown ? Each.At->Line : 0},
        Lines.size());
    if (IsNew) {
      SampledLine &Line = Lines.emplace_back();
      std::tie(Line.Host, Line.Function, Line.File, Line.Line) = It->first;
    }
    return It->second;
  }

  std::vector<SampledLine> &Lines;
  Tree &Stacks;
  std::map<std::tuple<uint32_t, uint32_t, StringRef, unsigned>, uint32_t>
      LineIndexes;
};

uint32_t PageSamples::Tree::childOf(uint32_t Parent, uint32_t Value) {
  const auto [It, IsNew] = Indexes.try_emplace({Parent, Value}, Nodes.size());
  if (IsNew)
    Nodes.push_back(It->first);
  return It->second;
}

PageSamples::PageSamples(Profile &P) : P(P) {
  for (const Context &C : P.Contexts)
    Contexts.Nodes.emplace_back(C.Parent, C.Function);
  if (P.Samples.empty() && P.CallSamples.empty() && P.WorkByLine.empty())
    return;

  Resolver Found(P, Stacks);
  std::map<std::tuple<uint32_t, uint32_t, bool, bool>, uint32_t> GroupIndexes;
  const auto AddGroup = [&](const auto &S, bool IsCutShort) {
    Group New{Found.add(S), S.Context, S.Context, IsCutShort,
              Found.of(S).IsProbe};
    if (!New.IsProbe)
      for (const Level &Each : Found.insidePathOf(S))
        New.Leaf = Contexts.childOf(New.Leaf, Each.Function);
    const auto [It, IsNew] = GroupIndexes.try_emplace(
        {New.Leaf, New.Innermost, New.IsCutShort, New.IsProbe}, Groups.size());
    if (IsNew)
      Groups.push_back(New);
    return It->second;
  };
  for (const Sample &S : P.Samples) {
    Indexes.add(S);
    GroupOfSample.push_back(AddGroup(S, S.isCutShort()));
  }
  for (const LineWork &Each : P.WorkByLine) {
    WorkIndexes.add(Each);
    GroupOfWork.push_back(AddGroup(Each, /*IsCutShort=*/false));
  }
  for (const Sample &S : P.CallSamples) {
    CallIndexes.add(S);
    const bool IsKnown = P.Places->places()[S.Place].Module != NoIndex;
    StackOfCall.push_back(IsKnown ? Found.add(S) : Stack());
  }
}

void PageSamples::writeFields(json::OStream &J, ArrayRef<int64_t> Numbers,
                              const PageSources &Sources) const {
  const auto Write = [&](StringRef Name, const auto &Items, auto Member) {
    writeColumn(J, Name, Items, [&](const auto &Each) {
      return pageIndex(static_cast<uint32_t>(Each.*Member));
    });
  };
  const auto WriteStacks = [&](const auto &Items) {
    Write("stack", Items, &Stack::Innermost);
    Write("above", Items, &Stack::Above);
  };
  J.attributeObject("contexts", [&] {
    Write("parent", Contexts.Nodes, &Node::first);
    writeColumn(J, "fn", Contexts.Nodes,
                [&](Node Each) { return Numbers[Each.second]; });
  });
  J.attributeObject("stacks", [&] {
    Write("parent", Stacks.Nodes, &Node::first);
    Write("line", Stacks.Nodes, &Node::second);
  });
  J.attributeObject("samples", [&] {
    Write("context", Groups, &Group::Context);
    Write("leaf", Groups, &Group::Leaf);
    Write("isCutShort", Groups, &Group::IsCutShort);
    WriteStacks(Groups);
  });
  J.attributeObject("callSamples", [&] {
    Write("context", P.CallSamples, &Sample::Context);
    Write("callee", P.CallSamples, &Sample::Callee);
    Write("place", P.CallSamples, &Sample::Place);
    Write("role", P.CallSamples, &Sample::Role);
    writeColumn(J, "isBlocked", P.CallSamples, [](const Sample &S) {
      return int{S.Kind == SampleKind::BlockedCall};
    });
    WriteStacks(StackOfCall);
  });
  writeColumn(J, "sampledLines", P.SampledLines, [&](const SampledLine &Line) {
    return json::Array{Numbers[Line.Host], Numbers[Line.Function],
                       Sources.indexOf(Line.File),
                       pageIndex(Line.File.empty() ? NoIndex : Line.Line)};
  });
}

} // namespace dwell
