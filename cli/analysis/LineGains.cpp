#include "cli/analysis/LineGains.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

#include <array>
#include <map>

using namespace llvm;

namespace dwell {
namespace {

/// It is 1 for equal amounts, and falls towards 0 as they differ.
double likeness(double A, double B) {
  return A == B ? 1 : std::min(A, B) / std::max(A, B);
}

/// A line, and the part of its work that the other side has not accounted for.
struct OpenLine {
  uint32_t Line;
  double *Work;
};

void cancel(double &A, double &B) {
  const double Common = std::min(A, B);
  A -= Common;
  B -= Common;
}

/// How much speaks for the lines at \p I and \p J being one: the likeness of
/// their work, and half as much for each further sign. An edit on one side of a
/// line leaves its distance to the function's other end.
double evidence(ArrayRef<OpenLine> Old, size_t I, ArrayRef<OpenLine> New,
                size_t J) {
  const uint32_t Shift = New[J].Line - Old[I].Line;
  const int Signs = int{*Old[I].Work == *New[J].Work} +
                    int{Shift == New.front().Line - Old.front().Line} +
                    int{Shift == New.back().Line - Old.back().Line};
  return likeness(*Old[I].Work, *New[J].Work) + Signs / 2.0;
}

/// Pairs the lines of one function so that both sides keep their order and the
/// sum of evidence is greatest, and cancels the work of each pair.
void cancelInOrder(std::vector<OpenLine> &Old, std::vector<OpenLine> &New) {
  // The lines of a longer function are paired as if they had moved.
  constexpr size_t MostCells = 1 << 22;
  const size_t Width = New.size() + 1;
  if (Old.size() * Width > MostCells)
    return;
  for (std::vector<OpenLine> *Side : {&Old, &New})
    stable_sort(*Side, [](OpenLine A, OpenLine B) { return A.Line < B.Line; });
  // A cell holds the greatest sum for the old lines from I and the new from J.
  std::vector<double> Cells((Old.size() + 1) * Width);
  const auto Best = [&](size_t I, size_t J) -> double & {
    return Cells[I * Width + J];
  };
  const auto IfPaired = [&](size_t I, size_t J) {
    return evidence(Old, I, New, J) + Best(I + 1, J + 1);
  };
  for (size_t I = Old.size(); I-- != 0;)
    for (size_t J = New.size(); J-- != 0;)
      Best(I, J) = std::max({IfPaired(I, J), Best(I + 1, J), Best(I, J + 1)});
  for (size_t I = 0, J = 0; I != Old.size() && J != New.size();) {
    if (Best(I, J) == IfPaired(I, J))
      cancel(*Old[I++].Work, *New[J++].Work);
    else if (Best(I, J) == Best(I + 1, J))
      ++I;
    else
      ++J;
  }
}

/// What one line lost and another gained may have moved, as when a function is
/// renamed or extracted. Each loss, the largest first, cancels the gain that is
/// most like it, unless they differ by more than half.
void cancelMoves(std::vector<double> Losses, std::vector<double> &Gains) {
  constexpr double LeastLikeness = 0.5;
  std::multimap<double, double *> Open;
  for (double &Each : Gains)
    if (Each != 0)
      Open.emplace(Each, &Each);
  sort(Losses, std::greater<>());
  for (double &Loss : Losses) {
    if (Open.empty())
      return;
    auto Nearest = Open.lower_bound(Loss);
    if (Nearest == Open.end() ||
        (Nearest != Open.begin() && likeness(std::prev(Nearest)->first, Loss) >
                                        likeness(Nearest->first, Loss)))
      --Nearest;
    if (likeness(Nearest->first, Loss) >= LeastLikeness) {
      cancel(Loss, *Nearest->second);
      Open.erase(Nearest);
    }
  }
}

} // namespace

std::vector<double> gainsOfLines(ArrayRef<LineAmount> Old,
                                 ArrayRef<LineAmount> New) {
  std::map<std::pair<StringRef, StringRef>,
           std::array<std::vector<OpenLine>, 2>>
      ByFunction;
  const auto Open = [&](ArrayRef<LineAmount> Lines, std::vector<double> &Work,
                        size_t Side) {
    Work.reserve(Lines.size());
    for (const auto &[At, Amount] : Lines)
      ByFunction[{At->Symbol, sys::path::filename(At->File)}][Side].push_back(
          {At->Line, &Work.emplace_back(Amount)});
  };
  std::vector<double> Losses, Gains;
  Open(Old, Losses, 0);
  Open(New, Gains, 1);
  for (auto &[Before, After] : make_second_range(ByFunction))
    cancelInOrder(Before, After);
  cancelMoves(std::move(Losses), Gains);
  return Gains;
}

} // namespace dwell
