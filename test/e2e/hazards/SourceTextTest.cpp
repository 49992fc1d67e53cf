// Listings and pages show a file's text only if it is what was compiled.

#include "test/support/Expect.h"
#include "test/support/Sandbox.h"

namespace dwell::test {
namespace {

class SourceText : public testing::Test {
protected:
  SourceText() {
    Here.write("src/lib/spin.h", R"(static inline void spin(void) {
      for (volatile long I = 0; I < 100000; ++I) {} // in the header
    }
)");
    Here.write("src/app.c", R"(#include "../src/lib/spin.h"
      #include <time.h>
      int main(void) {
        while (clock() < CLOCKS_PER_SEC / 10) spin(); // in the program
      }
)");
  }

  void profile(const std::string &Flags = "") {
    Here.run("dwell-cc -O2 src/app.c -o app " + Flags +
             "\ndwell run -o app.dwell ./app");
  }

  /// Returns a listing and a page.
  std::vector<std::string> views(const std::string &Arguments = "app.dwell") {
    return {Here.run("dwell lines --threshold 0 " + Arguments).Out,
            page(Arguments)};
  }

  std::string page(const std::string &Arguments) {
    return Here.run("dwell html -o - " + Arguments).Out;
  }

  void expectBothFiles(const std::string &Arguments) {
    for (const std::string &Each : views(Arguments)) {
      EXPECT_CONTAINS(Each, "// in the header");
      EXPECT_CONTAINS(Each, "// in the program");
      EXPECT_LACKS(Each, "is unchecked");
    }
  }

  /// Writes old.dwell, in which a file has no digest and has the path \p File.
  void forgetDigests(const std::string &File = "$PWD/src/app.c") {
    Here.run(R"(sed -e 's/"record":"source"/"record":"other"/' )"
             "-e \"s#$PWD/src/app.c#" +
             File + "#g\" app.dwell > old.dwell");
  }

  Sandbox Here;
};

/// Without samples, as under an emulator, an inlined function has no lines.
#define NEEDS_SAMPLES()                                                        \
  if (Here.profile("--inside").Samples.empty())                                \
  GTEST_SKIP() << "there are no samples here"

TEST_F(SourceText, AnEditedHeaderLosesItsTextInEveryKindOfDump) {
  profile();
  NEEDS_SAMPLES();
  Here.run("dwell merge -o merged.dwell app.dwell app.dwell; rm app");
  expectBothFiles("app.dwell");
  expectBothFiles("merged.dwell");
  Here.run("sed -i '1i // new' src/lib/spin.h");
  for (const char *Dump : {"app.dwell", "merged.dwell"})
    for (const std::string &Each : views(Dump)) {
      EXPECT_CONTAINS(Each, "changed since the build");
      EXPECT_LACKS(Each, "// in the header");
      EXPECT_CONTAINS(Each, "// in the program");
    }
}

TEST_F(SourceText, AnotherCheckoutMayHaveOtherLineEnds) {
  profile("-ffile-prefix-map=$PWD=.");
  NEEDS_SAMPLES();
  Here.run(R"(mv src moved
              sed -i -e '1s/^/\xEF\xBB\xBF/' -e 's/$/\r/' moved/app.c moved/lib/*)");
  expectBothFiles("--source-root moved app.dwell");
}

TEST_F(SourceText, NoTextFitsTheSumOfTwoVersions) {
  profile("--dwell-lines=main");
  Here.run("mv app.dwell first.dwell; sed -i '1i // new' src/app.c");
  profile("--dwell-lines=main");
  for (const std::string &Each : views("first.dwell app.dwell")) {
    EXPECT_CONTAINS(Each, "changed between");
    EXPECT_LACKS(Each, "// in the program");
  }
}

TEST_F(SourceText, ACachedObjectHasTheDigestOfTheLatestComment) {
  NEEDS("ccache");
  Here.set("CCACHE_DIR", Here.path() + "/cache");
  Here.run(R"(ccache dwell-cc -c src/app.c
              sed -i 's/in the program/reworded/' src/app.c
              ccache dwell-cc -c src/app.c
              dwell-cc app.o -o app; DWELL_OUT=app.dwell ./app)");
  EXPECT_CONTAINS(page("app.dwell"), "// reworded");
}

TEST_F(SourceText, AForkedChildHasItsParentsDigests) {
  Here.write("fork.c", R"(#include <sys/wait.h>
    #include <unistd.h>
    int main(void) { return fork() > 0 && wait(0) < 0; /* in both */ })");
  Here.run("dwell-cc fork.c -o fork; ./fork");
  ASSERT_EQ(Here.dumps().size(), 2U);
  for (const std::string &Dump : Here.dumps())
    EXPECT_CONTAINS(page(Dump), "in both");
}

TEST_F(SourceText, WithoutADigestAPageReadsOnlyUnderTheRoot) {
  profile();
  NEEDS_SAMPLES();
  forgetDigests();
  const std::vector<std::string> Shown = views("old.dwell");
  EXPECT_CONTAINS(Shown[0], "// in the program");
  EXPECT_CONTAINS(Shown[0], "is unchecked");
  EXPECT_LACKS(Shown[1], "// in the program");
  EXPECT_CONTAINS(page("--source-root src old.dwell"), "// in the program");
}

TEST_F(SourceText, NoPathLeadsAPageOutOfTheRoot) {
  profile();
  Here.run("mkdir sr; ln -s ../src/app.c sr/link.c; ln -s ../src sr/folder");
  for (const char *File :
       {"$PWD/src/app.c", "../src/app.c", "link.c", "folder/app.c"}) {
    SCOPED_TRACE(File);
    forgetDigests(File);
    EXPECT_LACKS(page("--source-root sr old.dwell"), "// in the program");
  }
}

} // namespace
} // namespace dwell::test
