// bench/compare, on the shortest run of one program. Its times are not judged.

#include "test/support/Expect.h"
#include "test/support/Sandbox.h"

namespace dwell::test {
namespace {

const std::string Compare =
    R"("$SOURCE/bench/compare" --prefix "$PREFIX" --size 1 images )";

class WholePrograms : public testing::Test {
protected:
  void SetUp() override {
    NEEDS("jq");
    if (Here.attempt("test -e /usr/include/stb/stb_image.h").Status != 0)
      SKIP_FOR_WANT_OF("stb");
    Here.setTimeLimit(400);
  }

  Sandbox Here;
};

TEST_F(WholePrograms, CountsEqualClangsOwnInstrumentation) {
  const std::string Printed = Here.run(Compare + "counts").Out;
  EXPECT_CONTAINS(Printed, " 0 of ");
  EXPECT_LACKS(Printed, " of 0 functions");
}

TEST_F(WholePrograms, WorkIsWhereCallgrindPutsTheInstructions) {
  NEEDS("valgrind");
  const std::string Percent =
      Here.run(Compare + "work | grep -oE '[0-9]+%'").Out;
  EXPECT_GE(std::stoi(Percent), 80);
}

TEST_F(WholePrograms, TheCostOfSamplesIsARatio) {
  EXPECT_EQ(
      Here.run(
              Compare +
              "--rounds 1 samples | grep -Ec 'over without [0-9]+\\.[0-9]{2}$'")
          .Out,
      "1\n");
}

TEST_F(WholePrograms, TheServerAndTheWorstCasesRunUnderDwell) {
  const std::string Printed =
      Here.run(R"("$SOURCE/bench/compare" --prefix "$PREFIX" --size 5 \
          --rounds 1 --tools auto,functions server dispatch threads children |
          grep -Ec 'dwell, .* [0-9]+\.[0-9]{2} ')")
          .Out;
  EXPECT_EQ(Printed, "8\n");
}

TEST_F(WholePrograms, EachLevelIsMeasured) {
  const std::string Printed =
      Here.run(R"("$SOURCE/bench/compare" --prefix "$PREFIX" --size 20 \
          --rounds 1 --tools unbuilt,functions,auto server |
          sed -nE 's/^ +dwell, (.*[a-z]) +[0-9]+\.[0-9]{2} .*/\1/p')")
          .Out;
  EXPECT_EQ(Printed, "not rebuilt\nfunctions\nauto\n");
}

TEST_F(WholePrograms, APeerThatFailsIsShownAsFailing) {
  Here.write("peers/valgrind", "#!/bin/sh\nexit 3\n");
  const std::string Printed =
      Here.run("chmod +x peers/*; PATH=$PWD/peers:$PATH " + Compare +
               "--rounds 1 --tools auto,callgrind | tr -s ' '")
          .Out;
  EXPECT_CONTAINS(Printed, " dwell, auto ");
  EXPECT_LACKS(Printed, "auto FAILS");
  EXPECT_CONTAINS(Printed, " callgrind FAILS: exit status 3\n");
}

// This peer outlasts the plain run, and uses next to no CPU time itself.
TEST_F(WholePrograms, APeersTimeLeavesOutThePlainRunBesideIt) {
  Here.write("peers/valgrind",
             "#!/bin/sh\nsleep 2; echo done > profile; cat ../expected\n");
  const std::string Ratio =
      Here.run("chmod +x peers/*; PATH=$PWD/peers:$PATH " + Compare +
               "--size 50 --rounds 1 --tools callgrind |"
               " awk '$1 == \"callgrind\" { print $2 }'")
          .Out;
  EXPECT_LT(std::stod(Ratio), 1);
}

} // namespace
} // namespace dwell::test
