#include "cli/html/PageTree.h"

#include "cli/analysis/Contrast.h"
#include "cli/analysis/Prune.h"
#include "cli/analysis/SampleStacks.h"
#include "cli/analysis/SystemHeaders.h"
#include "cli/html/PageData.h"
#include "cli/support/Text.h"

using namespace llvm;

namespace dwell {
namespace {

/// Lists each sampled line in a profile once.
class SampledLines {
public:
  explicit SampledLines(Profile &P) : P(P) {}

  uint32_t indexOf(uint32_t Host, const SampleStack::Level &Level) {
    if (!Level.At || Level.At->File.empty())
      return NoIndex;
    const auto [It, IsNew] = Indexes.try_emplace(
        {Host, Level.Function, Level.At->File, Level.At->Line},
        P.SampledLines.size());
    if (IsNew) {
      SampledLine &Line = P.SampledLines.emplace_back();
      std::tie(Line.Host, Line.Function, Line.File, Line.Line) = It->first;
    }
    return It->second;
  }

private:
  Profile &P;
  std::map<std::tuple<uint32_t, uint32_t, std::string, unsigned>, uint32_t>
      Indexes;
};

} // namespace

PageTree::PageTree(const Recording &Tables, const PageParts &Parts)
    : Paths(Tables.Paths), Sum(Parts.sum()), Base(skeletonOf(Tables, Sum)) {
  Base.Bare.Places = Tables.Places;
  addSamples(Parts);
  addGroups(addStacks());
  addUnseen();
  addHiddenRoot(Base.Bare);
  numberFunctions();
}

std::vector<uint32_t> PageTree::rowsOf(const Track &Part) const {
  std::vector<uint32_t> InSum;
  for (const Row &R : Part.rows())
    InSum.push_back(
        Sum.findRow(R.Parent == NoIndex ? NoIndex : InSum[R.Parent], R.Site));
  return InSum;
}

Sample PageTree::inContext(Sample S) const {
  return dwell::inContexts(S, Base.ContextOfRow);
}

std::vector<Sample> PageTree::inContexts(ArrayRef<Sample> OfRows) const {
  std::map<uint32_t, Sample> Sums;
  for (const Sample &Each : OfRows) {
    if (Each.isOfCall())
      continue;
    const Sample New = inContext(Each);
    if (const auto [It, IsNew] = Sums.try_emplace(Samples.find(New), New);
        !IsNew) {
      It->second.Count += New.Count;
      It->second.Ns += New.Ns;
    }
  }
  std::vector<Sample> Sorted;
  append_range(Sorted, make_second_range(Sums));
  return Sorted;
}

/// Two parts or phases may differ in whether a sample has a callee, and the sum
/// keeps only one of the two. So the samples come from each of those.
void PageTree::addSamples(const PageParts &Parts) {
  SampleSums All;
  for (const Section &Group : Parts.groups())
    for (const Track &Part : make_second_range(Group.Tracks)) {
      const std::vector<uint32_t> InSum = rowsOf(Part);
      for (const Sample &S : Part.samples())
        All.add(inContext(withRowsMoved(S, InSum)));
      for (const SampleSums &Sums : make_second_range(Part.Shares.Samples))
        for (const Sample &S : Sums.all())
          All.add(inContext(withRowsMoved(S, InSum)));
    }
  for (const Sample &Each : All.all())
    (Each.isOfCall() ? Base.Bare.CallSamples : Base.Bare.Samples)
        .push_back(Each);
  sortSamples(Base.Bare);
}

std::vector<uint32_t> PageTree::addStacks() {
  Profile &P = Base.Bare;
  if (P.Samples.empty())
    return {};
  std::vector<uint32_t> StackOfSample;
  SampleStacks Resolver(P);
  SampledLines Lines(P);
  std::map<std::pair<const SampleStack *, bool>, uint32_t> Indexes;
  for (const Sample &S : P.Samples) {
    Samples.add(S);
    const SampleStack &Found = Resolver.of(S);
    if (Found.IsProbe) {
      StackOfSample.push_back(NoIndex);
      continue;
    }
    const bool IsKernel = S.Kind != SampleKind::Program;
    const auto [It, IsNew] =
        Indexes.try_emplace({&Found, IsKernel}, Stacks.size());
    StackOfSample.push_back(It->second);
    if (!IsNew)
      continue;
    Stack &New = Stacks.emplace_back();
    for (const SampleStack::Level &Each : Resolver.insidePathOf(S))
      New.Inside.push_back(Each.Function);
    if (IsKernel)
      New.Library = New.Inside.back();
    else if (!New.Inside.empty() &&
             P.Functions[New.Inside.front()].Kind == FunctionKind::Library)
      New.Library = New.Inside.front();
    for (const SampleStack::Level &Each : Found.Levels)
      New.Levels.emplace_back(Each.Function, Lines.indexOf(Each.Host, Each));
  }
  return StackOfSample;
}

void PageTree::addGroups(ArrayRef<uint32_t> StackOfSample) {
  for (const Context &C : profile().Contexts)
    Nodes.emplace_back(C.Parent, C.Function);
  DenseMap<std::pair<uint32_t, uint32_t>, uint32_t> InsideRows, Indexes;
  for (size_t I = 0; I != StackOfSample.size(); ++I) {
    const uint32_t Owner = profile().Samples[I].Context;
    SampleGroup New{Owner, StackOfSample[I], Owner};
    const auto [It, IsNew] =
        Indexes.try_emplace({New.Context, New.Stack}, Groups.size());
    GroupOfSample.push_back(It->second);
    if (!IsNew)
      continue;
    if (New.Stack != NoIndex)
      for (const uint32_t Inside : Stacks[New.Stack].Inside) {
        const auto [Row, IsNewRow] =
            InsideRows.try_emplace({New.Leaf, Inside}, Nodes.size());
        if (IsNewRow)
          Nodes.emplace_back(New.Leaf, Inside);
        New.Leaf = Row->second;
      }
    Groups.push_back(New);
  }
}

void PageTree::addUnseen() {
  if (Sum.Calls.Histories.empty())
    return;
  Unseen = Base.Bare.Functions.size();
  Function &F = Base.Bare.Functions.emplace_back();
  F.Name = F.Symbol = UnseenName;
  F.IsDynamic = true;
}

void PageTree::numberFunctions() {
  Shown.resize(profile().Functions.size());
  for (const Context &C : profile().Contexts)
    Shown[C.Function] = true;
  for (const Stack &Each : Stacks) {
    for (const uint32_t Index : Each.Inside)
      Shown[Index] = true;
    for (const uint32_t Index : make_first_range(Each.Levels))
      Shown[Index] = true;
  }
  if (Unseen != NoIndex)
    Shown[Unseen] = true;
  // The last function is the root of what is hidden.
  Shown.back() = true;
  int64_t Count = 0;
  for (const bool IsShown : Shown)
    Numbers.push_back(IsShown ? Count++ : -1);
}

int64_t PageTree::functionOf(uint32_t SiteIndex) const {
  const uint32_t Index = Base.FunctionOfSite[SiteIndex];
  return Index == NoIndex ? -1 : Numbers[Index];
}

void PageTree::writeRows(json::OStream &J, const PageSources &Sources) const {
  const Profile &P = profile();
  std::vector<int64_t> LineNumbers;
  int64_t Count = 0;
  J.attributeArray("lines", [&] {
    for (const SourceLine &Line : P.Lines) {
      LineNumbers.push_back(Shown[Line.Function] ? Count++ : -1);
      if (Shown[Line.Function])
        J.value(json::Object{{"owner", Numbers[Line.Function]},
                             {"file", Sources.indexOf(Line.File)},
                             {"line", Line.Line}});
    }
  });
  if (P.Lines.empty()) {
    J.attribute("rows", nullptr);
    return;
  }
  J.attributeObject("rows", [&] {
    writeColumn(J, "parent", Sum.rows(),
                [](const Row &R) { return pageIndex(R.Parent); });
    writeColumn(J, "context", Base.ContextOfRow, pageIndex);
    writeColumn(J, "line", Base.LineOfRow, [&](uint32_t Line) {
      return Line == NoIndex ? -1 : LineNumbers[Line];
    });
  });
}

void PageTree::writeSamples(json::OStream &J,
                            const PageSources &Sources) const {
  const Profile &P = profile();
  J.attributeObject("samples", [&] {
    writeColumn(J, "context", Groups,
                [](const SampleGroup &Each) { return Each.Context; });
    writeColumn(J, "leaf", Groups,
                [](const SampleGroup &Each) { return Each.Leaf; });
    writeColumn(J, "stack", Groups,
                [](const SampleGroup &Each) { return pageIndex(Each.Stack); });
  });
  writeObjects(J, "stacks", Stacks, [&](const Stack &Each) {
    writeColumn(J, "levels", Each.Levels, [&](const auto &Level) {
      return json::Array{Numbers[Level.first], pageIndex(Level.second)};
    });
    J.attribute("library",
                Each.Library == NoIndex ? -1 : Numbers[Each.Library]);
  });
  writeObjects(J, "sampledLines", P.SampledLines, [&](const SampledLine &Line) {
    J.attribute("host", Numbers[Line.Host]);
    J.attribute("owner", Numbers[Line.Function]);
    J.attribute("file", Sources.indexOf(Line.File));
    J.attribute("line", Line.Line);
    if (foldsIntoCaller(P.Functions[Line.Function]))
      J.attribute("folds", true);
  });
}

void PageTree::writePhases(json::OStream &J) const {
  const auto WriteNode = [&](const auto &Each) {
    J.attribute("parent", pageIndex(Each.Parent));
    J.attribute("name", printable(Each.Name));
  };
  writeObjects(J, "phases", Sum.phases(), WriteNode);
  const std::vector<uint32_t> Phases = Sum.findPhases(Paths);
  writeObjects(J, "paths", Paths.all(), [&](const PhasePath &Each) {
    WriteNode(Each);
    J.attribute("phase", pageIndex(Phases[&Each - Paths.all().data()]));
  });
}

void PageTree::writeFields(json::OStream &J, const PageSources &Sources) const {
  const Profile &P = profile();
  J.attributeObject("contexts", [&] {
    writeColumn(J, "parent", make_first_range(Nodes), pageIndex);
    writeColumn(J, "fn", make_second_range(Nodes),
                [&](uint32_t Index) { return Numbers[Index]; });
  });
  writeRows(J, Sources);
  writeSamples(J, Sources);
  writePhases(J);
  const auto NumberOf = [&](StringRef Symbol) {
    const auto Found = find_if(
        P.Functions, [&](const Function &F) { return F.Symbol == Symbol; });
    return Found == P.Functions.end() ? -1
                                      : Numbers[Found - P.Functions.begin()];
  };
  J.attribute("otherPaths", NumberOf(format::OtherPaths));
  J.attribute("kernel", NumberOf(KernelName));
  J.attribute("hidden", Numbers.back());
  J.attribute("unseen", Unseen == NoIndex ? -1 : Numbers[Unseen]);
}

} // namespace dwell
