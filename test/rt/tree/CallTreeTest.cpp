#include "rt/tree/CallTree.h"

#include <random>
#include <set>

#include "test/rt/Fixtures.h"

namespace dwell {
namespace {

struct Tree : testing::Test {
  CallTree Calls = {};

  void TearDown() override {
    CallTree::setLimit(DefaultMaxContexts);
    abandon(TheWarnings);
  }

  /// Each letter is a call; a capital is an external.
  Row &walk(const std::string &Path) {
    Row *At = &Calls.root();
    for (const char Letter : Path) {
      Site &Callee = site({Letter});
      At = Calls.child(*At, isupper(Letter) ? *asExternal(Callee) : Callee)
               ->Context;
    }
    return *At;
  }

  static std::string pathOf(const Row &End) {
    return End.Parent ? pathOf(*End.Parent) + End.Callee.load()->Symbol->chars()
                      : "";
  }
};

TEST_F(Tree, HasOneRowForEachPath) {
  EXPECT_EQ(&walk("abc"), &walk("abc"));
  EXPECT_NE(&walk("abc"), &walk("ac"));
  EXPECT_EQ(Calls.rows().size(), 4U);
}

TEST_F(Tree, FoldsRecursionOntoARowWithTheSameCaller) {
  EXPECT_EQ(pathOf(walk("aaaaaaaa")), "aa");
  EXPECT_EQ(pathOf(walk("mabababa")), "maba");
  EXPECT_EQ(pathOf(walk("mabababab")), "mab");
}

TEST_F(Tree, NeverFoldsAwayAFunctionOrAnExternalCall) {
  EXPECT_EQ(pathOf(walk("aabaa")), "aabaa");
  EXPECT_EQ(pathOf(walk("abXabaXab")), "abXabaXab");
}

TEST_F(Tree, FoldingKeepsTheCallerAndTheSetOfFunctions) {
  std::mt19937 Random(7);
  for (int Trial = 0; Trial < 2000; ++Trial) {
    std::string Path;
    for (unsigned Length = 2 + Random() % 30; Length; --Length)
      Path += "abcX"[Random() % 4];
    const std::string Folded = pathOf(walk(Path));
    ASSERT_EQ(Folded.substr(Folded.size() - 2), Path.substr(Path.size() - 2));
    ASSERT_EQ(std::set<char>(Folded.begin(), Folded.end()),
              std::set<char>(Path.begin(), Path.end()));
  }
}

TEST_F(Tree, RowsStayPutWhileItGrows) {
  Row &First = walk("a");
  First.Columns[SelfCycles].add(41);
  for (int I = 0; I < 5000; ++I)
    Calls.child(First, site("wide" + std::to_string(I)));
  EXPECT_EQ(&walk("a"), &First);
  EXPECT_EQ(First.counts()[SelfCycles], 41U);
  EXPECT_EQ(CallTree::findChild(First, site("wide4321"))->Index, 4322U);
}

TEST_F(Tree, PastTheLimitEachPairOfFunctionsHasOneRow) {
  CallTree::setLimit(3);
  walk("abc");
  EXPECT_EQ(warnings(), "");
  for (const std::string Path : {"acb", "abca", "abcab", "acacacb", "acc"})
    EXPECT_EQ(pathOf(walk(Path)),
              "(other paths)" + Path.substr(Path.size() - 2));
  EXPECT_EQ(pathOf(walk("abc")), "abc");
  EXPECT_EQ(pathOf(walk("acXb")), "(other paths)cXb");
  EXPECT_EQ(pathOf(walk("acXXXb")), "(other paths)Xb");
  EXPECT_NE(warnings().find("DWELL_MAX_CONTEXTS"), std::string::npos);
}

} // namespace
} // namespace dwell
