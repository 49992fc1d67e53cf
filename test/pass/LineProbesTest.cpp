#include <map>
#include <regex>
#include <sstream>

#include "test/pass/Compiled.h"

namespace dwell::test {
namespace {

using Hits = std::map<int64_t, int64_t>;

struct LinesAtEachLevel : testing::TestWithParam<const char *> {
  Sandbox Folder;

  /// Copies, builds and runs a program. Returns what the compiler printed.
  std::string runWithLines(const std::string &Program,
                           const std::string &Flags) {
    const std::string Compiler =
        Program.back() == 'c' ? "dwell-cc " : "dwell-c++ ";
    return Folder
        .run("cp \"$SOURCE/test/pass/programs/" + Program + "\" .\n" +
             Compiler + GetParam() + " " + Flags + " " + Program +
             " -o app\n./app")
        .Err;
  }

  Hits hitsIn(const std::string &File) {
    Hits Found;
    for (const Row &Line : Folder.profile().Lines)
      if (Line.File.find(File) != std::string::npos)
        Found[Line.Line] = Line.Calls;
    return Found;
  }
};

TEST_P(LinesAtEachLevel, HitsAreTheSourcesOwn) {
  runWithLines("Statements.cpp", "-std=c++17 --dwell-lines=src:Statements.cpp");
  Hits Found = hitsIn("Statements.cpp");
  std::istringstream Source(Folder.read("Statements.cpp"));
  int Number = 0, Checked = 0;
  for (std::string Line; std::getline(Source, Line);) {
    ++Number;
    if (const size_t At = Line.find("// hits "); At != std::string::npos) {
      EXPECT_EQ(Found[Number], std::stoi(Line.substr(At + 8))) << Line;
      ++Checked;
    }
  }
  EXPECT_GT(Checked, 40);
}

TEST_P(LinesAtEachLevel, OneLineStatementsAgreeWithGcov) {
  runWithLines("Formatter.c", "--dwell-lines=src:stb_sprintf.h");
  Hits Found = hitsIn("stb_sprintf.h");
  Folder.run("clang --coverage -c Formatter.c && clang --coverage Formatter.o "
             "-o covered\n"
             "./covered && llvm-cov gcov Formatter.gcda");
  const std::regex Counted(R"( *(\d+|#####): *(\d+): *([^} ].*; *))");
  std::istringstream Report(Folder.read("stb_sprintf.h.gcov"));
  int Checked = 0;
  for (std::string Line; std::getline(Report, Line);)
    if (std::smatch Parts; std::regex_match(Line, Parts, Counted)) {
      EXPECT_EQ(Found[std::stoi(Parts[2])],
                Parts[1] == "#####" ? 0 : std::stoi(Parts[1]))
          << Line;
      ++Checked;
    }
  EXPECT_GT(Checked, 400);
}

TEST_P(LinesAtEachLevel, ACoroutineRunsRightlyAndGetsARemark) {
  const std::string Messages = runWithLines(
      "Generator.cpp",
      "-std=c++20 -Rpass-missed=dwell --dwell-lines=src:Generator.cpp");
  EXPECT_NE(Messages.find("is a coroutine"), std::string::npos) << Messages;
  EXPECT_EQ(Folder.profile().calls("square"), 4);
  EXPECT_EQ(Folder.profile().line("sum").Calls, 4);
}

INSTANTIATE_TEST_SUITE_P(, LinesAtEachLevel, testing::Values("-O0", "-O2"),
                         [](const auto &Info) {
                           return std::string(Info.param + 1);
                         });

TEST(LineProbes, WholeLoopsStayFreeToVectorise) {
  const std::string Source =
      "DWELL_LINES int sum(const int *v, int n) {\n int s = 0;\n"
      " for (int i = 0; i < n; ++i)\n  s += v[i];\n return s;\n}";
  EXPECT_EQ(Compiled(Source, "-O2").function("sum").count("<4 x i32>"), 0);
  const Body Whole =
      Compiled(Source, "-O2 --dwell-whole-loops").function("sum");
  EXPECT_GT(Whole.count("<4 x i32>"), 0);
  EXPECT_EQ(Whole.moves(), 3);
}

TEST(LineProbes, AMusttailCallKeepsItsReturn) {
  const Compiled Unit("int next(int);\nDWELL_LINES int hop(int n) {\n"
                      " [[clang::musttail]] return\n next(n);\n}",
                      "-O0");
  EXPECT_EQ(Unit.function("hop").count("musttail call"), 1);
}

TEST(LineProbes, WithoutLineInformationTheCompilerNamesTheFlag) {
  Sandbox Folder;
  Folder.write("a.c",
               "__attribute__((annotate(\"profiler-lines\"))) void f(void) {}");
  EXPECT_NE(
      Folder.run("clang -fpass-plugin=\"$PREFIX/lib/libdwell-pass.so\" -c a.c")
          .Err.find("add -gline-tables-only or -g"),
      std::string::npos);
}

} // namespace
} // namespace dwell::test
