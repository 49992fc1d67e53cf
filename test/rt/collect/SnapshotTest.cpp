// dwell_snapshot and the dwell command each sum contexts by function. This
// holds both to one table of cases.

#include <set>
#include <sstream>

#include "test/support/Expect.h"
#include "test/support/Sandbox.h"

namespace dwell::test {
namespace {

struct Case {
  /// The arguments of ScriptedCalls.c.
  std::string Script;
  /// Each row's name and calls, in sorted order.
  std::string Rows;
  /// The one-letter functions whose self times add up to the inclusive time of
  /// `f`, and to its external time.
  std::string Inclusive, External;
};

const Case Cases[] = {
    {"f,a,1 . g,a,2 . g,a,2 . g,a,3 . g,b,2", "f1 g1 g1 g2 ", "f", ""},
    {"f,a,1 compiled . local,a,1", "f1 local1 local1 local1 ", "", ""},
    {"f,a,1 f,a,1 f,a,1 g,a,2", "f3 g1 ", "fg", ""},
    {"h,a,3 f,a,1 g,a,2 f,a,1 g,a,2", "f2 g2 h1 ", "fg", ""},
    {"f,a,1 X,a,4 g,a,2 . . h,a,3 Y,a,5", "X1 Y1 f1 g1 h1 ", "fXghY", "Xg"},
    {"f,a,1 X,a,4 g,a,2 X,a,4 . . . Y,a,5", "X2 Y1 f1 g1 ", "fXgY", "XgY"},
    {"X,a,4 . g,a,2 . f,a,1 f,a,1 Y,a,5", "X1 Y1 f2 g1 ", "fY", "Y"},
};

std::vector<Row> parseSnapshot(const std::string &Text) {
  std::istringstream Lines(Text);
  std::vector<Row> Rows;
  for (Row R; std::getline(Lines >> std::ws, R.Name, '\t') >> R.Kind >>
              R.Calls >> R.Self >> R.Inclusive >> R.External;) {
    for (double *Time : {&R.Self, &R.Inclusive, &R.External})
      *Time /= 1e6;
    Rows.push_back(R);
  }
  return Rows;
}

double selfOf(const std::vector<Row> &Rows, const std::string &Letters) {
  double Sum = 0;
  for (const Row &R : Rows)
    if (Letters.find(R.Name) != std::string::npos)
      Sum += R.Self;
  return Sum;
}

void check(const Case &Wanted, const std::vector<Row> &Rows) {
  std::multiset<std::string> Sorted;
  for (const Row &R : Rows) {
    if (R.Name == NoFunction)
      continue;
    Sorted.insert(R.Name + std::to_string(R.Calls) + " ");
    EXPECT_GT(R.Self, 0) << R.Name;
    if (R.Name != "f" || Wanted.Inclusive.empty())
      continue;
    EXPECT_NEAR(R.Inclusive, selfOf(Rows, Wanted.Inclusive), 1e-6);
    EXPECT_NEAR(R.External, selfOf(Rows, Wanted.External), 1e-6);
  }
  std::string Listed;
  for (const std::string &Each : Sorted)
    Listed += Each;
  EXPECT_EQ(Listed, Wanted.Rows);
}

TEST(Snapshot, AgreesWithTheCommandOnIdentityAndInclusiveTime) {
  const Sandbox Folder;
  Folder.run(R"(
    cp "$SOURCE/test/e2e/programs/features/ScriptedCalls.c" a.c
    (echo '#define OTHER_UNIT'; cat a.c) > b.c
    dwell-cc -O2 --dwell-no-default-externals a.c b.c -o app)");
  for (const Case &Each : Cases) {
    SCOPED_TRACE(Each.Script);
    check(Each, parseSnapshot(
                    Folder.run("rm -f ./*.dwell; ./app " + Each.Script).Out));
    check(Each, Folder.profile().Functions);
  }
}

} // namespace
} // namespace dwell::test
