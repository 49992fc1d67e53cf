#include "cli/analysis/Growth.h"

#include "cli/analysis/SystemHeaders.h"
#include "cli/support/Progress.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>
#include <map>

using namespace llvm;

namespace dwell {
namespace {

using Piece = SizedRuns::Piece;
using PieceList = std::vector<const Piece *>;

void addTo(AmountsBySize &Sum, const AmountsBySize &More, double Sign = 1) {
  Sum.resize(More.size());
  for (size_t I = 0; I != More.size(); ++I)
    Sum[I] += Sign * More[I];
}

AmountsBySize sumOf(const PieceList &Pieces) {
  AmountsBySize Sum;
  for (const Piece *Each : Pieces)
    addTo(Sum, Each->Values);
  return Sum;
}

template <typename KeyGetter>
auto groupsOf(const PieceList &Pieces, KeyGetter KeyOf) {
  std::map<decltype(KeyOf(*Pieces.front())), PieceList> Groups;
  for (const Piece *Each : Pieces)
    Groups[KeyOf(*Each)].push_back(Each);
  return Groups;
}

class FunctionJudge {
public:
  FunctionJudge(const SizedRuns &Runs, const GrowthModel &Model,
                std::optional<double> Limit)
      : Runs(Runs), Model(Model), Limit(Limit) {}

  FunctionGrowth judge(uint32_t Index) const {
    PieceList Pieces;
    append_range(Pieces, make_pointer_range(Runs.Pieces[Index]));
    const AmountsBySize Values = sumOf(Pieces);
    FunctionGrowth Found{Index, Values, Values, Model.curveOf(Values)};
    narrowToSteeperPart(Found, Pieces);
    Found.HasFailed =
        Limit && Found.Curve && Found.Curve->Exponent > *Limit &&
        Model.outgrows(Found.Judged, std::min(*Limit, SuspectExponent));
    Found.File = Runs.Functions[Index]->File;
    Found.Line = Runs.Functions[Index]->Line;
    if (isSuspect(Found.Curve))
      locate(Found, Pieces);
    return Found;
  }

private:
  std::optional<AmountsBySize> steepPartOf(const AmountsBySize &Values) const {
    // The first test only saves time.
    if (Model.outgrows(Values, SuspectExponent) &&
        isSuspect(Model.curveOf(Values, Scrutiny::Strict)))
      return Values;
    return Model.squareTermOf(Values);
  }

  /// Larger linear amounts on other lines, or for other callers, would hide a
  /// quadratic in the function's sum. Whole paths are not told apart, because
  /// under recursion a larger input moves amounts to deeper ones.
  void narrowToSteeperPart(FunctionGrowth &Found, PieceList &Pieces) const {
    constexpr double NotablySteeper = 0.05;
    // The line that called a function of a system header is inferred, and the
    // inference may differ between runs.
    const bool HasOwnLines =
        !isSystemHeader(Runs.Functions[Found.Function]->File);
    const auto Groups = groupsOf(Pieces, [&](const Piece &P) {
      return std::tuple(HasOwnLines ? P.File : "", HasOwnLines ? P.Line : 0,
                        Runs.callerOf(P.Path));
    });
    PieceList Steep;
    AmountsBySize Part;
    for (const PieceList &Group : make_second_range(Groups))
      if (const std::optional<AmountsBySize> Own = steepPartOf(sumOf(Group))) {
        append_range(Steep, Group);
        addTo(Part, *Own);
      }
    if (Steep.empty())
      return;
    const std::optional<PowerLaw> Curve = Model.curveOf(Part);
    if (!Curve || !isSuspect(Curve) ||
        (Found.Curve && isSuspect(Found.Curve) &&
         Curve->Exponent < Found.Curve->Exponent + NotablySteeper))
      return;
    Found.Judged = std::move(Part);
    Found.Curve = Curve;
    Pieces = std::move(Steep);
  }

  /// By how much the last amount exceeds the straight line through the first
  /// and the one before the last. Fixed and linear amounts have no excess.
  double excessOf(const AmountsBySize &Values) const {
    const ArrayRef<double> Ratios = Model.ratios();
    const size_t Before = Values.size() - 2;
    const double Slope =
        (Values[Before] - Values[0]) / (Ratios[Before] - Ratios[0]);
    return Values.back() - Values[0] - Slope * (1 - Ratios[0]);
  }

  template <typename KeyGetter>
  PieceList groupWithMostExcess(const PieceList &Pieces,
                                KeyGetter KeyOf) const {
    PieceList Best;
    double Most = 0;
    for (auto &Group : groupsOf(Pieces, KeyOf))
      if (const double Excess = excessOf(sumOf(Group.second));
          Best.empty() || Excess > Most) {
        Best = std::move(Group.second);
        Most = Excess;
      }
    return Best;
  }

