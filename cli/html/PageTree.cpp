#include "cli/html/PageTree.h"

#include "cli/analysis/ContextPlaces.h"
#include "cli/analysis/Contrast.h"
#include "cli/analysis/Prune.h"
#include "cli/analysis/Suspensions.h"
#include "cli/html/PageData.h"
#include "cli/support/Text.h"

using namespace llvm;

namespace dwell {

PageTree::PageTree(const Recording &Tables, const PageParts &Parts)
    : Paths(Tables.Paths), Sum(Parts.sum()), Base(skeletonOf(Tables, Sum)),
      Samples(addPlaces(Tables, Parts)) {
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

Sample PageTree::inContext(Sample OfRows) const {
  return dwell::inContexts(OfRows, Base.ContextOfRow);
}

std::vector<Sample> PageTree::inContexts(ArrayRef<Sample> OfRows) const {
  std::map<uint32_t, Sample> Sums;
  for (const Sample &Each : OfRows) {
    if (!Each.isOfInstruction())
      continue;
    const Sample New = inContext(Each);
    if (const auto [It, IsNew] = Sums.try_emplace(Samples.indexOf(New), New);
        !IsNew) {
      It->second.Count += New.Count;
      It->second.Ns += New.Ns;
    }
  }
  std::vector<Sample> Sorted;
  append_range(Sorted, make_second_range(Sums));
  return Sorted;
}

std::vector<LineWork> PageTree::inContexts(ArrayRef<LineWork> OfRows) const {
  LineWorkSums Sums;
  Sums.add(OfRows, Base.ContextOfRow);
  return Sums.all();
}

/// Two parts or phases may differ in whether a sample has a callee, and the sum
/// keeps only one of the two. So the samples come from each of those.
Profile &PageTree::addPlaces(const Recording &Tables, const PageParts &Parts) {
  SampleSums All;
  for (const Section &Group : Parts.groups())
    for (const Track &Part : make_second_range(Group.Tracks)) {
      const std::vector<uint32_t> InSum = rowsOf(Part);
      for (const Sample &S : Part.samples())
        All.add(withRowsMoved(S, InSum));
      for (const SampleSums &Sums : make_second_range(Part.Shares.Samples))
        for (const Sample &S : Sums.all())
          All.add(withRowsMoved(S, InSum));
    }
  Base.Bare.Places = Tables.Places;
  addSamples(All.all(), Base.ContextOfRow, /*WithCalls=*/true, Base.Bare);
  addWorkByLine(Sum.WorkByLine.all(), Base.ContextOfRow, Base.Bare);
  return Base.Bare;
}

void PageTree::addUnseen() {
  if (Sum.Calls.Histories.empty())
    return;
  Unseen = Base.Bare.Functions.size();
  Function &F = Base.Bare.Functions.emplace_back();
  F.Name = F.Symbol = UnseenName;
  F.IsDynamic = true;
}

uint32_t PageTree::awaitOf(const Row &R) const {
  const uint32_t Index = Base.FunctionOfSite[R.Site];
  return Index != NoIndex && isAwait(profile().Functions[Index]) ? Index
                                                                 : NoIndex;
}

void PageTree::numberFunctions() {
  Shown.resize(profile().Functions.size());
  for (const uint32_t Index : make_second_range(Samples.contexts()))
    Shown[Index] = true;
  for (const SampledLine &Line : profile().SampledLines)
    Shown[Line.Function] = true;
  for (const Row &R : Sum.rows())
    if (const uint32_t Await = awaitOf(R); Await != NoIndex)
      Shown[Await] = true;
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
  if (P.Lines.empty() && P.Contexts.size() == Sum.rows().size()) {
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
    writeColumn(J, "await", Sum.rows(), [&](const Row &R) {
      return awaitOf(R) == NoIndex ? -1 : Numbers[awaitOf(R)];
    });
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
  Samples.writeFields(J, Numbers, Sources);
  writeRows(J, Sources);
  writePhases(J);
  const auto NumberOf = [&](StringRef Symbol) {
    const auto Found = find_if(
        P.Functions, [&](const Function &F) { return F.Symbol == Symbol; });
    return Found == P.Functions.end() ? -1
                                      : Numbers[Found - P.Functions.begin()];
  };
  J.attribute("otherPaths", NumberOf(format::OtherPaths));
  J.attribute("kernel", NumberOf(KernelName));
  J.attribute("cutShort", NumberOf(CutShortName));
  J.attribute("hidden", Numbers.back());
  J.attribute("unseen", Unseen == NoIndex ? -1 : Numbers[Unseen]);
}

} // namespace dwell
