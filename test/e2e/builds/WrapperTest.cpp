// Checks that dwell-cc and dwell-c++ do all that build systems expect of a
// compiler.

#include "test/support/Build.h"
#include "test/support/Expect.h"
#include "test/support/Sandbox.h"

namespace dwell::test {
namespace {

class Wrapper : public testing::Test {
protected:
  Wrapper() {
    Here.write("app.c", "void noise(void) {}\n"
                        "void transmit(void) {}\n"
                        "int main(void) { noise(); transmit(); return 0; }\n");
  }

  /// Expects the script to succeed with nothing on standard error, and returns
  /// its output.
  std::string quietly(const std::string &Script) {
    Finished Done = Here.run(Script);
    EXPECT_EQ(Done.Err, "") << Script;
    return Done.Out;
  }

  /// Expects the script to fail without crashing, and returns its standard
  /// error.
  std::string complaint(const std::string &Script) {
    Finished Done = Here.attempt(Script);
    EXPECT_TRUE(Done.Status == 1 || Done.Status == 2)
        << Done.Status << Done.Err;
    EXPECT_LACKS(Done.Err, "PLEASE submit");
    return Done.Err;
  }

  Profile profileOfApp() {
    quietly("rm -f *.dwell; ./app");
    return Here.profile();
  }

