// Every usual way to link gives the same counts.

#include "test/e2e/builds/Plugin.h"
#include "test/support/Scenario.h"

namespace dwell::test {
namespace {

struct Mode {
  const char *Name;
  const char *Compile;
  const char *Link;
};

void PrintTo(const Mode &Each, std::ostream *Out) { *Out << Each.Name; }

void expectIdentityCounts(const Outcome &Run) {
  EXPECT_EQ(Run.Err, "");
  EXPECT_EQ(Run.Dumps.size(), 1U);
  EXPECT_EQ(Run.function("everywhere").Calls, 5);
  EXPECT_EQ(Run.callsAt("/main/elsewhere/everywhere"), 3);
  EXPECT_EQ(Run.calls("local"), 11);
  EXPECT_EQ(Run.calls("main"), 1);
}

class LinkMode : public testing::TestWithParam<Mode> {};

TEST_P(LinkMode, GivesTheSameCounts) {
  const std::string Compile = GetParam().Compile, Link = GetParam().Link;
  if (Link.find("gold") != std::string::npos)
    NEEDS("ld.gold");
  Scenario("core/Identity.cpp")
      .build(
          R"($CC $OPT -Werror -c "$SRC" "$PROGRAMS/core/IdentityOther.cpp" )" +
          Compile + "\n$CC $OPT -Werror *.o -o app " + Link)
      .check(expectIdentityCounts);
}

constexpr const char *Sections = "-ffunction-sections -fdata-sections";
constexpr Mode Modes[] = {
    {"Static", "", "-static"},
    {"StaticPie", "-fPIE", "-static-pie"},
    {"StaticPieLld", "-fPIE", "-static-pie -fuse-ld=lld"},
    {"NoPie", "-fno-pie", "-no-pie"},
    {"StaticLibrariesOnly", "", "-Wl,-Bstatic -lm -Wl,-Bdynamic"},
    {"OwnLibc", "-fno-exceptions", "-nodefaultlibs -lc"},
    {"Stripped", "", "-s"},
    {"BfdCollecting", Sections, "-fuse-ld=bfd -Wl,--gc-sections"},
    {"GoldCollecting", Sections, "-fuse-ld=gold -Wl,--gc-sections"},
    {"LldCollecting", Sections, "-fuse-ld=lld -Wl,--gc-sections"},
    {"LldFolding", Sections, "-fuse-ld=lld -Wl,--icf=all"},
    {"ThinLto", "-flto=thin", "-flto=thin -fuse-ld=lld"},
    {"FullLto", "-flto=full", "-flto=full -fuse-ld=lld"},
    {"ThinLtoBfd", "-flto=thin", "-flto=thin -fuse-ld=bfd"},
};
INSTANTIATE_TEST_SUITE_P(Each, LinkMode, testing::ValuesIn(Modes));

TEST(Link, AProfiledLibraryNeedsNoSearchPath) {
  Scenario("core/Identity.cpp")
      .build(R"(
          $CC $OPT -Werror -fPIC -shared -Wl,-z,defs \
              "$PROGRAMS/core/IdentityOther.cpp" -o libother.so
          $CC $OPT -Werror "$SRC" -L. -lother -Wl,-rpath,'$ORIGIN' -o app)")
      .check(expectIdentityCounts);
}

TEST(Link, EveryLinkerExportsTheRuntime) {
  Sandbox Here;
  Here.write("app.c", "int main(void) {}");
  for (const std::string Linker : {"bfd", "lld", "gold"}) {
    NEEDS("ld." + Linker);
    std::string Exports = Here.run("dwell-cc app.c -fuse-ld=" + Linker +
                                   "\nnm -D --defined-only a.out")
                              .Out;
    EXPECT_CONTAINS(Exports, " __dwell_") << Linker;
    EXPECT_LACKS(Exports, " main") << Linker;
  }
}

TEST(Link, EveryLinkerTakesAProgramsVersionScript) {
  Sandbox Here;
  writeHostAndPlugin(Here);
  Here.write("named", "/* { */ # {\nHOST_1 { global: main; local: *; };");
  Here.write("unnamed", "# A comment\n{ global: main; local: *; };");
  Here.write("touch", "PLUGIN_1 { global: touch; local: *; };");
  for (const std::string Linker : {"bfd", "lld", "gold"}) {
    NEEDS("ld." + Linker);
    const std::string Build =
        "dwell-cc -Wl,--fatal-warnings -fuse-ld=" + Linker;
    Here.run(Build + " -fPIC -shared plugin.c -o plugin.so "
                     "-Wl,--version-script=touch,-z,defs");
    for (const auto &[Option, Speed] : std::map<std::string, std::string>{
             {"--version-script,named", "fast"},
             {"-version-script=unnamed", Linker == "bfd" ? "slow" : "fast"},
             {"--exclude-libs,ALL", "slow"}}) {
      SCOPED_TRACE(testing::Message() << Linker << " " << Option);
      EXPECT_EQ(
          Here.run(std::string(Build).append(" host.c -Wl,").append(Option) +
                   "; rm -f *.dwell; ./a.out")
              .Out,
          Speed + "\n");
      EXPECT_EQ(Here.profile().callsAt("/main/touch"), 1);
    }
  }
}

TEST(Link, ALibraryWithThreadStorageOpens) {
  Sandbox Here;
  writeHostAndPlugin(Here);
  Here.run(R"(
      clang -DUNPROFILED host.c
      dwell-cc -fPIC -shared plugin.c -o plugin.so
      ./a.out
      clang -Werror $(dwell config --cflags) -fPIC -shared plugin.c \
          $(dwell config --libs --shared) -o plugin.so
      ./a.out)");
  EXPECT_EQ(Here.profile().calls("touch"), 2);
  EXPECT_CONTAINS(Here.attempt("dwell config --cc --shared").Err,
                  "--shared goes with --libs");
}

TEST(Link, ThinLtoLeavesSkippedAndForeignCodeAlone) {
  Scenario("core/Identity.cpp")
      .build(R"(
          $PLAIN $OPT -flto=thin -c "$PROGRAMS/core/IdentityOther.cpp"
          $CC $OPT -flto=thin -fuse-ld=lld --dwell-skip='print*' "$SRC" *.o -o app)")
      .onlyUnder("auto")
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.calls("local"), 4);
        EXPECT_FALSE(Run.has("elsewhere"));
        EXPECT_FALSE(Run.has("print"));
      });
}

void expectNoReportFrom(const std::string &Sanitizers) {
  // Older sanitizers cannot start under the address randomisation of newer
  // kernels, and leak detection needs ptrace, which containers may forbid.
  Scenario("core/Threads.c")
      .flags("-fsanitize=" + Sanitizers)
      .run("ASAN_OPTIONS=detect_leaks=0 DWELL_INTERVAL=0.01 setarch -R ./app")
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.Err, "");
        EXPECT_EQ(Run.callsAt("/worker/leaf"), 4'000'000);
      });
}

TEST(Sanitizers, AddressAndUndefinedFindNothing) {
  expectNoReportFrom("address,undefined");
}

TEST(Sanitizers, ThreadFindsNothing) { expectNoReportFrom("thread"); }

} // namespace
} // namespace dwell::test
