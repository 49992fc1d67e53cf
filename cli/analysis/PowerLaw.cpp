#include "cli/analysis/PowerLaw.h"

#include "cli/analysis/HarmlessShapes.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

using namespace llvm;

namespace dwell {
namespace {

/// Other data of the same size changes a count by about this share. The
/// comparisons of a quicksort vary that much.
constexpr double DataNoise = 0.03;
/// A difference of this many standard deviations is no chance.
constexpr double Deviations = 3;
/// Evidence takes a rise by this many events in all, and by this many before
/// the largest size.
constexpr double LeastEvents = 500, LeastEarlierEvents = 20;
/// The fit looks no further. Exponential growth may reach it.
constexpr double MostExponent = 16;

double eventOf(Metric M) {
  constexpr double LoopTrip = 20, SmallBlock = 64, SampleNs = 4e6;
  if (M == metric::Work)
    return LoopTrip;
  if (isTime(M))
    return SampleNs;
  return definitionOf(M).Measure == metric::Unit::Bytes ? SmallBlock : 1;
}

/// The sizes, as ratios to the largest, and their amounts.
struct Points {
  ArrayRef<double> Ratios, Values;
};

/// Leaves out the sizes at which a rise may not have begun: up to the last
/// amount of 0, and a level run at the start.
Points risingPartOf(Points All) {
  const ArrayRef<double> Values = All.Values;
  size_t First = 0;
  for (size_t I = 0, Level = 0; I != Values.size(); ++I) {
    Level += Level == I && Values[I] == Values[0];
    if (Values[I] == 0 || (I != 0 && Level > I))
      First = I + 1;
  }
  return {All.Ratios.drop_front(First), Values.drop_front(First)};
}

struct Fit {
  PowerLaw Curve;
  double Misfit = 0;
};

/// Least squares for a given exponent. The weights are those of Poisson counts,
/// under which the largest sizes matter most.
Fit fitWith(Points P, double Exponent, bool HasFixedPart) {
  SmallVector<double, 8> Powers;
  double Weights = 0, MeanPower = 0, MeanValue = 0;
  for (const auto [Ratio, Value] : zip(P.Ratios, P.Values)) {
    Powers.push_back(std::pow(Ratio, Exponent));
    Weights += 1 / Value;
    MeanPower += Powers.back() / Value;
  }
  MeanPower = HasFixedPart ? MeanPower / Weights : 0;
  if (HasFixedPart)
    MeanValue = static_cast<double>(Powers.size()) / Weights;
  double Covariance = 0, Variance = 0;
  for (const auto [Power, Value] : zip(Powers, P.Values)) {
    Covariance += (Power - MeanPower) * (Value - MeanValue) / Value;
    Variance += (Power - MeanPower) * (Power - MeanPower) / Value;
  }
  const double Scale = Variance > 0 ? Covariance / Variance : 0;
  Fit Result{{MeanValue - Scale * MeanPower, Scale, Exponent}};
  for (const auto [Power, Value] : zip(Powers, P.Values)) {
    const double Residual = Value - Result.Curve.Fixed - Scale * Power;
    Result.Misfit += Residual * Residual / Value;
  }
  return Result;
}

/// Searches the exponents in steps of a half, and then twice more finely around
/// the best.
PowerLaw fit(Points P, bool HasFixedPart) {
  constexpr double Least = 0.01;
  Fit Best = fitWith(P, Least, HasFixedPart);
  double Reach = MostExponent;
  for (const double Step : {0.5, 0.1, Least}) {
    const double Middle = Best.Curve.Exponent;
    for (long Steps = std::lround(Reach / Step), I = -Steps; I <= Steps; ++I) {
      const double Exponent =
          std::round(100 * (Middle + static_cast<double>(I) * Step)) / 100;
      if (Exponent < Least || Exponent > MostExponent)
        continue;
      if (const Fit Next = fitWith(P, Exponent, HasFixedPart);
          Next.Misfit < Best.Misfit)
        Best = Next;
    }
    Reach = Step;
  }
  Best.Curve.Fixed = P.Values.back() - Best.Curve.Scale;
  return Best.Curve;
}

/// A curve with three parameters passes through any three points, so one jump
/// can pose as a fixed cost and a high power. This asks for a second sign that
/// \p Curve is real. \p Plain is the best curve without a fixed part.
bool isCredible(Points P, const PowerLaw &Curve, const PowerLaw &Plain,
                Scrutiny Level) {
  constexpr double Whole = 0.035, NearlyWhole = 0.1, LeastStrictExponent = 1.75;
  bool IsExact = true;
  for (const auto [Ratio, Value] : zip(P.Ratios, P.Values)) {
    if (std::abs(Curve.at(Ratio) - Value) > 2 * DataNoise * Curve.Scale)
      return false;
    const double Rise = Curve.at(Ratio) - Curve.at(P.Ratios[0]);
    IsExact &= std::abs(Value - P.Values[0] - Rise) <= DataNoise * Rise;
  }
  // Nested loops give a whole exponent, and chance seldom does.
  const double OffWhole =
      std::min(std::abs(Curve.Exponent - 2), std::abs(Curve.Exponent - 3));
  if (IsExact && OffWhole < Whole)
    return true;
  if (hasHarmlessShape(P.Ratios, P.Values))
    return false;
  const bool NeedsNoFixedPart =
      Plain.Exponent > std::max(SuspectExponent, 0.9 * Curve.Exponent);
  if (Level == Scrutiny::Strict)
    return NeedsNoFixedPart && Curve.Exponent > LeastStrictExponent;
  return NeedsNoFixedPart || Curve.Fixed > Curve.Scale ||
         OffWhole <= NearlyWhole || (IsExact && P.Values.size() > 3);
}

} // namespace

double PowerLaw::at(double Ratio) const {
  return std::max(0.0, Fixed + Scale * std::pow(Ratio, Exponent));
}

GrowthModel::GrowthModel(ArrayRef<double> Sizes, Metric M) : Event(eventOf(M)) {
  for (const double Size : Sizes)
    Ratios.push_back(Size / Sizes.back());
}

double GrowthModel::varianceOf(double Growing) const {
  return Event * Growing + DataNoise * DataNoise * Growing * Growing;
}

/// Against size^Exponent, a curve of that exponent is a straight line, and
/// faster growth sags below the chord to its last point. The chord starts at
/// the first point, which allows any fixed part, or at the origin, since no
/// fixed part is negative.
bool GrowthModel::outgrows(ArrayRef<double> Values, double Exponent) const {
  const Points P = risingPartOf({Ratios, Values});
  const size_t Count = P.Values.size();
  if (Count < 3)
    return false;
  const double First = P.Values.front(), Last = P.Values.back();
  const double Chance = Deviations * std::sqrt(Event * (First + Last));
  if (Last - First < std::max(LeastEvents * Event, Chance) ||
      P.Values[Count - 2] - First < LeastEarlierEvents * Event)
    return false;
  // Every power of 0 is 1, and such a rise is more than a constant allows.
  if (Exponent == 0)
    return true;

  const auto Sags = [&](double StartPower, double Start, size_t From) {
    const double Slope = (Last - Start) / (1 - StartPower);
    const double Fixed = std::max(0.0, Last - Slope);
    for (size_t I = From; I != Count - 1; ++I) {
      const double Along =
          (std::pow(P.Ratios[I], Exponent) - StartPower) / (1 - StartPower);
      const double Chord = Start + Along * (Last - Start);
      const double Variance =
          varianceOf(std::max(0.0, P.Values[I] - Fixed)) +
          Along * Along * varianceOf(Last - Fixed) +
          (1 - Along) * (1 - Along) * varianceOf(Start - Fixed);
      if (Chord - P.Values[I] > Deviations * std::sqrt(Variance))
        return true;
    }
    return false;
  };
  return Sags(0, 0, 0) || Sags(std::pow(P.Ratios[0], Exponent), First, 1);
}

/// Every three points of a parabola have c as their second divided difference.
std::optional<AmountsBySize>
GrowthModel::squareTermOf(ArrayRef<double> Values) const {
  if (Values.size() < 4)
    return std::nullopt;
  const size_t Last = Values.size() - 1;
  const auto SlopeTo = [&](size_t I) {
    return (Values[I] - Values[0]) / (Ratios[I] - Ratios[0]);
  };
  const auto CurvatureAt = [&](size_t I) {
    return (SlopeTo(Last) - SlopeTo(I)) / (1 - Ratios[I]);
  };
  const double Term = CurvatureAt(Last - 1);
  if (Term < LeastEvents * Event)
    return std::nullopt;
  // Noise could more easily make a smaller term, so that must be more exact.
  const double Margin = 0.01 * Term * std::min(1.0, Term / Values.back());
  for (size_t I = 1; I != Last; ++I)
    if (std::abs(CurvatureAt(I) - Term) > Margin)
      return std::nullopt;
  AmountsBySize Amounts;
  for (const double Ratio : Ratios)
    Amounts.push_back(std::round(Term * Ratio * Ratio));
  return Amounts;
}

std::optional<PowerLaw> GrowthModel::curveOf(ArrayRef<double> Values,
                                             Scrutiny Level) const {
  const double Last = Values.back();
  if (Last <= Values.front())
    return PowerLaw{Last};
  const Points Rising = risingPartOf({Ratios, Values});
  if (Rising.Values.size() < 3)
    return std::nullopt;
  const PowerLaw Curve = fit(Rising, /*HasFixedPart=*/true);
  if (Curve.Exponent <= SuspectExponent)
    return Curve;
  const PowerLaw Plain = fit(Rising, /*HasFixedPart=*/false);
  if (outgrows(Values, SuspectExponent) &&
      isCredible(Rising, Curve, Plain, Level))
    return Curve;
  // A fixed part magnifies noise, so amounts that are about proportional to the
  // size do without one.
  if (std::abs(Plain.Exponent - 1) <= SuspectExponent - 1)
    return Plain;
  return std::nullopt;
}

} // namespace dwell
