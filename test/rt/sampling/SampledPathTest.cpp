#include "rt/sampling/SampledPath.h"

#include "test/rt/Fixtures.h"

namespace dwell {
namespace {

/// `?` is (unknown path), `X` an external, `L` a line and `P` a phase. Other
/// capitals are profiled functions, and small letters counted ones.
Site &siteOf(char Letter) {
  if (Letter == '?')
    return *unknownPathSite();
  const char Symbol[] = {Letter, 0};
  const SiteKind Kind = Letter == 'X'     ? SiteKind::ExternalCall
                        : Letter == 'L'   ? SiteKind::Line
                        : Letter == 'P'   ? SiteKind::Phase
                        : isupper(Letter) ? SiteKind::Function
                                          : SiteKind::Counted;
  return *internSite(
      {internName(Symbol), nullptr, nullptr, 0, Kind, false, false});
}

/// Both lists start with the outermost. A `-` is a frame without probes.
std::string pathOf(const std::string &Rows, const std::string &Owners,
                   bool IsWhole = true) {
  static Thread Self;
  Self.Measured.clear();
  Row *Context = &Self.Measured.Tree.root();
  for (const char Letter : Rows)
    Context = Self.Measured.Tree.child(*Context, siteOf(Letter))->Context;
  std::vector<Frame> Frames;
  for (const char Letter : Owners)
    Frames.insert(Frames.begin(),
                  {{}, Letter == '-' ? nullptr : &siteOf(Letter)});
  const Row *Each = sampledPathOf(
      Self, *Context,
      {Frames.data(), static_cast<uint32_t>(Frames.size()), IsWhole});
  if (!Each)
    return "none";
  std::string Path;
  for (; Each->Parent; Each = Each->Parent)
    Path.insert(0, isUnknownPath(Each->Callee.load())
                       ? "?"
                       : toString(Each->Callee.load()->Symbol->text()));
  return Path;
}

TEST(SampledPath, CountedFramesTakeThePlaceOfAnUnknownPath) {
  EXPECT_EQ(pathOf("?", "--ma-b-"), "mab");
  EXPECT_EQ(pathOf("?P", "--ma"), "ma");
  EXPECT_EQ(pathOf("?", "--mababab"), "mab");
  EXPECT_EQ(pathOf("?", "---"), "(no profiled function)");
}

TEST(SampledPath, ProfiledFunctionsStandWhereTheirFramesAre) {
  EXPECT_EQ(pathOf("?T?", "-maTb"), "maTb");
  EXPECT_EQ(pathOf("M?T", "-MaT-"), "MaT");
  EXPECT_EQ(pathOf("?TL?", "-mTb"), "mTLb");
  // The counted function has returned.
  EXPECT_EQ(pathOf("M?", "-M-"), "M");
}

TEST(SampledPath, AFunctionThatIsNotYetCountedIsLeftOut) {
  EXPECT_EQ(pathOf("?T", "-mTb-"), "mT");
}

TEST(SampledPath, AnExternalStandsBetweenItsCallerAndItsCallbacks) {
  EXPECT_EQ(pathOf("?X", "-ma--"), "maX");
  EXPECT_EQ(pathOf("?X", "-ma"), "maX");
  EXPECT_EQ(pathOf("?X?", "-ma--cd-"), "maXcd");
  EXPECT_EQ(pathOf("?X?", "-ma--"), "maX");
}

TEST(SampledPath, ARowWithoutAFrameIsPlacedOnlyWhereThatIsCertain) {
  EXPECT_EQ(pathOf("?K", "-ma"), "maK");
  EXPECT_EQ(pathOf("MK?", "-Ma"), "MKa");
  EXPECT_EQ(pathOf("?K?", "-ma"), "none");
  EXPECT_EQ(pathOf("?X?", "-ma"), "none");
}

TEST(SampledPath, AStackThatIsCutShortKeepsItsOuterPartUnknown) {
  EXPECT_EQ(pathOf("?", "ab", false), "?ab");
  EXPECT_EQ(pathOf("?T?X", "ab-", false), "?T?abX");
  EXPECT_EQ(pathOf("?T?", "aTb", false), "?aTb");
  EXPECT_EQ(pathOf("?X?", "ab", false), "none");
  EXPECT_EQ(pathOf("MN?T?", "Tb", false), "MN?Tb");
  EXPECT_EQ(pathOf("MNT?", "Tb", false), "MNTb");
}

} // namespace
} // namespace dwell
