// These tests play the compiled probes' part by hand.

#include "rt/tree/WindowTable.h"

#include <map>
#include <random>

#include "test/rt/Fixtures.h"

namespace dwell {
namespace {

struct Windows : testing::Test {
  CallTree Tree = {};
  WindowTable Table = {};
  Window *Root = Table.entryOf(Tree.root());
  uint64_t Misses = 0;

  Window *call(Window *&Caller, Site &Callee) {
    if (Window *Known = Caller->follow(Callee.SlotOffset.load(), 1))
      return Known;
    ++Misses;
    const Step Taken = Table.descendSlow(Tree, *Caller, Callee, 1);
    Caller = Taken.Caller;
    return Taken.Callee;
  }

  static std::vector<Site *> sites(int Count) {
    std::vector<Site *> Made(Count);
    for (int I = 0; I < Count; ++I)
      Made[I] = &site("slot" + std::to_string(I));
    return Made;
  }
};

TEST_F(Windows, ARareCallTakesNoSlot) {
  const Row *Rare = call(Root, site("rare"))->Context.load();
  EXPECT_EQ(Rare->Slots.load(), nullptr);
  EXPECT_EQ(Rare->counts()[Calls], 1U);
}

TEST_F(Windows, FrequentCallsStopMissingHoweverTheyAreShaped) {
  const std::vector<Site *> Many = sites(300);
  auto Round = [&] {
    for (Site *Outer : Many) {
      Window *Inside = call(Root, *Outer);
      for (int I = 0; I < 5; ++I)
        call(Inside, *Many[(Outer->Number * 31 + I * 57) % Many.size()]);
    }
    Window *Deep = Root;
    for (Site *Next : Many)
      Deep = call(Deep, *Next);
  };
  for (int I = 0; I < 400; ++I)
    Round();
  Misses = 0;
  Round();
  EXPECT_EQ(Misses, 0U);
}

TEST_F(Windows, CountsMatchAModelWhileWindowsMoveUnderOpenFrames) {
  const std::vector<Site *> Some = sites(60);
  std::mt19937 Random(11);
  std::map<const Row *, uint64_t> Model;
  std::vector<std::pair<Window *, Row *>> Stack = {{Root, &Tree.root()}};
  for (int I = 0; I < 400'000; ++I) {
    if (Stack.size() > 1 && (Stack.size() > 3 || Random() % 4 == 0)) {
      Stack.pop_back();
      continue;
    }
    Site &Callee = *Some[Random() % (1 + Random() % Some.size())];
    Window *Entered = call(Stack.back().first, Callee);
    Row *Expected = CallTree::findChild(*Stack.back().second, Callee)->Context;
    ASSERT_EQ(Entered->Context.load(), Expected);
    ++Model[Expected];
    Stack.emplace_back(Entered, Expected);
  }
  for (const auto &[Context, Count] : Model)
    ASSERT_EQ(Context->counts()[Calls], Count);
}

TEST_F(Windows, SeventyThousandHotFunctionsAllGetSlots) {
  const std::vector<Site *> Many = sites(70'000);
  for (int Round = 0; Round < 100; ++Round) {
    Misses = 0;
    for (Site *Each : Many)
      call(Root, *Each);
  }
  EXPECT_EQ(Misses, 0U);
  EXPECT_EQ(CallTree::findChild(Tree.root(), *Many.back())->counts()[Calls],
            100U);
}

TEST_F(Windows, PastTheLimitPairsStayExactAndStopMissing) {
  CallTree::setLimit(200);
  const std::vector<Site *> Some = sites(20);
  std::mt19937 Random(5);
  std::map<std::pair<const Site *, const Site *>, uint64_t> Model, Counted;
  for (int Walk = 0; Walk < 40'000; ++Walk) {
    if (Walk == 39'000)
      Misses = 0;
    const Site *Caller = Some[0];
    Window *At = call(Root, *Some[0]);
    for (int Depth = 0; Depth < 10; ++Depth) {
      Site &Callee = *Some[Random() % Some.size()];
      At = call(At, Callee);
      ++Model[{std::exchange(Caller, &Callee), &Callee}];
    }
  }
  CallTree::setLimit(DefaultMaxContexts);
  abandon(TheWarnings);
  for (uint32_t I = 0; I < Tree.rows().size(); ++I)
    if (const Row &Each = *Tree.rows().at(I);
        Each.Parent->Parent && Each.counts()[Calls])
      Counted[{Each.Parent->Callee.load(), Each.Callee.load()}] +=
          Each.counts()[Calls];
  EXPECT_EQ(Counted, Model);
  EXPECT_LE(Tree.rows().size(), 200U + 1 + 20 + 20 * 20);
  EXPECT_EQ(Misses, 0U);
}

TEST_F(Windows, AnExternalCallMissesOnlyWhileItIsTimed) {
  Site &Lock = *asExternal(site("lock"));
  Row &Context = *call(Root, Lock)->Context.load();
  auto MissesInAThousand = [&] {
    Misses = 0;
    for (int I = 0; I < 1000; ++I)
      if (call(Root, Lock); Context.isClockedCall())
        Context.Budget.spend(ClockingBudget::TickingCostNs);
    return Misses;
  };
  EXPECT_LT(MissesInAThousand(), 20U);
  EXPECT_EQ(MissesInAThousand(), 0U);
  // This wait pays for 100 calls.
  Context.Budget.earn(100 * ClockingBudget::WaitPerCost *
                      ClockingBudget::TickingCostNs);
  WindowTable::closeSlots(Context);
  EXPECT_EQ(MissesInAThousand(), 101U);
  EXPECT_EQ(MissesInAThousand(), 0U);
  EXPECT_EQ(Context.counts()[Calls], 4001U);
}

TEST_F(Windows, AreKnownByTheirOwnerUntilItIsCleared) {
  WindowTable Other = {};
  EXPECT_TRUE(Table.owns(*Root));
  EXPECT_FALSE(Other.owns(*Root));
  Table.clear();
  EXPECT_FALSE(Table.owns(*Root));
  EXPECT_EQ(WindowTable::contextOf(*Root), nullptr);
}

} // namespace
} // namespace dwell
