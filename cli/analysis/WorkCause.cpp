#include "cli/analysis/WorkCause.h"

#include "cli/analysis/Wording.h"

#include "llvm/ADT/MapVector.h"

using namespace llvm;

namespace dwell {
namespace {

/// A line of the source. Each instance of a template has a CodeLine for it.
using LineKey = std::pair<StringRef, uint32_t>;

LineKey keyOf(const CodeLine &At) { return {At.File, At.Line}; }

std::vector<LineAmount> amountsOf(const ProgramWork &Side,
                                  ArrayRef<WeighedItem> Items) {
  MapVector<const CodeLine *, double> Sums;
  for (const auto &[Item, Work] : Items)
    Sums[&Side.Lines[Item->Line]] += Work;
  std::vector<LineAmount> Lines;
  for (const auto &[At, Work] : Sums)
    if (Work != 0)
      Lines.push_back({At, Work});
  return Lines;
}

std::vector<GrownLine>
grownLinesOf(const PairedWork &Program,
             const BothSides<std::vector<WeighedItem>> &Items) {
  constexpr size_t MostLines = 3;
  const ProgramWork &New = *Program.Sides[1];
  const std::vector<LineAmount> Lines = amountsOf(New, Items[1]);
  const std::vector<double> Growth =
      gainsOfLines(amountsOf(*Program.Sides[0], Items[0]), Lines);

  struct Sums {
    double Work = 0, Growth = 0, Guessed = 0;
  };
  std::map<LineKey, Sums> ByLine;
  for (size_t I = 0; I != Lines.size(); ++I) {
    Sums &Own = ByLine[keyOf(*Lines[I].At)];
    Own.Work += Lines[I].Work;
    Own.Growth += Growth[I];
  }
  double Whole = 0;
  for (const WeighedItem &Each : Items[0])
    Whole -= Each.Work;
  for (const auto &[Item, Work] : Items[1]) {
    Whole += Work;
    if (Item->IsGuess)
      ByLine[keyOf(New.Lines[Item->Line])].Guessed += Work;
  }

  std::vector<GrownLine> Grown;
  for (const auto &[Key, Own] : ByLine)
    if (Own.Growth > 0)
      Grown.push_back({Key.first.str(), Key.second,
                       2 * Own.Guessed > Own.Growth, Own.Work - Own.Growth,
                       Own.Work});
  stable_sort(Grown, [](const GrownLine &A, const GrownLine &B) {
    return A.New - A.Old > B.New - B.Old;
  });
  // A guess is shown with the next line, which may be the true one.
  size_t Count = 0;
  for (double Held = 0; Count != std::min(Grown.size(), MostLines); ++Count) {
    if (Count != 0 && Held >= limit::CauseShare * Whole &&
        !Grown[Count - 1].IsGuess)
      break;
    Held += Grown[Count].New - Grown[Count].Old;
  }
  Grown.resize(Count);
  return Grown;
}

/// Of the paths whose code has \p Line, this leads to the one that grew most.
/// It skips the callers that do not hold most of the growth of them all.
std::vector<WorkCause::Step>
pathTo(LineKey Line, const PairedWork &Program,
       const BothSides<std::vector<WeighedItem>> &Items) {
  struct Sums {
    double Growth = 0, OnLine = 0;
  };
  std::map<uint32_t, Sums> Hosts;
  for (const size_t Side : {0, 1})
    for (const auto &[Item, Work] : Items[Side]) {
      Sums &Own = Hosts[Program.PathOf[Side][Item->Host]];
      Own.Growth += Side == 0 ? -Work : Work;
      if (Side == 1 && keyOf(Program.Sides[1]->Lines[Item->Line]) == Line)
        Own.OnLine += Work;
    }
  // The line's growth in a path is at most its work there.
  const auto Rank = [](const Sums &Own) {
    return std::make_pair(std::clamp(Own.Growth, 0.0, Own.OnLine), Own.OnLine);
  };
  std::vector<double> Inclusive(Program.Paths.size());
  uint32_t Last = Hosts.begin()->first;
  double Whole = 0;
  for (const auto &[Index, Own] : Hosts) {
    Whole += Inclusive[Index] = Rank(Own).first;
    if (Rank(Own) > Rank(Hosts.at(Last)))
      Last = Index;
  }
  for (size_t I = Inclusive.size(); I-- != 0;)
    if (Program.Paths[I].Parent != NoIndex)
      Inclusive[Program.Paths[I].Parent] += Inclusive[I];

  std::vector<WorkCause::Step> Steps;
  for (uint32_t I = Last; I != NoIndex; I = Program.Paths[I].Parent)
    if (I == Last || Inclusive[I] >= limit::CauseShare * Whole)
      Steps.push_back({Program.Paths[I].Function});
    else
      Steps.back().IsIndirect = true;
  std::reverse(Steps.begin(), Steps.end());
  return Steps;
}

} // namespace

WorkCause findWorkCause(const PairedWork &Program,
                        const BothSides<std::vector<WeighedItem>> &Items) {
  WorkCause Found{grownLinesOf(Program, Items), {}};
  if (!Found.Lines.empty())
    Found.Path = pathTo({Found.Lines.front().File, Found.Lines.front().Line},
                        Program, Items);
  return Found;
}

} // namespace dwell
