// The report by program and library.

#include "test/cli/Fixture.h"

namespace dwell::test {
namespace {

class ByModule : public CommandTest {
protected:
  void SetUp() override {
    CommandTest::SetUp();
    write("app.dwell", DumpText()
                           .module("/srv/app")
                           .module("/lib/libz.so")
                           .function("main", "a.c", 1, R"("module":0)")
                           .function("pack", "z.c", 1, R"("module":1)")
                           .function("fill", "a.c", 9, R"("module":0)")
                           .external("read")
                           .thread()
                           .row(-1, 0, 1, 10 * Ms)
                           .row(0, 1, 2, 50 * Ms)
                           .row(1, 2, 4, 15 * Ms)
                           .row(2, 3, 8, 25 * Ms));
  }
};

TEST_F(ByModule, SumsSelfTimeAndCountsInclusiveTimeOnce) {
  const std::string Out = dwell({"report", "--by", "module"});
  EXPECT_EQ(lineWith(Out, "libz"), "50.0 ms 50.0 90.0 ms 2 45.0 ms libz.so");
  EXPECT_CONTAINS(Out.substr(Out.find("module")), "app");
  EXPECT_EQ(lineWith(Out, "20.0 ms"),
            "25.0 ms 25.0 100 ms 25.0 ms 5 20.0 ms app");
  EXPECT_CONTAINS(lineWith(Out, "(external calls)"), "25.0 ms 25.0");
}

TEST_F(ByModule, TakesTheReportsOptions) {
  EXPECT_CONTAINS(dwell({"report", "--by", "module", "--top", "1"}),
                  "2 more modules, 50.0% in all");
  const std::string Out =
      dwell({"report", "--by", "module", "--match", "fill"});
  EXPECT_CONTAINS(Out, "15.0 ms  15.0");
  EXPECT_LACKS(Out, "libz");
}

TEST_F(ByModule, SamplesFindLibrariesWithoutProbes) {
  const std::string Dump = DWELL_TEST_DUMPS "/samples.dwell";
  EXPECT_CONTAINS(dwell({"report", "--by", "module", Dump}), "--inside gives");
  const std::string Out = dwell({"report", "--by", "module", "--inside", Dump});
  EXPECT_CONTAINS(lineWith(Out, "libc.so.6"), "200 ms 13.3");
  EXPECT_CONTAINS(lineWith(Out, "[kernel]"), "196 ms 13.1");
  EXPECT_CONTAINS(lineWith(Out, "(no module)"), "900 ms 60.0");
}

TEST_F(ByModule, TwoOfOneNameShowTheirPaths) {
  write("other", DumpText()
                     .module("/old/libz.so")
                     .function("zip", "z.c", 1, R"("module":0)")
                     .thread()
                     .row(-1, 0, 1, Ms));
  const std::string Out =
      dwell({"report", "--by", "module", "app.dwell", "other"});
  EXPECT_CONTAINS(Out, "/old/libz.so");
  EXPECT_CONTAINS(Out, "/lib/libz.so");
}

} // namespace
} // namespace dwell::test
