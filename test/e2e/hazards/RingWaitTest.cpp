// Samples end no wait on an io_uring early, whatever code makes it.

#include "test/support/Scenario.h"

namespace dwell::test {
namespace {

struct RingWaits : testing::Test {
  void SetUp() override {
    if (Here.attempt("clang -E -include liburing.h -xc /dev/null").Status)
      SKIP_FOR_WANT_OF("liburing");
    Here.run(R"(cp "$SOURCE"/test/e2e/programs/samples/RingWaits.c app.c
                clang -O2 -I"$SOURCE" -DLIBRARY -fPIC -c app.c -o waits.o
                clang -I"$SOURCE" app.c waits.o -luring -o plain)");
    if (Here.attempt("./plain").Out != "0 early\n")
      GTEST_SKIP() << "io_uring is not allowed here";
  }

  /// Returns the profile's warnings.
  std::string expectWholeWaits(const std::string &Build) {
    EXPECT_EQ(Here.run("export CPATH=$SOURCE\n" + Build + "\n./app").Out,
              "0 early\n");
    const Profile Run = Here.profile();
    EXPECT_GT(Run.sampledAt("main"), 0);
    return Run.Warnings;
  }

  Sandbox Here;
};

TEST_F(RingWaits, InTheProgramStayWholeAndKeepTheKernelsTime) {
  EXPECT_LACKS(expectWholeWaits("dwell-cc app.c waits.o -luring -o app"),
               "io_uring");
  const std::string Stacks =
      Here.run("dwell export --format folded --inside --metric cpu").Out;
  EXPECT_CONTAINS(Stacks,
                  "main;countEarlyWaits;io_uring_submit_and_wait;[kernel]");
  EXPECT_CONTAINS(Stacks, "main;countEarlyWaits;[kernel]");
}

TEST_F(RingWaits, InALibraryThatIsOpenedLaterStayWhole) {
  EXPECT_LACKS(
      expectWholeWaits(
          "clang -shared waits.o -luring -o waits.so; dwell-cc app.c -o app"),
      "io_uring");
}

TEST_F(RingWaits, ThroughALiburingWithoutStartFilesStayWhole) {
  // Newer releases of liburing are linked in this way.
  EXPECT_LACKS(expectWholeWaits(R"(
      library=$(clang -print-file-name=liburing.so)
      sed s/__gmon_start__/__no_such_hook/g "$library" >liburing.so.2
      clang -shared waits.o -luring -Wl,-rpath,"$PWD" -o waits.so
      dwell-cc app.c -o app)"),
               "io_uring");
}

TEST_F(RingWaits, ThroughLiburingsArchiveStayWhole) {
  EXPECT_CONTAINS(
      expectWholeWaits("dwell-cc app.c waits.o -l:liburing.a -o app"),
      "io_uring");
}

} // namespace
} // namespace dwell::test
