// Code from system headers counts for the line on which it was inlined.

#include "cli/analysis/SystemHeaders.h"
#include "test/cli/Fixture.h"

namespace dwell::test {
namespace {

constexpr char SourceWithHeaders[] =
    R"(static int less(int a, int b) { return a < b; }
int work(void) {
  int x = get(box) + size(box);
  sort(box, less);
}
)";

std::string frame(const std::string &Symbol, const std::string &File, int Line,
                  int Caller) {
  return R"("symbol":")" + Symbol + R"(","file":")" + File + R"(","line":)" +
         std::to_string(Line) +
         (Caller < 0 ? "" : R"(,"caller":)" + std::to_string(Caller));
}

/// Line 3 has 50 ms of its own, 300 ms in `peek` within `get`, and 150 ms in
/// `size`, on no one line. Line 4 has 100 ms in `sort`, and 400 ms in the
/// user's `less` within that.
class SystemHeaders : public CommandTest {
protected:
  void SetUp() override {
    CommandTest::SetUp();
    const std::string Header = "/usr/bin/../include/dwell-test/box.h";
    const std::string Program =
        R"("path":"/srv/app","build_id":"aa","program":true)";
    write("app.c", SourceWithHeaders);
    write(
        "a.dwell",
        DumpText(R"("sampled":true)")
            .record("columns", R"("names":["cpu_ns"])")
            .function("work", "app.c", 2)
            .thread()
            .record("rows", R"("rows":[[-1,0,1,1000000000,0,0,0,1000000000]])")
            .record("module", Program)
            .record("samples", R"("samples":[[0,0,1,0,50,50000000],)"
                               R"([0,0,2,0,50,300000000],)"
                               R"([0,0,3,0,50,150000000],)"
                               R"([0,0,4,0,50,100000000],)"
                               R"([0,0,5,0,50,400000000]])")
            .record("frame", frame("work", "app.c", 3, -1))
            .record("frame", frame("get", Header, 11, 0))
            .record("frame", frame("peek", Header, 22, 1))
            .record("frame", frame("size", Header, 0, 0))
            .record("frame", frame("work", "app.c", 4, -1))
            .record("frame", frame("sort", Header, 33, 4))
            .record("frame", frame("less", "app.c", 1, 5))
            .record("names",
                    Program + R"(,"names":[[1,0],[2,2],[3,3],[4,5],[5,6]])"));
  }
};

TEST_F(SystemHeaders, AreKnownByTheirFolders) {
  for (const char *File :
       {"/usr/include/nlohmann/json.hpp", "/usr/local/include/a.h",
        "/usr/bin/../lib/gcc/x86_64-linux-gnu/12/../../../../include/stdio.h",
        "/opt/llvm/include/c++/v1/vector", "/sdk/sysroot/usr/include/ctype.h",
        "/usr/lib/llvm-19/lib/clang/19/include/emmintrin.h",
        "/usr/lib/gcc/x86_64-linux-gnu/12/include/emmintrin.h"})
    EXPECT_TRUE(isSystemHeader(File)) << File;
  for (const char *File :
       {"", "include/a.h", "/home/me/app/include/a.h", "/usr/src/app/a.c",
        "/usr/include/../src/a.h", "/home/me/lib/clang/Driver.cpp"})
    EXPECT_FALSE(isSystemHeader(File)) << File;
}

TEST_F(SystemHeaders, AreFoldedIntoTheUsersLineAndNamedThere) {
  for (const std::string &Text :
       {dwell({"lines"}), dwell({"lines", "--match", "work"})}) {
    EXPECT_EQ(lineWith(Text, "int x"),
              "500 ms 50.0 500 ms 3 int x = get(box) + size(box); "
              "[get 60%, size 30%]");
    EXPECT_EQ(lineWith(Text, "sort(box"),
              "500 ms 50.0 100 ms 4 sort(box, less); [sort]");
    EXPECT_CONTAINS(lineWith(Text, "a < b"), "400 ms 40.0 400 ms 1");
    EXPECT_LACKS(Text, "box.h");
    EXPECT_LACKS(Text, "no one line");
  }
}

TEST_F(SystemHeaders, AreListedWhenAskedFor) {
  const std::string Text = dwell({"lines", "--match", "get"});
  EXPECT_CONTAINS(Text, "get  inlined in work");
  EXPECT_EQ(lineWith(Text, "[peek]"), "300 ms 30.0 300 ms 11 [peek]");
  const std::string All = dwell({"lines", "--match", "*"});
  EXPECT_CONTAINS(All, "peek  inlined in work");
  // Listing them takes nothing from the user's line.
  EXPECT_CONTAINS(lineWith(All, "int x"), "500 ms 50.0 500 ms 3");
}

TEST_F(SystemHeaders, AreNotListedWhereTheyWereNotInlinedEither) {
  const std::string Header = "/usr/include/dwell-test/box.h";
  const std::string Program =
      R"("path":"/srv/app","build_id":"aa","program":true)";
  write("a.dwell",
        DumpText(R"("sampled":true)")
            .record("columns", R"("names":["cpu_ns"])")
            .function("work", "app.c", 2)
            .thread()
            .record("rows", R"("rows":[[-1,0,1,1000000000,0,0,0,1000000000]])")
            .record("module", Program)
            .record("stacks", R"("stacks":[[-1,0,1]])")
            .record("samples", R"("samples":[[0,0,2,0,50,600000000,-1,0,0],)"
                               R"([0,0,3,0,50,400000000,-1,0,0]])")
            .record("frame", frame("work", "app.c", 4, -1))
            .record("frame", frame("sort", Header, 33, -1))
            .record("frame", frame("less", "app.c", 1, 1))
            .record("names", Program + R"(,"names":[[1,0],[2,1],[3,2]])"));
  const std::string Text = dwell({"lines"});
  EXPECT_EQ(lineWith(Text, "sort(box"),
            "1.00 s 100.0 4 sort(box, less); [sort]");
  EXPECT_CONTAINS(Text, "less  inlined in sort");
  EXPECT_CONTAINS(Text, "System headers define 1 more function");
  EXPECT_LACKS(Text, "box.h");
  EXPECT_CONTAINS(dwell({"lines", "--match", "sort"}), "box.h");
}

TEST_F(SystemHeaders, FollowTheChoices) {
  EXPECT_CONTAINS(
      lineWith(dwell({"lines", "--inside", "--hide", "get"}), "int x"),
      "500 ms 50.0 500 ms 3 int x = get(box) + size(box); [peek 60%, size "
      "30%]");
  EXPECT_CONTAINS(
      lineWith(dwell({"lines", "--inside", "--ignore", "peek"}), "int x"),
      "200 ms 28.6 200 ms 3 int x = get(box) + size(box); [size 75%]");
  EXPECT_CONTAINS(
      lineWith(dwell({"lines", "--inside", "--focus", "get"}), "int x"),
      "300 ms 100.0 300 ms 3 int x = get(box) + size(box); [get]");
}

TEST_F(SystemHeaders, KeepTheirNamesInANarrowTerminal) {
  Columns = 70;
  EXPECT_CONTAINS(dwell({"lines"}), "[get 60%, size 30%]");
}

TEST_F(SystemHeaders, StandOnTheirOwnLinesInExportsWithInsideRows) {
  EXPECT_CONTAINS(dwell({"export", "--format", "callgrind"}),
                  "work\n3 500000000\n4 500000000\n2 0\n");
  const std::string Text = attempt({"export", "--format", "callgrind",
                                    "--inside", "--focus", "sort"})
                               .Out;
  EXPECT_CONTAINS(Text, "\n33 100000000\n");
  EXPECT_CONTAINS(Text, "\n1 400000000\n");
}

} // namespace
} // namespace dwell::test
