#include "cli/analysis/PairedWork.h"

#include "cli/analysis/SystemHeaders.h"
#include "cli/model/Forest.h"

#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace dwell {

static void addTo(uint64_t &Sum, uint64_t Amount) {
  Sum = SaturatingAdd(Sum, Amount);
}

static void addTo(BothSides<uint64_t> &Sums, BothSides<uint64_t> Amounts) {
  for (const size_t Side : {0, 1})
    addTo(Sums[Side], Amounts[Side]);
}

PairedWork::PairedWork(const Comparison &C,
                       BothSides<const ProgramWork *> Sides,
                       const BothSides<std::vector<uint32_t>> &Changes,
                       const std::vector<bool> &IsEach)
    : Sides(Sides), Weights{{wide(Sides[0]->Runs) * Sides[1]->Runs,
                             {Sides[0]->Runs, Sides[1]->Runs}},
                            {wide(0), {1, 1}}} {
  pairPaths(Changes);
  findOuterCalls(IsEach);
  findReplaced(C);
  weigh(IsEach);
}

void PairedWork::pairPaths(const BothSides<std::vector<uint32_t>> &Changes) {
  DenseMap<std::pair<uint32_t, uint32_t>, uint32_t> Indexes;
  for (const size_t Side : {0, 1}) {
    for (const ProgramWork::Path &Each : Sides[Side]->Paths) {
      const uint32_t Parent =
          Each.Parent == NoIndex ? NoIndex : PathOf[Side][Each.Parent];
      const uint32_t Function = Changes[Side][Each.Entry];
      const auto [It, IsNew] =
          Indexes.try_emplace({Parent, Function}, Paths.size());
      if (IsNew)
        Paths.push_back({Parent, Function});
      addTo(Paths[It->second].Calls[Side], Each.Calls);
      PathOf[Side].push_back(It->second);
    }
    for (const ProgramWork::Item &Each : Sides[Side]->Items.at(NoIndex))
      addTo(Paths[PathOf[Side][Each.Path]].InclusiveWork[Side], Each.Work);
  }
  for (const Path &Each : reverse(Paths))
    if (Each.Parent != NoIndex)
      addTo(Paths[Each.Parent].InclusiveWork, Each.InclusiveWork);
}

void PairedWork::findOuterCalls(const std::vector<bool> &IsEach) {
  DenseMap<uint32_t, uint32_t> OnStack;
  Forest(Paths).walk(
      [&](uint32_t Index) {
        const Path &Own = Paths[Index];
        if (OnStack[Own.Function]++ == 0 && IsEach[Own.Function]) {
          OuterCalls &Sum = Matched[Own.Function];
          Sum.Paths.push_back(Index);
          addTo(Sum.Calls, Own.Calls);
          addTo(Sum.Work, Own.InclusiveWork);
        }
        return true;
      },
      [&](uint32_t Index) { --OnStack[Paths[Index].Function]; });
}

/// Tests have the same caller, calls and often length, so one that was removed
/// and one that was added can look like one under two names. But they then call
/// different functions of the user's.
void PairedWork::findReplaced(const Comparison &C) {
  const Forest Tree(Paths);
  for (auto &[Index, Own] : Matched) {
    if (!C.Functions[Index].IsRenamed)
      continue;
    bool HasOld = false, HasNew = false, HasShared = false;
    for (const uint32_t Caller : Own.Paths)
      for (const uint32_t Each : Tree.childrenOf(Caller)) {
        const Function &Callee = *C.Functions[Paths[Each].Function].Subject;
        if (Callee.isExternal() || isSystemHeader(Callee.File))
          continue;
        const auto [Old, New] = Paths[Each].Calls;
        HasOld |= Old != 0;
        HasNew |= New != 0;
        HasShared |= Old != 0 && New != 0;
      }
    Own.IsReplaced = HasOld && HasNew && !HasShared;
  }
}

uint32_t PairedWork::atEqualCalls(BothSides<uint64_t> Calls) {
  const APInt Old = wide(Calls[0]) * Sides[1]->Runs;
  const APInt New = wide(Calls[1]) * Sides[0]->Runs;
  if (Old == New)
    return Whole;
  Weights.push_back(
      {APIntOps::umin(Old, New),
       {std::max<uint64_t>(Calls[0], 1), std::max<uint64_t>(Calls[1], 1)}});
  return Weights.size() - 1;
}

/// A harness chooses how often it calls a matching function, and which ones. So
/// each counts for the calls that both sides made. Where those differ, the
/// harness is the function's callers: their own work is left out, and what else
/// they call on both sides counts for equal calls too.
void PairedWork::weigh(const std::vector<bool> &IsEach) {
  std::vector<bool> IsInMatch(Paths.size());
  std::vector<uint32_t> Outermost;
  std::map<uint32_t, BothSides<uint64_t>> CallsOf;
  for (uint32_t I = 0; I != Paths.size(); ++I) {
    const Path &Own = Paths[I];
    IsInMatch[I] = Own.Parent != NoIndex && IsInMatch[Own.Parent];
    if (IsInMatch[I] || !IsEach[Own.Function])
      continue;
    IsInMatch[I] = true;
    Outermost.push_back(I);
    addTo(CallsOf[Own.Function], Own.Calls);
  }
  DenseMap<uint32_t, uint32_t> WeightOf;
  for (const auto &[Function, Calls] : CallsOf)
    WeightOf[Function] = atEqualCalls(
        Matched.at(Function).IsReplaced ? BothSides<uint64_t>{0, 1} : Calls);
  if (!isReweighted())
    return;

  std::vector<bool> IsWeighed(Paths.size());
  for (const uint32_t Index : Outermost) {
    IsWeighed[Index] = true;
    Paths[Index].Weight = WeightOf[Paths[Index].Function];
    if (Paths[Index].Weight == Whole)
      continue;
    for (uint32_t I = Paths[Index].Parent; I != NoIndex && !IsWeighed[I];
         I = Paths[I].Parent) {
      IsWeighed[I] = true;
      Paths[I].Weight = LeftOut;
    }
  }
  for (uint32_t I = 0; I != Paths.size(); ++I) {
    Path &Own = Paths[I];
    if (IsWeighed[I])
      continue;
    // A harness without probes makes its callees roots.
    if (Own.Parent != NoIndex && Paths[Own.Parent].Weight != LeftOut)
      Own.Weight = Paths[Own.Parent].Weight;
    else if (Own.Calls[0] != 0 && Own.Calls[1] != 0)
      Own.Weight = atEqualCalls(Own.Calls);
  }
}

double PairedWork::weighed(size_t Side, const ProgramWork::Item &Item) const {
  const Weight &Own = Weights[Paths[PathOf[Side][Item.Path]].Weight];
  return Own.Wanted.roundToDouble() / scale() * Item.Work / Own.Made[Side];
}

APInt PairedWork::sumOf(size_t Side, ArrayRef<ProgramWork::Item> Items) const {
  DenseMap<uint32_t, uint64_t> ByWeight;
  for (const ProgramWork::Item &Each : Items)
    addTo(ByWeight[Paths[PathOf[Side][Each.Path]].Weight], Each.Work);
  APInt Sum = wide(0);
  for (const auto &[Index, Work] : ByWeight)
    Sum += (Weights[Index].Wanted * Work).udiv(Weights[Index].Made[Side]);
  return Sum;
}

} // namespace dwell
