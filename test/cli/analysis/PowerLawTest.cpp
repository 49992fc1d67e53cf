// The model of `dwell growth`, on exact curves and on counts from real
// algorithms. The generators' seeds are fixed.

#include "cli/analysis/PowerLaw.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <random>
#include <set>

namespace dwell {
namespace {

using Sizes = std::vector<double>;
using Counter = std::function<double(double)>;

const Sizes Spacings[] = {{500, 1000, 2000},
                          {1000, 2000, 3000},
                          {100, 300, 1000},
                          {200, 1500, 2000, 9000},
                          {100, 1000, 10000, 100000},
                          {1000, 2000, 3000, 4000, 5000, 6000, 7000, 8000}};

AmountsBySize countsAt(const Sizes &At, const Counter &Count) {
  AmountsBySize Values;
  for (const double Size : At)
    Values.push_back(std::round(Count(Size)));
  return Values;
}

/// Returns -1 if there is no curve.
double exponentOf(const Sizes &At, const AmountsBySize &Values,
                  Metric M = metric::Calls) {
  const std::optional<PowerLaw> Curve = GrowthModel(At, M).curveOf(Values);
  return Curve ? Curve->Exponent : -1;
}

/// The standard's distributions differ between libraries, and its engines do
/// not.
double between(std::mt19937 &Random, double Low, double High) {
  return Low + (High - Low) * static_cast<double>(Random()) / 4294967296.0;
}

/// Sizes that double must raise no alarm. Others may by chance put the steps of
/// \p Count exactly on a parabola, which fewer than 1 in 100 may do.
void expectFewAlarms(const Counter &Count) {
  std::mt19937 Random(2);
  for (const bool Doubles : {true, false}) {
    int Alarms = 0;
    for (int Trial = 0; Trial != 600; ++Trial) {
      Sizes At{std::round(between(Random, 50, 5000))};
      for (int Left = 2 + Trial % 3; Left != 0; --Left)
        At.push_back(
            std::round(At.back() * (Doubles ? 2 : between(Random, 1.1, 3))));
      Alarms +=
          exponentOf(At, countsAt(At, Count), metric::Work) > SuspectExponent;
    }
    EXPECT_LE(Alarms, Doubles ? 0 : 5);
  }
}

TEST(PowerLaw, FindsTheExponentBesideAnyFixedCost) {
  for (const Sizes &At : Spacings)
    for (const double Exponent : {0.5, 1.0, 2.0, 3.0})
      for (const double TimesFixed : {0.0, 0.1, 1.0, 30.0, 1000.0}) {
        const double Fixed = TimesFixed * 100 * std::pow(At.back(), Exponent);
        const AmountsBySize Values = countsAt(
            At, [&](double N) { return Fixed + 100 * std::pow(N, Exponent); });
        EXPECT_NEAR(exponentOf(At, Values), Exponent, 0.011)
            << testing::PrintToString(Values);
      }
}

TEST(PowerLaw, DoesNotDependOnTheUnitOfSize) {
  const AmountsBySize Values{9e5 + 1e4, 9e5 + 4e4, 9e5 + 16e4};
  EXPECT_EQ(exponentOf({1, 2, 4}, Values), 2);
  EXPECT_EQ(exponentOf({0.25, 0.5, 1}, Values), 2);
  EXPECT_EQ(exponentOf({1e9, 2e9, 4e9}, Values), 2);
}

TEST(PowerLaw, SuspectsRootsAndExponentials) {
  const Sizes At{1000, 2000, 4000};
  EXPECT_EQ(
      exponentOf(At, countsAt(At, [](double N) { return N * std::sqrt(N); })),
      1.5);
  EXPECT_EQ(
      exponentOf({1, 4, 9, 16}, {3e4 + 1e3, 3e4 + 8e3, 3e4 + 27e3, 3e4 + 64e3}),
      1.5);
  EXPECT_GT(exponentOf({10, 20, 30}, {177, 21891, 2692537}), 10);
  EXPECT_EQ(exponentOf({10, 20, 40}, {45, 190, 780}), 2.02);
}

TEST(PowerLaw, FindsANoisyQuadratic) {
  std::mt19937 Random(1);
  for (int Trial = 0; Trial != 200; ++Trial) {
    Sizes At{between(Random, 200, 2000)};
    for (int Left = 2 + Trial % 3; Left != 0; --Left)
      At.push_back(At.back() * between(Random, 2, 4));
    const double Fixed =
        Trial % 2 * between(Random, 0, 50) * At.back() * At.back();
    const AmountsBySize Values = countsAt(At, [&](double N) {
      return Fixed + N * N * between(Random, 0.98, 1.02);
    });
    EXPECT_NEAR(exponentOf(At, Values), 2, 0.15)
        << testing::PrintToString(Values);
  }
}

/// These were counted in an insertion sort, and in a string that is copied for
/// each piece.
TEST(PowerLaw, FindsRoughQuadraticsAtEvenlySpacedSizes) {
  EXPECT_GT(exponentOf({1000, 2000, 3000}, {2554540, 9821390, 22212772},
                       metric::Work),
            1.8);
  EXPECT_GT(
      exponentOf({1000, 2000, 3000}, {700378, 2400878, 5101378}, metric::Work),
      1.8);
}

TEST(PowerLaw, ARiseThatBeginsLateIsLinear) {
  EXPECT_EQ(exponentOf({1000, 2000, 4000}, {100, 1100, 3100}), 1);
  EXPECT_EQ(
      exponentOf({500, 1000, 2000, 4000, 8000}, {7, 7, 5007, 25007, 65007}), 1);
  EXPECT_EQ(exponentOf({500, 1000, 2000, 4000}, {7, 7, 5007, 25007}), -1);
}

TEST(PowerLaw, GivesNoExponentForSmallCountsOrOneJump) {
  const AmountsBySize Cases[] = {{1, 3, 9},       {1, 4, 16},
                                 {5, 20, 80},     {1, 2, 5000},
                                 {0, 0, 1e6},     {0, 100, 1e6},
                                 {1e3, 1e3, 1e6}, {1e8, 1e8 + 900, 1e8 + 9000}};
  for (const AmountsBySize &Values : Cases) {
    EXPECT_EQ(exponentOf({1000, 2000, 4000}, Values), -1)
        << testing::PrintToString(Values);
    EXPECT_FALSE(
        GrowthModel({1000, 2000, 4000}, metric::Calls).outgrows(Values, 1))
        << testing::PrintToString(Values);
  }
}

/// These were counted in real programs.
TEST(PowerLaw, TakesNoLumpForAPower) {
  // Merges in std::stable_sort, and a quicksort with an unlucky pivot.
  EXPECT_LE(exponentOf({250, 500, 1000}, {10467, 20111, 55120}, metric::Work),
            SuspectExponent);
  EXPECT_LE(
      exponentOf({500, 1000, 2000}, {515167, 1073887, 2884295}, metric::Work),
      SuspectExponent);
  // A generator that refills its state after 624 numbers.
  EXPECT_LE(exponentOf({300, 400, 500, 600, 700},
                       {13211, 15011, 16811, 18611, 28222}, metric::Work),
            SuspectExponent);
}

TEST(PowerLaw, FindsAnExactSquareTermUnderALargerLinearOne) {
  const Sizes At{100, 300, 400, 1000};
  const GrowthModel Model(At, metric::Calls);
  EXPECT_EQ(Model.squareTermOf(countsAt(
                At, [](double N) { return 7e6 + 9e4 * N + N * (N - 1) / 2; })),
            AmountsBySize({5000, 45000, 80000, 500000}));
  EXPECT_FALSE(Model.squareTermOf(
      countsAt(At, [](double N) { return 1e3 * N * std::log2(N); })));
  std::mt19937 Random(5);
  for (int Trial = 0; Trial != 1000; ++Trial)
    EXPECT_FALSE(Model.squareTermOf(countsAt(
        At, [&](double N) { return N * between(Random, 980, 1020); })));
}

TEST(PowerLaw, WhatDoesNotRiseHasTheExponentZero) {
  EXPECT_EQ(exponentOf({1, 2, 4}, {5, 5, 5}), 0);
  EXPECT_EQ(exponentOf({1, 2, 4}, {900, 20, 0}), 0);
}

TEST(PowerLaw, PassesStorageThatDoubles) {
  const Counter Vector = [](double N) {
    return std::exp2(std::ceil(std::log2(N))) - 1;
  };
  // The buckets of libstdc++'s hash tables.
  const Counter Table = [](double N) {
    double Moved = 0;
    for (const double Buckets :
         {13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10273, 20753, 42043,
          85229, 172933, 351061, 712697})
      Moved += N > Buckets ? Buckets : 0;
    return Moved;
  };
  const Counter Append = [&](double N) { return N + Vector(N); };
  for (const Counter &Moved : {Vector, Table, Append})
    expectFewAlarms([&](double N) { return 12 * Moved(N); });
}

TEST(PowerLaw, PassesWholeNumbersOfPasses) {
  for (const double Factor : {2, 4})
    expectFewAlarms([&](double N) {
      return 3 * N + 9 * N * std::ceil(std::log(N / 16) / std::log(Factor));
    });
}

using Keys = std::vector<uint32_t>;
using Less = std::function<bool(uint32_t, uint32_t)>;

TEST(PowerLaw, PassesTheComparisonsOfSortsAndTrees) {
  const std::function<void(Keys &, const Less &)> Algorithms[] = {
      [](Keys &K, const Less &L) { std::sort(K.begin(), K.end(), L); },
      [](Keys &K, const Less &L) { std::stable_sort(K.begin(), K.end(), L); },
      [](Keys &K, const Less &L) {
        const std::set<uint32_t, Less> Tree(K.begin(), K.end(), L);
      }};
  const Sizes Small[] = {{10, 20, 40},    {25, 50, 100, 200},
                         {100, 200, 400}, {100, 200, 300},
                         {30, 300, 1000}, {500, 1000, 2000}};
  std::mt19937 Random(3);
  for (const auto &Algorithm : Algorithms)
    for (const Sizes &At : Small)
      for (int Trial = 0; Trial != 12; ++Trial) {
        const AmountsBySize Values = countsAt(At, [&](double N) {
          Keys Input(static_cast<size_t>(N));
          std::generate(Input.begin(), Input.end(), std::ref(Random));
          double Comparisons = 0;
          Algorithm(Input, [&](uint32_t A, uint32_t B) {
            ++Comparisons;
            return A < B;
          });
          return Comparisons;
        });
        EXPECT_LE(exponentOf(At, Values), SuspectExponent)
            << testing::PrintToString(Values);
      }
}

TEST(PowerLaw, GivesNLogNItsExponent) {
  for (const Sizes &At : Spacings)
    EXPECT_THAT(
        exponentOf(
            At, countsAt(At, [](double N) { return 1e6 + N * std::log2(N); })),
        testing::AllOf(testing::Gt(1.05), testing::Lt(1.2)));
}

} // namespace
} // namespace dwell