  void locate(FunctionGrowth &Found, const PieceList &Pieces) const {
    const PieceList OnLine = groupWithMostExcess(
        Pieces, [](const Piece &P) { return std::pair(P.File, P.Line); });
    const Piece &Worst =
        *groupWithMostExcess(OnLine, [](const Piece &P) { return P.Path; })[0];
    Found.File = Worst.File.str();
    Found.Line = Worst.Line;
    for (uint32_t I = Worst.Path; I != NoIndex; I = Runs.Paths[I].Parent)
      Found.Path.push_back(Runs.Paths[I].Function);
    std::reverse(Found.Path.begin(), Found.Path.end());
  }

  const SizedRuns &Runs;
  const GrowthModel &Model;
  std::optional<double> Limit;
};

/// Suspects rank by their amounts at a far larger size. So a higher power goes
/// first, and among about equal powers the larger amount does.
void rank(std::vector<FunctionGrowth> &Functions) {
  constexpr double FarLarger = 1000;
  const auto RankOf = [&](const FunctionGrowth &F) {
    const bool IsSuspect = isSuspect(F.Curve);
    const PowerLaw Curve = F.Curve.value_or(PowerLaw{0, 0, -1});
    return std::tuple(IsSuspect, F.HasFailed,
                      IsSuspect ? Curve.at(FarLarger) : Curve.Exponent,
                      F.Values.back());
  };
  stable_sort(Functions, [&](const FunctionGrowth &A, const FunctionGrowth &B) {
    return RankOf(A) > RankOf(B);
  });
}

PowerLaw curveOfRest(const Growth &G, const GrowthModel &Model) {
  AmountsBySize Rest = G.Total;
  for (const FunctionGrowth &Each : G.suspects())
    addTo(Rest, Each.Judged, -1);
  return Model.curveOf(Rest).value_or(PowerLaw{0, Rest.back(), 1});
}

/// The run at sizes that rise in small steps, from the smallest that was
/// measured to a million times the largest.
class Forecast {
public:
  struct Point {
    double Ratio, Total;
  };

  explicit Forecast(const Growth &G) : Largest(G.Sizes.back()) {
    constexpr double Step = 1.005, Horizon = 1e6;
    const auto StepsTo = [&](double Ratio) {
      return std::lround(std::log(Ratio) / std::log(Step));
    };
    const long First = StepsTo(G.Sizes.front() / Largest);
    Now = -First;
    for (long I = First; I <= StepsTo(Horizon); ++I) {
      const double Ratio = std::pow(Step, I);
      Points.push_back({Ratio, G.totalAt(Ratio)});
    }
  }

  /// Returns the size from which \p AmountAt is half of the total, with three
  /// significant digits.
  std::optional<double> halfSize(function_ref<double(Point)> AmountAt) const {
    const auto IsHalf = [&](size_t I) {
      return 2 * AmountAt(Points[I]) >= Points[I].Total;
    };
    size_t I = Now;
    while (I != Points.size() && !IsHalf(I))
      ++I;
    if (I == Points.size())
      return std::nullopt;
    while (I != 0 && IsHalf(I - 1))
      --I;
    const double Size = Largest * Points[I].Ratio;
    const double Unit = std::pow(10, std::floor(std::log10(Size)) - 2);
    return std::round(Size / Unit) * Unit;
  }

private:
  double Largest;
  std::vector<Point> Points;
  /// The point of the largest size that was measured.
  size_t Now;
};

} // namespace

Growth::Growth(ArrayRef<SizedProfile> Profiles, Metric M,
               std::optional<double> Limit)
    : Profiles(Profiles), Counted(M), Limit(Limit), Total(Profiles.size()) {
  for (const SizedProfile &Each : Profiles)
    Sizes.push_back(Each.Size);
  const SizedRuns Runs(Profiles, M);
  const GrowthModel Model(Sizes, M);
  const FunctionJudge Judge(Runs, Model, Limit);
  Functions = Runs.Functions;
  const Progress Step("Fitting curves", Functions.size());
  for (uint32_t I = 0; I != Functions.size(); ++I) {
    Progress::advanceAt(I);
    if (Runs.Pieces[I].empty())
      continue;
    Ranked.push_back(Judge.judge(I));
    addTo(Total, Ranked.back().Values);
    NumSuspects += isSuspect(Ranked.back().Curve);
  }
  rank(Ranked);

  Rest = curveOfRest(*this, Model);
  const Forecast Ahead(*this);
  for (FunctionGrowth &Each : Ranked)
    if (Each.Curve && isSuspect(Each.Curve))
      Each.HalfSize = Ahead.halfSize([Curve = *Each.Curve](Forecast::Point At) {
        return Curve.at(At.Ratio);
      });
  if (NumSuspects != 0)
    HalfSize = Ahead.halfSize(
        [&](Forecast::Point At) { return At.Total - Rest.at(At.Ratio); });
}

double Growth::totalAt(double Ratio) const {
  double Sum = Rest.at(Ratio);
  for (const FunctionGrowth &Each : suspects())
    Sum += Each.Curve ? Each.Curve->at(Ratio) : 0;
  return Sum;
}

size_t Growth::numFailed() const {
  return count_if(Ranked, [](const FunctionGrowth &F) { return F.HasFailed; });
}

} // namespace dwell
