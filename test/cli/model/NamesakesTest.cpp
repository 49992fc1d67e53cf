// Functions that share a symbol, in one module or several.

#include "test/cli/Fixture.h"

#include <algorithm>

namespace dwell::test {
namespace {

std::string in(int Module, const std::string &Md5 = "") {
  return R"("module":)" + std::to_string(Module) + R"(,"md5":")" + Md5 + "\"";
}

class Namesakes : public CommandTest {
protected:
  /// A program that calls its function `run`, which is on line 1 of \p File.
  DumpText program(const std::string &Path, const std::string &File, int Calls,
                   const std::string &Md5 = "") {
    return DumpText(R"("pid":)" + std::to_string(++Pid) + R"(,"program":")" +
                    Path.substr(Path.rfind('/') + 1) + "\"")
        .module(Path)
        .function("run", File, 1, in(0, Md5))
        .thread()
        .row(-1, 0, Calls, Calls * Ms);
  }

  std::string shown(Words Line) const {
    Line.insert(Line.end(), {"--metric", "calls"});
    return dwell(Line);
  }

private:
  int Pid = 100;
};

TEST_F(Namesakes, DifferentModulesAndFilesMakeTwoRows) {
  write("a", program("/bin/a", "/src/a.c", 3));
  write("b", program("/bin/b", "/src/b.c", 7));
  const std::string Out = shown({"report", "a", "b"});
  EXPECT_EQ(lineWith(Out, "a.c"), "3 30.0 3.00 ms run a.c:1");
  EXPECT_EQ(lineWith(Out, "b.c"), "7 70.0 7.00 ms run b.c:1");
  EXPECT_CONTAINS(
      dwell({"export", "--format", "json", "a", "b"}),
      R"("file":"/src/b.c","line":1,"kind":"function","module":"/bin/b")");
  const std::string Split = shown({"report", "--by", "process", "a", "b"});
  EXPECT_EQ(lineWith(Split.substr(Split.find("Calls over")), "a.c"),
            "0 2 3 2.0× pid 101 run a.c:1");
}

TEST_F(Namesakes, OneFileInSeveralModulesIsOneRow) {
  write("z", program("/bin/z", "/src/run.h", 3));
  write("b", program("/bin/b", "/src/run.h", 7));
  const std::string Json = dwell({"export", "--format", "json", "z", "b"});
  EXPECT_CONTAINS(Json, R"("module":"/bin/b","calls":10,)");
}

TEST_F(Namesakes, OneModuleDefinesAGlobalSymbolOnce) {
  const Profile P = profileOf(DumpText()
                                  .module("/bin/a")
                                  .function("run", "/src/default.c", 1, in(0))
                                  .function("run", "/src/own.c", 1, in(0))
                                  .function("run", "/src/x/../own.c", 1, in(0))
                                  .thread()
                                  .row(-1, 1, 2, 10, 30)
                                  .row(-1, 2, 3, 50));
  ASSERT_EQ(P.Functions.size(), 1U);
  EXPECT_EQ(P.Contexts.size(), 1U);
  EXPECT_EQ(P.Functions[0].File, "/src/own.c");
  EXPECT_EQ(P.Functions[0].calls(), 5U);
  EXPECT_EQ(P.Functions[0].Self[metric::Wall], 30U);
}

TEST_F(Namesakes, ContentsTellEqualPathsApart) {
  write("a", program("/bin/a", "./main.c", 3, "aa"));
  write("b", program("/bin/b", "./main.c", 7, "bb"));
  write("c", program("/bin/c", "./main.c", 10, "bb"));
  const std::string Out = shown({"report", "a", "b", "c"});
  EXPECT_EQ(lineWith(Out, "[a]"), "3 15.0 3.00 ms run main.c:1 [a]");
  EXPECT_EQ(lineWith(Out, "[b]"), "17 85.0 17.0 ms run main.c:1 [b]");
  EXPECT_CONTAINS(dwell({"html", "-o", "-", "a", "b"}),
                  R"("place":"main.c:1 [a]")");
}

TEST_F(Namesakes, LinesStayApartOnlyWhereTheirFunctionsDo) {
  for (const std::string FunctionsHaveDigests : {"", "yes"}) {
    DumpText Dump;
    Dump.module("/bin/a").module("/bin/b");
    for (const int Module : {0, 1}) {
      const std::string Md5 = Module == 0 ? "aa" : "bb";
      Dump.function("run", "./main.c", 1,
                    in(Module, FunctionsHaveDigests.empty() ? "" : Md5))
          .site("line", "run",
                R"("file":"./main.c","line":2,)" + in(Module, Md5));
    }
    Dump.thread()
        .row(-1, 0, 1, 1)
        .row(0, 1, 3, 1)
        .row(-1, 2, 1, 1)
        .row(2, 3, 7, 1);
    const Profile P = profileOf(Dump);
    ASSERT_EQ(P.Lines.size(), FunctionsHaveDigests.empty() ? 1U : 2U);
    EXPECT_EQ(P.Functions.size(), P.Lines.size());
    EXPECT_EQ(P.Lines[0].calls(), FunctionsHaveDigests.empty() ? 10U : 3U);
  }
}

