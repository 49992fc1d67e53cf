#include "rt/tree/StackTable.h"

#include <random>
#include <set>

#include "test/rt/Fixtures.h"

namespace dwell {
namespace {

struct Stacks : testing::Test {
  StackTable Table = {};
  Module Library = {};

  void TearDown() override { abandon(TheWarnings); }

  /// Each letter is the address of a call.
  StackLink *add(const std::string &Calls) {
    StackLink *End = nullptr;
    for (const char Letter : Calls)
      End = Table.add(End, {&Library, static_cast<uint64_t>(Letter)});
    return End;
  }

  static std::string callsOf(const StackLink *End) {
    return End ? callsOf(End->Caller) + static_cast<char>(End->Call.Address)
               : "";
  }
};

TEST_F(Stacks, EqualCallsShareTheirLinks) {
  EXPECT_EQ(add("abc"), add("abc"));
  EXPECT_EQ(add("abc")->Caller, add("abd")->Caller);
  EXPECT_NE(add("abc"), add("ac"));
}

TEST_F(Stacks, RecursionOfAnyDepthIsOneStack) {
  EXPECT_EQ(callsOf(add("m" + std::string(500, 'a') + "z")), "maz");
  EXPECT_EQ(add("mababab"), add("mab"));
}

TEST_F(Stacks, FoldingLosesNoCallAndInventsNone) {
  std::mt19937 Random(11);
  for (int Trial = 0; Trial < 2000; ++Trial) {
    std::string Calls;
    for (unsigned Length = 1 + Random() % 30; Length; --Length)
      Calls += "abcd"[Random() % 4];
    const std::string Folded = callsOf(add(Calls));
    ASSERT_EQ(Folded.back(), Calls.back());
    ASSERT_EQ(std::set<char>(Folded.begin(), Folded.end()),
              std::set<char>(Calls.begin(), Calls.end()));
    for (size_t I = 0; I + 1 < Folded.size(); ++I)
      ASSERT_NE(Calls.find(Folded.substr(I, 2)), std::string::npos) << Calls;
  }
}

TEST_F(Stacks, AFullTableKeepsWhatItHasAndSaysSo) {
  for (uint64_t I = 0; I < StackTable::MaxLinks / 2; ++I)
    ASSERT_TRUE(Table.add(nullptr, {&GeneratedCode, I}));
  EXPECT_FALSE(Table.add(nullptr, {&GeneratedCode, UINT32_MAX}));
  EXPECT_NE(warnings().find("524,288 paths"), std::string::npos);
  for (uint64_t I = 0; I < StackTable::MaxLinks / 2; ++I)
    ASSERT_TRUE(Table.add(nullptr, {&Library, I}));
  EXPECT_FALSE(Table.add(nullptr, {&Library, UINT32_MAX}));
  EXPECT_TRUE(Table.add(nullptr, {&Library, 5}));
}

} // namespace
} // namespace dwell
