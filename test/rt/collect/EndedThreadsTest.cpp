#include "rt/collect/EndedThreads.h"

#include <map>

#include "test/rt/Fixtures.h"

namespace dwell {
namespace {

struct Ended : testing::Test {
  EndedThreads Sums = {};

  void TearDown() override { abandon(TheWarnings); }

  /// Adds a thread that called one function \p Times times.
  void add(const std::string &Label, uint64_t Times) {
    Thread Gone = {};
    Gone.Life.Stage.store(Lifetime::Ending);
    Gone.Life.NameAtEnd << Label.c_str();
    CallTree &Tree = Gone.Measured.Tree;
    Gone.Place.Parked.store(Gone.Windows.entryOf(Tree.root()));
    Tree.child(Tree.root(), site("work"))->Columns[Calls].add(Times);
    Sums.absorb(Gone);
  }

  /// The number of threads and of their calls, by name.
  std::map<std::string, std::pair<uint64_t, uint64_t>> totals() {
    std::map<std::string, std::pair<uint64_t, uint64_t>> All;
    Sums.forEach([&](EndedThreads::Sum &Each) {
      All[Each.Facts.Label.chars()] = {Each.Facts.Count,
                                       Each.Tree.rows().at(0)->counts()[Calls]};
    });
    return All;
  }
};

TEST_F(Ended, ThreadsOfOneNameAddUp) {
  add("worker", 3);
  add("reader", 10);
  add("worker", 4);
  EXPECT_EQ(totals(),
            (decltype(totals()){{"reader", {1, 10}}, {"worker", {2, 7}}}));
}

TEST_F(Ended, NamesPastTheLimitShareOneSumAndLoseNoCalls) {
  for (unsigned I = 0; I < EndedThreads::MaxNames + 3; ++I)
    add(std::to_string(I), 2);
  EXPECT_EQ(totals().size(), EndedThreads::MaxNames + 1);
  EXPECT_EQ(totals()["(other threads)"].second, 6U);
  EXPECT_NE(warnings().find("(other threads) (3 times)"), std::string::npos);
}

} // namespace
} // namespace dwell
