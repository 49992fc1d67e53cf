#include "test/cli/Fixture.h"

#include <set>

namespace dwell::test {
namespace {

TEST(Metrics, NamesAndFieldsAreDistinct) {
  std::set<std::string> Names;
  std::set<std::string> Fields;
  for (const metric::Definition &D : metric::Table) {
    EXPECT_TRUE(Names.insert(D.Name).second) << D.Name;
    for (const char *Field : {D.SelfField, D.InclusiveField, D.ExternalField})
      EXPECT_TRUE(!Field || Fields.insert(Field).second) << Field;
  }
  const std::set<std::string> Columns(std::begin(format::ColumnNames),
                                      std::end(format::ColumnNames));
  EXPECT_EQ(Columns.size(), size_t{format::NumRowColumns});
}

TEST(Metrics, AFormulaSubtractsAndLimitsWithoutGoingBelowZero) {
  ColumnValues Row;
  Row[format::SelfNs] = 100;
  Row[format::ProbeNs] = 30;
  Amounts Earlier;
  Earlier[metric::Calls] = 20;
  Earlier[metric::Wall] = 50;
  const auto AmountOf = [&](const metric::Formula &F, bool IsRaw = false) {
    return evaluate(F, Row, Earlier, IsRaw);
  };
  EXPECT_EQ(AmountOf({format::SelfNs, format::ProbeNs}), 70u);
  EXPECT_EQ(AmountOf({format::SelfNs, format::ProbeNs}, /*IsRaw=*/true), 100u);
  EXPECT_EQ(AmountOf({format::ProbeNs, format::SelfNs}), 0u);
  EXPECT_EQ(AmountOf({format::SelfNs, format::ProbeNs, metric::Wall}), 50u);
  EXPECT_EQ(AmountOf(metric::difference(metric::Wall, metric::Calls)), 30u);
  EXPECT_EQ(AmountOf(metric::difference(metric::Calls, metric::Wall)), 0u);
}

TEST(Metrics, AMetricNeedsEveryColumnOfItsFormula) {
  EXPECT_EQ(metricsIn(FixedColumns), (MetricList{metric::Calls, metric::Wall}));
  EXPECT_EQ(metricsIn(ColumnSet(FixedColumns).reset(format::ProbeNs)),
            MetricList{metric::Calls});
}

// The reader never finds a fixed column missing. Here one stands in for an
// optional column, so that the test does not depend on which of those exist.
TEST(Metrics, AColumnThatOnlySomeDumpsHaveIsAbsentWithAWarning) {
  const ColumnSet Fewer = ColumnSet(FixedColumns).reset(format::SelfNs);
  for (const bool FewerComesFirst : {false, true}) {
    Recording Sum;
    const ColumnSet First = FewerComesFirst ? Fewer : FixedColumns;
    const ColumnSet Second = FewerComesFirst ? FixedColumns : Fewer;
    Sum.addColumns(First, First);
    EXPECT_TRUE(Sum.Warnings.empty());
    Sum.addColumns(Second, Second);
    const Profile P = summarise(Sum, rankedBy(metric::Calls));
    EXPECT_EQ(P.Metrics, MetricList{metric::Calls});
    EXPECT_EQ(P.Warnings,
              Words{"only some of the dumps have the column self_ns, so it is "
                    "left out of their sum"});
  }
}

} // namespace
} // namespace dwell::test
