#include "rt/base/Warnings.h"

#include "test/rt/Fixtures.h"

namespace dwell {
namespace {

TEST(Warnings, EveryKindHasItsOwnWords) {
  std::string All;
  for (unsigned Kind = 0; Kind < unsigned(Warning::NumKinds); ++Kind) {
    WarningLog Log = {};
    Log.add(Warning(Kind));
    const std::string Line = warnings(Log);
    EXPECT_GT(Line.size(), 10U) << Kind;
    EXPECT_EQ(All.find(Line), std::string::npos) << Line;
    All += Line;
  }
}

TEST(Warnings, RepeatsAreCountedUnlessTheyAreOneFact) {
  WarningLog Log = {};
  for (int I = 0; I < 3; ++I)
    Log.add(Warning::NameCut);
  EXPECT_EQ(warnings(Log), "a name was cut to 4,096 bytes (3 times)\n");
  abandon(Log);
  for (int I = 0; I < 3; ++I)
    Log.addOnce(Warning::NameCut);
  EXPECT_EQ(warnings(Log), "a name was cut to 4,096 bytes\n");
}

TEST(Warnings, MistakesPastTheLimitAreStillCounted) {
  WarningLog Log = {};
  for (unsigned I = 0; I < WarningLog::MaxPhaseMistakes + 2; ++I)
    Log.add(PhaseMistake::LeftOpen, *internName(std::to_string(I).c_str()));
  const std::string All = warnings(Log);
  EXPECT_NE(All.find("phase \"63\" was never ended\n"), std::string::npos);
  EXPECT_EQ(All.find("phase \"64\""), std::string::npos);
  EXPECT_NE(All.find("than are named here (2 times)"), std::string::npos);
}

} // namespace
} // namespace dwell
