#include "cli/html/PageTree.h"

#include "cli/analysis/Prune.h"
#include "cli/analysis/SampleStacks.h"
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
  addStacks();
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

std::vector<Sample> PageTree::samplesOf(const Track &Part) const {
  const std::vector<uint32_t> InSum = rowsOf(Part);
  std::vector<Sample> All = Part.samples();
  for (Sample &S : All)
    S = withRowsMoved(S, InSum);
  return All;
}

std::pair<std::vector<Sample>, std::vector<uint32_t>>
PageTree::samplesInPhasesOf(const Track &Part) const {
  if (Part.Shares.Samples.empty())
    return {};
  const std::vector<uint32_t> InSum = rowsOf(Part);
  std::pair<std::vector<Sample>, std::vector<uint32_t>> All;
  for (const auto &[Path, Sums] : Part.Shares.Samples) {
    if (Path == UnknownPath)
      continue;
    for (const Sample &S : Sums.all())
      All.first.push_back(withRowsMoved(S, InSum));
    All.second.resize(All.first.size(), Path);
  }
  return All;
}

Sample PageTree::inContext(Sample S) const {
  S.Context = Base.ContextOfRow[S.Callee == NoIndex ? S.Context : S.Callee];
  S.Callee = NoIndex;
  return S;
}

/// Two parts or phases may differ in whether a sample has a callee, and the sum
/// keeps only one of the two. So the samples come from each of those.
void PageTree::addSamples(const PageParts &Parts) {
  SampleSums All;
  for (const Section &Group : Parts.groups())
    for (const Track &Part : make_second_range(Group.Tracks)) {
      for (const Sample &S : samplesOf(Part))
        All.add(inContext(S));
      for (const Sample &S : samplesInPhasesOf(Part).first)
        All.add(inContext(S));
    }
  Base.Bare.Samples = All.all();
  sortSamples(Base.Bare);
}

void PageTree::addStacks() {
  Profile &P = Base.Bare;
  if (P.Samples.empty())
    return;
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
    New.Inside = Resolver.insidePathOf(S);
    New.IsKernel = IsKernel;
    for (const SampleStack::Level &Each : Found.Levels)
      New.Levels.emplace_back(
          Each.Function, Lines.indexOf(Found.Levels.front().Function, Each));
  }
}

void PageTree::addUnseen() {
  if (Sum.Calls.Histories.empty())
    return;
  Unseen = Base.Bare.Functions.size();
  Function &F = Base.Bare.Functions.emplace_back();
  F.Name = F.Symbol = "(not seen)";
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

uint32_t PageTree::indexOf(const Sample &S) const {
  return Samples.find(inContext(S));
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
    writeColumn(J, "context", P.Samples,
                [](const Sample &S) { return S.Context; });
    writeColumn(J, "stack", StackOfSample, pageIndex);
  });
  writeObjects(J, "stacks", Stacks, [&](const Stack &Each) {
    writeColumn(J, "inside", Each.Inside,
                [&](uint32_t Index) { return Numbers[Index]; });
    writeColumn(J, "levels", Each.Levels, [&](const auto &Level) {
      return json::Array{Numbers[Level.first], pageIndex(Level.second)};
    });
    J.attribute("isKernel", Each.IsKernel);
  });
  writeObjects(J, "sampledLines", P.SampledLines, [&](const SampledLine &Line) {
    J.attribute("host", Numbers[Line.Host]);
    J.attribute("owner", Numbers[Line.Function]);
    J.attribute("file", Sources.indexOf(Line.File));
    J.attribute("line", Line.Line);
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
    writeColumn(J, "parent", P.Contexts,
                [](const Context &C) { return pageIndex(C.Parent); });
    writeColumn(J, "fn", P.Contexts,
                [&](const Context &C) { return Numbers[C.Function]; });
  });
  writeRows(J, Sources);
  writeSamples(J, Sources);
  writePhases(J);
  const auto OtherPaths = find_if(P.Functions, [](const Function &F) {
    return F.Symbol == format::OtherPaths;
  });
  J.attribute("otherPaths", OtherPaths == P.Functions.end()
                                ? -1
                                : Numbers[OtherPaths - P.Functions.begin()]);
  J.attribute("hidden", Numbers.back());
  J.attribute("unseen", Unseen == NoIndex ? -1 : Numbers[Unseen]);
}

} // namespace dwell
