#include "pass/work/Flow.h"

#include <gtest/gtest.h>

#include <random>

namespace dwell::test {
namespace {

std::vector<int64_t> valuesOf(const FlowPlan &Plan,
                              const std::vector<int64_t> &Times) {
  std::vector<int64_t> Values;
  Values.reserve(Plan.Counters.size() + Plan.Sums.size());
  for (const unsigned Edge : Plan.Counters)
    Values.push_back(Times[Edge]);
  for (const auto &Terms : Plan.Sums) {
    int64_t Sum = 0;
    for (const auto &[Value, IsSubtracted] : Terms)
      Sum += IsSubtracted ? -Values.at(Value) : Values.at(Value);
    Values.push_back(Sum);
  }
  return Values;
}

TEST(Flow, TheCountersGiveEveryWantedEdgeOfRandomWalks) {
  for (uint32_t Seed = 0; Seed != 300; ++Seed) {
    std::mt19937 Random(Seed);
    const unsigned NumNodes = 2 + Random() % 12;
    Flow Graph;
    for (unsigned I = 1; I != NumNodes; ++I)
      Graph.addNode();
    std::map<std::pair<unsigned, unsigned>, unsigned> Edges;
    std::vector<int64_t> Times;
    std::vector<bool> IsWanted;
    for (unsigned From = Flow::Outside, Steps = 0;
         Steps < 40 || From != Flow::Outside; ++Steps) {
      const unsigned To = (From + Random() % 3) % NumNodes;
      const auto [Edge, IsNew] = Edges.try_emplace({From, To}, Times.size());
      if (IsNew) {
        Times.push_back(0);
        IsWanted.push_back(Random() % 2);
        Graph.addEdge(From, To, static_cast<double>(Random() % 5),
                      IsWanted.back());
      }
      ++Times[Edge->second];
      From = To;
    }
    Graph.merge(Random() % NumNodes, Random() % NumNodes);

    const FlowPlan Plan = Graph.plan();
    const std::vector<int64_t> Values = valuesOf(Plan, Times);
    for (unsigned Edge = 0; Edge != Times.size(); ++Edge)
      if (IsWanted[Edge]) {
        ASSERT_EQ(Values.at(Plan.ValueOf[Edge]), Times[Edge])
            << "seed " << Seed;
      }
  }
}

TEST(Flow, TheCheapestEdgesCountAndThoseThatNobodyNeedsDoNot) {
  Flow Graph;
  const unsigned Fork = Graph.addNode(), Join = Graph.addNode();
  const unsigned Entry = Graph.addEdge(Flow::Outside, Fork, 10, true);
  Graph.addEdge(Fork, Join, 9, true);
  const unsigned Rare = Graph.addEdge(Fork, Join, 1, true);
  Graph.addEdge(Join, Flow::Outside, 11, true);
  Graph.addEdge(Join, Join, 5, false);
  const FlowPlan Plan = Graph.plan();
  EXPECT_EQ(Plan.Counters.size(), 2U);
  EXPECT_EQ(Plan.Counters.at(Plan.ValueOf[Rare]), Rare);
  EXPECT_GE(Plan.ValueOf[Entry], Plan.Counters.size());
}

} // namespace
} // namespace dwell::test