  Sandbox Here;
};

TEST_F(Wrapper, AnswersQueriesAsClangDoes) {
  for (const std::string Query :
       {"--version", "-v", "-dumpversion", "-dumpmachine", "-print-search-dirs",
        "-print-prog-name=ld", "-dM -E - < /dev/null", "-E -P app.c", ""}) {
    Finished Ours = Here.attempt("dwell-cc " + Query);
    Finished Theirs = Here.attempt("clang " + Query);
    EXPECT_EQ(Ours.Status, Theirs.Status) << Query;
    EXPECT_EQ(Ours.Out, Theirs.Out) << Query;
    EXPECT_EQ(Ours.Err, Theirs.Err) << Query;
  }
}

TEST_F(Wrapper, AddsNoWarningToAnyStep) {
  Here.write("a.s", ".section .note.GNU-stack,\"\",%progbits\n");
  quietly(R"(
      cc='dwell-cc -Werror -Weverything -Wno-missing-prototypes
          -Wno-missing-noreturn --dwell-skip=noise'
      cp a.s b.S
      $cc -fsyntax-only app.c
      $cc -c a.s b.S
      $cc -MD -MF app.d -c app.c
      $cc -M app.c
      $cc -S app.c
      $cc -E app.c -o /dev/null
      $cc app.s a.o b.S -o app)");
  EXPECT_EQ(profileOfApp().callsAt("/main/transmit"), 1);
}

TEST_F(Wrapper, KeepsTheWarningAboutTheUsersUnusedFlags) {
  EXPECT_CONTAINS(complaint("dwell-cc -Werror -c app.c -lm"), "-lm");
}

TEST_F(Wrapper, PreprocessedSourceCompilesWithItsOwnLocations) {
  EXPECT_EQ(quietly("echo __STDC__ | dwell-cc -E - | tail -n 1"), "1\n");
  quietly("dwell-cc -E app.c -o app.i && dwell-cc -Werror app.i -o app");
  Row Main = profileOfApp().function("main");
  EXPECT_EQ(Main.File, Here.path() + "/app.c");
  EXPECT_EQ(Main.Line, 3);
}

TEST_F(Wrapper, LinksSourceFromStandardInput) {
  quietly("dwell-cc -Werror -x c - -o app < app.c");
  EXPECT_EQ(profileOfApp().calls("noise"), 1);
}

TEST_F(Wrapper, LinksWhateverTheLinkerIsTold) {
  quietly("dwell-cc -Xlinker -E -Xlinker -S -o app -- app.c");
  EXPECT_EQ(profileOfApp().calls("noise"), 1);
}

TEST_F(Wrapper, PartialLinksLeaveTheRuntimeOut) {
  for (const std::string Partial : {"-r", "-nostdlib -no-pie -Wl,-r"}) {
    quietly("dwell-cc -c app.c; dwell-cc app.o -o part.o " + Partial);
    EXPECT_CONTAINS(quietly("nm --undefined-only part.o"), "__dwell_");
    quietly("dwell-cc part.o -o app");
    EXPECT_EQ(profileOfApp().calls("noise"), 1);
  }
}

TEST_F(Wrapper, ReadsNestedResponseFilesAsWindowsSavesThem) {
  Here.write("outer", "\xef\xbb\xbf-Werror\r\n@inner\r\n-o 'my app'\r\n");
  Here.write("inner", "--dwell-skip=noise -x c app.c");
  quietly("dwell-cc @outer && mv 'my app' app");
  Profile Got = profileOfApp();
  EXPECT_FALSE(Got.has("noise"));
  EXPECT_EQ(Got.calls("transmit"), 1);
}

TEST_F(Wrapper, TakesResponseFilesLongerThanACommandLine) {
  quietly(R"(dwell-cc -c app.c
             printf -- '-L"/not there/%02000d"\n' {1..1500} > long
             dwell-cc @long app.o -o app)");
  EXPECT_EQ(profileOfApp().calls("noise"), 1);
}

TEST_F(Wrapper, BuildsAndUsesPrecompiledHeaders) {
  Here.write("all.h", "#include <dwell.h>\n"
                      "DWELL_KEEP inline int twice(int X) { return 2 * X; }\n");
  Here.write("app.cpp", "int main() { return twice(0); }\n");
  quietly(R"(dwell-c++ -O2 -Werror -x c++-header all.h -o all.pch
             dwell-c++ -O2 -Werror -include-pch all.pch app.cpp -o app)");
  EXPECT_EQ(profileOfApp().callsAt("/main/twice"), 1);
}

TEST_F(Wrapper, WorksUnderAnotherName) {
  Here.write("app.cpp", "int main() { delete new int; }\n");
  quietly(R"(ln -s "$PREFIX/bin/dwell-c++" cc; ./cc app.cpp -o app)");
  EXPECT_EQ(profileOfApp().calls("main"), 1);
}

TEST_F(Wrapper, TheUsersOwnRemarksStillShowAndLocationsStay) {
  Finished Built = Here.run("dwell-cc -O2 -Rpass=inline app.c -o app");
  EXPECT_CONTAINS(Built.Err, "'noise' inlined into 'main'");
  EXPECT_EQ(profileOfApp().function("main").Line, 3);
  EXPECT_CONTAINS(
      Here.run("dwell-cc -Rpass-missed=dwell --dwell-skip=noise -c app.c").Err,
      "remark");
}

TEST_F(Wrapper, OptionsMayRepeat) {
  quietly("dwell-cc --dwell-whole-loops --dwell-whole-loops --dwell-skip=noise "
          "--dwell-skip='trans*' app.c -o app");
  const Profile Run = profileOfApp();
  EXPECT_EQ(Run.Functions.size() - Run.has(NoFunction), 1U);
}

TEST_F(Wrapper, AMistakenOptionGetsItsCure) {
  EXPECT_EQ(complaint("dwell-cc --dwell-extrenal=f app.c"),
            "dwell-cc: unknown option --dwell-extrenal; did you mean "
            "--dwell-external=GLOB?\n");
  EXPECT_EQ(complaint("dwell-c++ --dwell-skip noise app.c"),
            "dwell-c++: --dwell-skip needs a value: --dwell-skip=GLOB\n");
  EXPECT_EQ(complaint("dwell-cc --dwell-whole-loops=no app.c"),
            "dwell-cc: --dwell-whole-loops takes no value\n");
  EXPECT_CONTAINS(complaint("dwell-cc --dwell-runtime=nowhere app.c"),
                  "nowhere: No such file");
}

TEST_F(Wrapper, ThePluginKnowsEveryOptionThatHelpLists) {
  EXPECT_EQ(quietly(R"(
      touch FILE; mkdir FOLDER
      options=$(dwell-cc --help | sed -n 's/^  \(--dwell-[^ ]*\).*/\1/p')
      options=${options/LEVEL/paths}
      dwell-cc $options -c app.c
      echo $options | wc -w)"),
            "14\n");
}

TEST_F(Wrapper, ReadsAListFileAsPeopleSaveIt) {
  Here.write("my rules.txt", "\xef\xbb\xbf# the rules\r\n\r\n"
                             "  external   trans*  \r\nskip\tnoise # chatty");
  quietly("dwell-cc --dwell-list='my rules.txt' app.c -o app");
  Profile Got = profileOfApp();
  EXPECT_EQ(Got.function("transmit").Kind, "external");
  EXPECT_FALSE(Got.has("noise"));
}

TEST_F(Wrapper, AMistakeInAListFileIsACompilerError) {
  Here.write("rules", "skip noise\nskpi main\n");
  EXPECT_CONTAINS(complaint("dwell-cc --dwell-list=rules -c app.c"), "rules:2");
  EXPECT_CONTAINS(complaint("dwell-cc --dwell-list=lost -c app.c"), "lost");
}

TEST_F(Wrapper, AnotherClangIsToldWhichOneThePluginIsFor) {
  int Tried = 0;
  for (int Version = 14; Version <= 22; ++Version) {
    const std::string Other = "clang-" + std::to_string(Version);
    if (Version == build::LLVMVersion || !Here.has(Other))
      continue;
    ++Tried;
    for (const char *Flags : {" -fpass-plugin=$(dwell config --plugin)",
                              " $(dwell config --cflags)"}) {
      std::string Said = complaint(Other + Flags + " -c app.c");
      EXPECT_CONTAINS(Said, "dwell");
      EXPECT_CONTAINS(Said, std::to_string(build::LLVMVersion));
    }
  }
  if (Tried == 0)
    SKIP_FOR_WANT_OF("a clang of another version");
}

} // namespace
} // namespace dwell::test
