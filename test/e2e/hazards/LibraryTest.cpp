// Libraries that are loaded and unloaded, some with their own copy of the
// runtime.

#include "test/support/Scenario.h"

namespace dwell::test {
namespace {

Scenario extensionHost(const std::string &LibraryFlags) {
  return Scenario("hazards/libraries/ExtensionHost.c").build(R"(
      echo '{ global: activate; local: *; };' > only-activate
      for name in red blue; do
        $CC $OPT -fPIC -shared -DNAME=$name "$PROGRAMS/hazards/libraries/Extension.c" \
            -o $name.so )" + LibraryFlags + R"(
      done
      $CC $OPT "$SRC" -o app
      $CC $OPT "$SRC" -o hiding -Wl,--exclude-libs,ALL
      $PLAIN $OPT "$SRC" -o plain)");
}

TEST(Libraries, ShareTheProgramsTreeAndKeepTheirNames) {
  for (const char *Flags :
       {"", "-fvisibility=hidden -Wl,--version-script=only-activate,-z,defs"})
    extensionHost(Flags).run("./app && ./hiding").check([](const Outcome &Run) {
      EXPECT_EQ(Run.Dumps.size(), 2U);
      EXPECT_EQ(Run.callsAt("/main/borrow/activate/red"), 2 * 4);
      EXPECT_EQ(Run.callsAt("/main/borrow/activate/blue"), 2 * 4);
    });
}

TEST(Libraries, AreProfiledInAHostThatIsNot) {
  extensionHost("").run("./plain").check([](const Outcome &Run) {
    EXPECT_EQ(Run.Dumps.size(), 1U);
    EXPECT_EQ(Run.callsAt("/activate/red"), 4);
    EXPECT_EQ(Run.callsAt("/activate/blue"), 4);
  });
}

/// Builds three libraries and three programs that load them:
///
///   shared.so    uses libdwell.so
///   archive.so   contains libdwell.a
///   hidden.so    contains libdwell.a and hides its symbols
///   plain        has no runtime
///   unexported   contains libdwell.a and does not export it
///   exported     contains libdwell.a and exports it
class Copies : public testing::Test {
protected:
  void SetUp() override {
    Folder.write("hide", "{ global: entry; local: *; };");
    Folder.run(R"(
      export CPATH="$SOURCE"
      cp "$SOURCE"/test/e2e/programs/hazards/libraries/{Library,Loader}.c .
      archive="$PREFIX/lib/libdwell.a"
      dwell-cc -O2 -fPIC -c Library.c Loader.c
      dwell-cc -shared Library.o -o shared.so
      clang -shared Library.o "$archive" -o archive.so
      clang -shared Library.o "$archive" -Wl,--version-script=hide -o hidden.so
      clang Loader.c -o plain
      clang Loader.o "$archive" -o unexported
      dwell-cc Loader.o -o exported)");
  }

  Sandbox Folder;
};

TEST_F(Copies, InAnyMixMakeOneProfile) {
  for (const std::string Loader : {"./plain", "./unexported", "./exported"})
    for (const char *Libraries : {" ./shared.so ./archive.so ./hidden.so",
                                  " ./archive.so ./hidden.so ./shared.so",
                                  " ./hidden.so ./shared.so ./archive.so"}) {
      SCOPED_TRACE(Loader + Libraries);
      EXPECT_EQ(Folder.run("rm -f *.dwell; " + Loader + Libraries).Err, "");
      EXPECT_EQ(Folder.dumps().size(), 1U);
      EXPECT_EQ(Folder.profile().callsAt(
                    Loader == "./plain" ? "/entry/work" : "/main/entry/work"),
                600'000);
    }
}

TEST_F(Copies, ALibrarysConstructorMayEndTheProgram) {
  for (const std::string Link : {"dwell-cc Loader.o", "clang Loader.c"}) {
    Folder.run(Link + R"( -I"$SOURCE" -Wl,--no-as-needed ./shared.so -o app)");
    for (const auto &[How, Status] :
         std::map<std::string, int>{{"abort", 134}, {"exit", 3}}) {
      SCOPED_TRACE(testing::Message() << Link << ", " << How);
      EXPECT_EQ(
          Folder.attempt("rm -f *.dwell; AT_LOAD=" + How + " ./app").Status,
          Status);
      EXPECT_EQ(Folder.profile().calls("work"), 100'000);
    }
  }
}

TEST_F(Copies, ALibraryOfALibraryMayEndTheProgram) {
  Folder.run(R"(
    clang -shared -x c /dev/null -x none -Wl,--no-as-needed ./archive.so -o outer.so
    clang Loader.c -I"$SOURCE" -Wl,--no-as-needed ./outer.so -o app)");
  EXPECT_EQ(Folder.attempt("AT_LOAD=exit ./app").Status, 3);
  EXPECT_EQ(Folder.profile().calls("work"), 100'000);
}

TEST_F(Copies, APipeGetsOneDumpFromALoadedLibrary) {
  const Finished Done =
      Folder.run("DWELL_OUT=/dev/stdout ./plain ./shared.so | cat >out.dwell");
  EXPECT_EQ(Done.Err, "");
  EXPECT_EQ(Folder.run(R"(grep -c '"end"' out.dwell)").Out, "1\n");
  EXPECT_EQ(Folder.profile().calls("work"), 200'000);
}

TEST_F(Copies, ObjectsOfAnotherAbiAreRefusedByName) {
  Folder.run(R"(
    sed 's/__dwell_runtime_abi_[0-9]/__dwell_runtime_abi_0/g' Library.o >old.o
    dwell-cc -shared old.o -o old.so)");
  const char *Cure = "abi_0_is_needed__link_the_libdwell_that_came_with";
  EXPECT_CONTAINS(Folder.attempt("dwell-cc Loader.o old.o").Err, Cure);
  EXPECT_CONTAINS(Folder.run("./exported ./old.so ./shared.so").Out, Cure);
  EXPECT_EQ(Folder.profile().calls("entry"), 2);
}

} // namespace
} // namespace dwell::test
