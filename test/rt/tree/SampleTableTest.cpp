#include "rt/tree/SampleTable.h"

#include "test/rt/Fixtures.h"

namespace dwell {
namespace {

struct Samples : testing::Test {
  SampleTable Table = {};
  Row Context = {}, Other = {};
  Module Library = {};

  void TearDown() override { abandon(TheWarnings); }
  static Finding at(Instruction Where, SampleKind Kind = SampleKind::Program) {
    return {Where, nullptr, nullptr, Kind, {}, {}};
  }
  void add(Row &In, uint64_t Address, uint32_t Epoch = 0,
           SampleKind Kind = SampleKind::Program) {
    Table.add(In, nullptr, at({&Library, Address}, Kind), 1, 10, Epoch);
  }
  /// The address and time of each entry, in the order of their first samples.
  std::vector<std::pair<uint64_t, uint64_t>> entries(uint32_t Epoch = 0) {
    std::vector<std::pair<uint64_t, uint64_t>> All;
    Table.forEach(Epoch, [&](const SampleTable::Entry &Each) {
      All.emplace_back(Each.Found.Where.Address, Each.Ns.load());
    });
    return All;
  }
};

TEST_F(Samples, GrowWithContextsAndAddressesAndNotWithTime) {
  for (int I = 0; I < 1000; ++I)
    add(Context, 5);
  add(Other, 5);
  add(Context, 6);
  add(Context, 6, 0, SampleKind::Fault);
  EXPECT_EQ(entries(),
            (decltype(entries()){{5, 10'000}, {5, 10}, {6, 10}, {6, 10}}));
}

TEST_F(Samples, StartAgainAfterAReset) {
  add(Context, 5);
  add(Context, 6);
  add(Context, 6, /*Epoch=*/1);
  EXPECT_EQ(entries(1), (decltype(entries()){{6, 10}}));
}

TEST_F(Samples, PastTheLimitKeepTheirContextAndTime) {
  for (uint64_t I = 1; I <= SampleTable::MaxAddresses + 3; ++I)
    add(Context, I);
  add(Context, 1);
  const auto All = entries();
  ASSERT_EQ(All.size(), SampleTable::MaxAddresses + 1);
  EXPECT_EQ(All.front(), std::make_pair(1UL, 20UL));
  EXPECT_EQ(All.back(), std::make_pair(0UL, 30UL));
  EXPECT_NE(warnings().find("262,144 pairs"), std::string::npos);
}

TEST_F(Samples, InGeneratedCodeLeaveRoomForOthers) {
  constexpr uint64_t Half = SampleTable::MaxAddresses / 2;
  for (uint64_t I = 1; I <= Half + 3; ++I)
    Table.add(Context, nullptr, at({&GeneratedCode, I}), 1, 10, 0);
  add(Context, 7);
  const auto All = entries();
  ASSERT_EQ(All.size(), Half + 2);
  EXPECT_EQ(All[Half], std::make_pair(0UL, 30UL));
  EXPECT_EQ(All.back(), std::make_pair(7UL, 10UL));
}

} // namespace
} // namespace dwell