TEST_F(Namesakes, ACallToAnExternalMeansTheDefinitionInItsOwnDump) {
  for (const std::string Name : {"a", "b"})
    write(Name, DumpText(R"("host":")" + Name + "\"")
                    .external("run")
                    .module("/bin/" + Name)
                    .function("run", "/src/" + Name + ".c", 1, in(0))
                    .thread()
                    .row(-1, 0, Name == "a" ? 3 : 7, Ms));
  const std::string Out = shown({"report", "a", "b"});
  EXPECT_EQ(lineWith(Out, "a.c"), "3 30.0 1.00 ms run [external] a.c:1");
  EXPECT_EQ(lineWith(Out, "b.c"), "7 70.0 1.00 ms run [external] b.c:1");
}

TEST_F(Namesakes, DumpsWithoutModulesKeepTheirRows) {
  write("a", DumpText().function("run", "/src/a.c").thread().row(-1, 0, 3, Ms));
  write("b", DumpText(R"("pid":5)")
                 .function("run", "/src/b.c")
                 .thread()
                 .row(-1, 0, 7, Ms));
  write("new", program("/bin/a", "/src/a.c", 10));
  EXPECT_EQ(lineWith(shown({"report", "a", "b"}), "run"),
            "10 100.0 2.00 ms run a.c:1");
  EXPECT_EQ(lineWith(shown({"report", "a", "new"}), "run"),
            "13 100.0 11.0 ms run a.c:1");
}

TEST_F(Namesakes, RowsThatNothingElseTellsApartAreNumbered) {
  write("a", DumpText()
                 .function("_ZN3app1f17h0123456789abcdefE")
                 .function("_ZN3app1f17hfedcba9876543210E")
                 .thread()
                 .row(-1, 0, 1, Ms)
                 .row(-1, 1, 3, Ms));
  EXPECT_EQ(lineWith(shown({"report", "a"}), "#2"),
            "3 75.0 1.00 ms app::f app.c:1 #2");
}

TEST_F(Namesakes, MergeKeepsThemApartInAnyOrder) {
  write("a", program("/bin/a", "./main.c", 3, "aa"));
  write("b", program("/bin/b", "./main.c", 7, "bb"));
  write("c", program("/bin/c", "/src/c.c", 9));
  Words Order{"a", "b", "c"};
  dwell({"merge", "-o", "all", "a", "b", "c"});
  EXPECT_EQ(dwell({"export", "--format", "json", "all"}),
            dwell({"export", "--format", "json", "a", "b", "c"}));
  while (std::next_permutation(Order.begin(), Order.end()))
    EXPECT_EQ(dwell({"merge", "-o", "-", Order[0], Order[1], Order[2]}),
              read("all"));
}

TEST_F(Namesakes, DiffPairsTheBuildsOfEachProgram) {
  write("old/a.dwell", program("/old/a", "./main.c", 3, "01"));
  write("old/b.dwell", program("/old/b", "./main.c", 70, "02"));
  write("old/c.dwell", program("/old/c", "/old/before.c", 500));
  write("new/a.dwell", program("/new/z/a", "./main.c", 3, "04"));
  write("new/b.dwell", program("/new/b", "./main.c", 70, "03"));
  write("new/c.dwell", program("/new/c", "/new/after.c", 500));
  write("new/c2.dwell", program("/job2/c", "/job2/after.c", 500));
  EXPECT_CONTAINS(dwell({"diff", "old", "new", "--fail-calls", "0"}),
                  "No function changed");
  write("new/a.dwell", program("/new/a", "./main.c", 6, "04"));
  const Outcome Grown = attempt({"diff", "old", "new", "--fail-calls", "50"});
  EXPECT_EQ(Grown.Status, 1);
  EXPECT_CONTAINS(Grown.Out, "+100.0%  run  main.c:1");
}

TEST_F(Namesakes, ASiteMustNameAModuleThatCameBeforeIt) {
  write("a", DumpText().function("run", "/a.c", 1, in(0)));
  EXPECT_CONTAINS(refusal({"report", "a"}), "a site names module 0");
}

} // namespace
} // namespace dwell::test
