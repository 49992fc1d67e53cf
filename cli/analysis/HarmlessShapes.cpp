#include "cli/analysis/HarmlessShapes.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

using namespace llvm;

namespace dwell {
namespace {

/// The steps of a hash table, which rounds its capacity up to a prime. Each
/// value equals the one before or is about a power of 2 times that, and they
/// never get a whole doubling ahead of the sizes.
bool doublesRoughly(ArrayRef<double> Sizes, ArrayRef<double> Values) {
  constexpr double Slack = 0.15;
  double Lead = 0;
  for (size_t I = 1; I != Values.size(); ++I) {
    const double Doublings = std::log2(Values[I] / Values[I - 1]);
    const double Whole = std::round(Doublings);
    Lead = std::max(Lead, 0.0) + Whole - std::log2(Sizes[I] / Sizes[I - 1]);
    if (std::abs(Doublings - Whole) > Slack * Whole || Lead > 0.99)
      return false;
  }
  return true;
}

/// Whether some mix of the size and \p Shape, with no negative part, is near
/// every value.
bool isMixOfLinearAnd(function_ref<double(double)> Shape,
                      ArrayRef<double> Sizes, ArrayRef<double> Values) {
  // A wider margin would hide more quadratics that have a fixed cost.
  constexpr double Margin = 0.03;
  // Least squares find the mix that comes nearest to 1, once both terms are
  // divided by the values.
  SmallVector<std::pair<double, double>, 8> Terms;
  double SumS = 0, SumL = 0, SumSS = 0, SumSL = 0, SumLL = 0;
  for (const auto [Size, Value] : zip(Sizes, Values)) {
    const auto [S, L] = Terms.emplace_back(Shape(Size) / Value, Size / Value);
    SumS += S;
    SumL += L;
    SumSS += S * S;
    SumSL += S * L;
    SumLL += L * L;
  }
  // At these sizes the shape is linear itself.
  const double Determinant = SumSS * SumLL - SumSL * SumSL;
  if (Determinant <= 1e-9 * SumSS * SumLL)
    return false;
  const double OfLinear =
      std::max(0.0, (SumL * SumSS - SumS * SumSL) / Determinant);
  const double OfShape = (SumS - OfLinear * SumSL) / SumSS;
  return OfShape > 0 && all_of(Terms, [&](std::pair<double, double> Term) {
           return std::abs(OfShape * Term.first + OfLinear * Term.second - 1) <=
                  Margin;
         });
}

} // namespace

bool hasHarmlessShape(ArrayRef<double> Sizes, ArrayRef<double> Values) {
  const auto Fits = [&](function_ref<double(double)> Shape) {
    return isMixOfLinearAnd(Shape, Sizes, Values);
  };
  // A sort that leaves short ranges to another method may have as few as two
  // levels at the first size.
  if (doublesRoughly(Sizes, Values) ||
      Fits([&](double N) { return N * (2 + std::log2(N / Sizes.front())); }))
    return true;
  // Where the steps lie is unknown. But they can be moved until one follows
  // directly on one of the sizes, and no size then changes its step.
  return any_of(Sizes, [&](double Edge) {
    const auto StepOf = [&](double N, double Factor) {
      return std::ceil(std::log2(N / Edge) / std::log2(Factor));
    };
    const auto FitsPasses = [&](double Factor, double AtFirst) {
      const double First = StepOf(Sizes.front(), Factor);
      return Fits(
          [&](double N) { return N * (AtFirst + StepOf(N, Factor) - First); });
    };
    // Merges that go back and forth between two buffers give each function a
    // further pass when the size has grown fourfold.
    return Fits([&](double N) { return std::exp2(StepOf(N, 2)); }) ||
           FitsPasses(2, 2) || FitsPasses(4, 1);
  });
}

} // namespace dwell
