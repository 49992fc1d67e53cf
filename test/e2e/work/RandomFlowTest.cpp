// Most counts are derived from others. Here each block of a random program
// calls a function of its own, so the program and the probes both know the
// truth.

#include "test/support/Expect.h"
#include "test/support/Sandbox.h"

#include <random>
#include <sstream>

namespace dwell::test {
namespace {

constexpr unsigned NumFunctions = 5, NumBlocks = 9;

/// Each block is one line, which ends in a comment with its number.
std::string randomProgram(uint32_t Seed) {
  std::mt19937 Random(Seed);
  auto Label = [&] { return "b" + std::to_string(Random() % NumBlocks); };
  std::ostringstream Out;
  Out << "#include \"test/e2e/programs/work/RandomFlow.h\"\n";
  for (unsigned Function = NumFunctions; Function--;) {
    Out << "APART void f" << Function << "() {\n";
    // The last function has nothing but branches, so its callers need no
    // checks.
    const bool IsLeaf = Function + 1 == NumFunctions;
    for (unsigned Block = 0; Block != NumBlocks; ++Block) {
      const unsigned Number = Function * NumBlocks + Block;
      Out << "b" << Block << ": mark<" << Number << ">(); // [" << Number
          << "]\n";
      const std::string Call =
          "f" +
          std::to_string(std::min<unsigned>(Function + 1 + Random() % 2,
                                            NumFunctions - 1)) +
          "();";
      switch (Random() % (IsLeaf ? 4 : 11)) {
      case 0:
        Out << "if (roll(3)) goto " << Label() << ";";
        break;
      case 1:
        Out << "switch (dice() % 9) { case 0: case 1: goto " << Label()
            << "; case 2: goto " << Label() << "; case 3: goto " << Label()
            << "; case 4: return; }";
        break;
      case 2:
        Out << "if (roll(3)) { static void *To[] = {&&" << Label() << ", &&"
            << Label() << "}; goto *To[dice() % 2]; }";
        break;
      case 3:
        Out << "if (roll(7)) return;";
        break;
      case 4:
        Out << "if (roll(9)) throw 1;";
        break;
      case 5:
        Out << "if (roll(9)) longjmp(Top, 1);";
        break;
      case 6:
        Out << "try { " << Call << " } catch (int) { if (roll(2)) goto "
            << Label() << "; }";
        break;
      case 7:
        Out << "if (roll(4)) changePhase();";
        break;
      default:
        Out << Call << " exitWhenDue();";
      }
      Out << "\n";
    }
    Out << "}\n";
  }
  return Out.str();
}

class RandomFlow : public testing::TestWithParam<uint32_t> {};

TEST_P(RandomFlow, EachLineHasTheCallsThatItMade) {
  const char *Flags[] = {"-O2", "-O0", "-O2 '--dwell-keep=f*'",
                         "-O2 '--dwell-lines=f*'",
                         "-O1 --dwell-keep-tail-calls"};
  Sandbox Folder;
  Folder.write("app.cpp", randomProgram(GetParam()));
  Folder.run(
      R"(dwell-c++ -std=c++17 -w --dwell-count=work -I"$SOURCE" app.cpp -o app )" +
      std::string(Flags[GetParam() % 5]));
  std::map<std::string, int64_t> FirstWork;
  for (const std::string Setting :
       {"DWELL_CLOCK=auto", "DWELL_CLOCK=precise", "DWELL_CLOCK=tick",
        "DWELL_MAX_CONTEXTS=10"}) {
    SCOPED_TRACE(Setting);
    std::istringstream Printed(
        Folder.run("rm -f *.dwell; " + Setting + " ./app").Out);
    const Profile Measured = Folder.profile();
    unsigned NumMarks = 0;
    for (int64_t Number = 0, Times = 0; Printed >> Number >> Times; ++NumMarks)
      EXPECT_EQ(Measured.sourceLine(std::to_string(Number)).Calls, Times)
          << "block " << Number;
    EXPECT_GT(NumMarks, 0U);
    std::map<std::string, int64_t> Work;
    for (const Row &Each : Measured.Functions)
      if (Each.Work)
        Work[Each.Name] = Each.Work;
    if (FirstWork.empty())
      FirstWork = Work;
    EXPECT_EQ(Work, FirstWork);
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomFlow, testing::Range(0U, 10U));

} // namespace
} // namespace dwell::test
