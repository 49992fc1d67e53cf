// Build systems and ccache, with the wrappers as their compilers.

#include "test/e2e/builds/Project.h"
#include "test/support/Build.h"

namespace dwell::test {
namespace {

class BuildSystem : public Project {
protected:
  BuildSystem() {
    Here.set("CC", "dwell-cc");
    Here.set("CXX", "dwell-c++");
    Here.set("CFLAGS", "-O2 -Wall -Werror");
    Here.set("CXXFLAGS", "-O2 -Wall -Werror --dwell-external=Kettle*");
  }
};

TEST_F(BuildSystem, MakeRebuildsWhenAListFileChanges) {
  Here.write("rules", "");
  Here.write("Makefile", "CXXFLAGS = -MMD -MP --dwell-list=rules\n"
                         "app: app.o kettle.o\n"
                         "-include kettle.d\n");
  Here.run("make app && make --question app");
  EXPECT_EQ(kindOfHeatIn("./app"), "function");
  Here.run(
      "touch -d '1 hour ago' *; echo 'external Kettle*' > rules; make app");
  EXPECT_EQ(kindOfHeatIn("./app"), "external");
}

TEST_F(BuildSystem, CMakeWithProbesResponseFilesAndPrecompiledHeaders) {
  Here.write("CMakeLists.txt", R"(
      cmake_minimum_required(VERSION 3.21)
      project(tea C CXX)
      include(CheckCCompilerFlag)
      include(CheckFunctionExists)
      check_c_compiler_flag(-Wshadow REAL_FLAG)
      check_c_compiler_flag(-Wno-such-flag FAKE_FLAG)
      check_function_exists(brew FAKE_FUNCTION)
      if(NOT REAL_FLAG OR FAKE_FLAG OR FAKE_FUNCTION)
        message(FATAL_ERROR "a probe gave the wrong answer")
      endif()
      add_library(kettle SHARED kettle.cpp)
      target_precompile_headers(kettle PRIVATE <vector>)
      add_executable(app app.c)
      target_link_libraries(app kettle)
      )");
  Here.run("cmake -B out -G Ninja -DCMAKE_NINJA_FORCE_RESPONSE_FILE=ON\n"
           "ninja -C out");
  EXPECT_EQ(kindOfHeatIn("out/app"), "external");
  EXPECT_CONTAINS(Here.run("ninja -C out").Out, "no work to do");
}

TEST_F(BuildSystem, CMakeWithLinkTimeOptimisation) {
  Here.write("CMakeLists.txt", R"(
      cmake_minimum_required(VERSION 3.21)
      project(tea C CXX)
      set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
      add_library(kettle STATIC kettle.cpp)
      add_executable(app app.c)
      target_link_libraries(app kettle)
      )");
  Here.run("cmake -B out -G Ninja && ninja -C out");
  EXPECT_EQ(kindOfHeatIn("out/app"), "external");
}

TEST_F(BuildSystem, CMakeScansSourcesAndBuildsModules) {
  if (build::LLVMVersion < 16)
    GTEST_SKIP() << "CMake scans only for clang 16 and later";
  NEEDS("clang-scan-deps");
  Here.write("CMakeLists.txt", R"(
      cmake_minimum_required(VERSION 3.28)
      project(tea C CXX)
      set(CMAKE_CXX_STANDARD 20)
      add_executable(app app.c kettle.cpp pour.cpp)
      target_sources(app PRIVATE FILE_SET CXX_MODULES FILES cup.cppm)
      )");
  Here.write("cup.cppm", "export module cup;\nexport int fill() { return 1; }");
  Here.write("pour.cpp", "#include <dwell.h>\nimport cup;\nint Full = fill();");
  const Finished Configured = Here.attempt("${CMAKE:-cmake} -B out -G Ninja");
  if (Configured.Err.find("3.28 or higher is required") != std::string::npos)
    GTEST_SKIP() << "needs CMake 3.28 or later, on PATH or named by $CMAKE";
  ASSERT_EQ(Configured.Status, 0) << Configured.Err;
  Here.run("ninja -C out");
  EXPECT_EQ(kindOfHeatIn("out/app"), "external");
  EXPECT_CONTAINS(Here.run("ninja -C out").Out, "no work to do");
}

TEST_F(BuildSystem, Meson) {
  NEEDS("meson");
  Here.write("pch/all.hpp", "#include <vector>\n");
  Here.write("meson.build", R"(
      project('tea', 'c', 'cpp', default_options: ['werror=true'])
      cc = meson.get_compiler('c')
      assert(cc.get_id() == 'clang')
      assert(cc.has_argument('-Wshadow') and not cc.has_argument('-Wno-such'))
      assert(cc.has_function('puts') and not cc.has_function('brew'))
      assert(cc.sizeof('char') == 1 and cc.get_define('__STDC__') == '1')
      kettle = shared_library('kettle', 'kettle.cpp', cpp_pch: 'pch/all.hpp')
      executable('app', 'app.c', link_with: kettle)
      )");
  Here.run("meson setup out && ninja -C out");
  EXPECT_EQ(kindOfHeatIn("out/app"), "external");
}

TEST_F(BuildSystem, AutotoolsWithLibtool) {
  NEEDS("autoreconf automake libtoolize");
  Here.write("configure.ac", R"(AC_INIT([tea], [1])
AM_INIT_AUTOMAKE([foreign])
AC_PROG_CC
AC_PROG_CXX
LT_INIT([disable-static])
AC_CHECK_HEADER([dwell.h], [], [AC_MSG_ERROR([no header])])
AC_CHECK_FUNC([brew], [AC_MSG_ERROR([a function that is not there])])
AC_RUN_IFELSE([AC_LANG_PROGRAM()], [], [AC_MSG_ERROR([nothing runs])])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
)");
  Here.write("Makefile.am", "lib_LTLIBRARIES = libkettle.la\n"
                            "libkettle_la_SOURCES = kettle.cpp\n"
                            "bin_PROGRAMS = app\n"
                            "app_LDADD = libkettle.la\n");
  // Autoconf's test programs cause warnings, so -Werror is left out.
  Here.run(R"(autoreconf --install
              ./configure CFLAGS=-O2 CXXFLAGS="${CXXFLAGS/-Werror}" --prefix="$PWD/out"
              make install)");
  EXPECT_EQ(kindOfHeatIn("out/bin/app"), "external");
}

/// The parameter is the variable that selects one of ccache's modes. Each mode
/// decides in its own way whether a cached object is still valid.
class Ccache : public Project,
               public testing::WithParamInterface<const char *> {
protected:
  /// Builds the program, and returns the name of the statistic that ccache
  /// incremented.
  std::string build(const std::string &Flags) {
    // ccache does not cache a result if an input has only just been changed.
    return Here
        .run(
            R"(touch -d '1 hour ago' rules *.c* copy/lib/*; ccache --zero-stats >&2
                ccache copy/bin/dwell-c++ -MD -c kettle.cpp )" +
            Flags + R"(
                dwell-cc app.c kettle.o -o app
                ccache --print-stats | grep -oP '^(\w+_cache_hit|cache_miss)(?=\t1)')")
        .Out;
  }
};

TEST_P(Ccache, HitsOnlyWhileNothingHasChanged) {
  NEEDS("ccache");
  Here.set("CCACHE_DIR", Here.path() + "/cache");
  Here.set("CCACHE_SLOPPINESS", "include_file_ctime");
  Here.set(GetParam(), "1");
  Here.run(R"(mkdir -p copy/bin copy/lib; touch rules
              cp "$PREFIX/bin/dwell-c++" copy/bin
              cp -r "$PREFIX"/lib/{libdwell-pass.so,dwell} copy/lib)");

  EXPECT_EQ(build("--dwell-list=rules"), "cache_miss\n");
  EXPECT_EQ(build("--dwell-list=rules"),
            GetParam() == std::string("CCACHE_NODIRECT")
                ? "preprocessed_cache_hit\n"
                : "direct_cache_hit\n");
  EXPECT_EQ(kindOfHeatIn("./app"), "function");

  Here.write("rules", "external Kettle*\n");
  EXPECT_EQ(build("--dwell-list=rules"), "cache_miss\n");
  EXPECT_EQ(kindOfHeatIn("./app"), "external");

  Here.run("echo >> copy/lib/libdwell-pass.so");
  EXPECT_EQ(build("--dwell-list=rules"), "cache_miss\n");

  EXPECT_EQ(build("--dwell-external='Pot*'"), "cache_miss\n");
  EXPECT_EQ(kindOfHeatIn("./app"), "function");
  EXPECT_EQ(build("--dwell-external='Kettle*'"), "cache_miss\n");
  EXPECT_EQ(kindOfHeatIn("./app"), "external");
}

INSTANTIATE_TEST_SUITE_P(Mode, Ccache,
                         testing::Values("CCACHE_DIRECT", "CCACHE_NODIRECT",
                                         "CCACHE_DEPEND"),
                         [](const auto &Info) { return Info.param; });

} // namespace
} // namespace dwell::test
