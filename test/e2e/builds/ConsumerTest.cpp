// Projects that keep their own clang and take dwell through CMake or
// pkg-config.

#include "rt/abi/PluginOptions.h"
#include "test/e2e/builds/Plugin.h"
#include "test/e2e/builds/Project.h"
#include "test/support/Build.h"

#include <cctype>

namespace dwell::test {
namespace {

class Consumer : public Project {
protected:
  Consumer() {
    Here.set("CC", "clang");
    Here.set("CXX", "clang++");
  }

  /// $PREFIX/bin is on PATH, and so find_package finds the build tree.
  void writeProject(
      const std::string &Targets,
      const std::string &GetDwell = "find_package(dwell 0.1 REQUIRED)") {
    Here.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.21)\n"
                                 "project(tea C CXX)\n" +
                                     GetDwell + "\n" + Targets + "\n");
  }

  /// Expects CMake to fail, and returns its message joined into one line.
  std::string refusal() {
    return Here.run("! cmake -B out 2> said >&2; tr -s ' \n' ' ' < said").Out;
  }
};

constexpr const char *LibraryAndProgram = R"(
    add_library(kettle kettle.cpp)
    add_executable(app app.c)
    target_link_libraries(app kettle)
    dwell_instrument(kettle EXTERNAL "Kettle<int>::*" "a, \"b\"" WHOLE_LOOPS)
    dwell_instrument(app))";

TEST_F(Consumer, FindPackageWithStaticAndSharedLibraries) {
  writeProject(LibraryAndProgram);
  for (const std::string Shared : {"OFF", "ON"}) {
    Here.run("cmake -B out -DBUILD_SHARED_LIBS=" + Shared + "; make -C out");
    EXPECT_EQ(kindOfHeatIn("out/app"), "external");
    EXPECT_EQ(Here.attempt("ldd out/app | grep -q libdwell").Status == 0,
              Shared == "ON");
  }
}

TEST_F(Consumer, AProfiledStaticLibraryBringsTheRuntime) {
  Here.write("host.c", "int brew(int); int main(void) { return !brew(4); }");
  writeProject(R"(add_library(kettle STATIC kettle.cpp)
                  dwell_instrument(kettle SKIP brew LINES "*::heat")
                  add_executable(host host.c)
                  target_link_libraries(host PRIVATE kettle))");
  Here.run("cmake -B out && make -C out");
  Profile Got = profileOf("out/host");
  EXPECT_EQ(Got.callsAt("/Kettle<int>::heat"), 4);
  EXPECT_FALSE(Got.Lines.empty());
}

TEST_F(Consumer, APluginBindsToTheProgramsRuntimeWhereThatIsSafe) {
  writeHostAndPlugin(Here);
  Here.write("alone.c", "int main(void) {}");
  writeProject(R"(add_library(plugin MODULE plugin.c)
                  set_target_properties(plugin PROPERTIES PREFIX "")
                  add_executable(host host.c)
                  add_executable(alone alone.c)
                  foreach(Target plugin host alone)
                    dwell_instrument(${Target})
                  endforeach()
                  add_library(options INTERFACE)
                  target_compile_options(options INTERFACE -fPIC)
                  target_link_libraries(options INTERFACE -static-pie)
                  target_link_libraries(alone options))");
  Here.run("cmake -B out -G Ninja && ninja -C out");
  EXPECT_EQ(Here.run("cd out; ./host").Out, "fast\n");
  EXPECT_EQ(Here.profile().callsAt("/main/touch"), 1);
  EXPECT_EQ(profileOf("out/alone").calls("main"), 1);
}

TEST_F(Consumer, LineTablesAndABuildIdYieldToTheProjectsFlags) {
  writeProject(LibraryAndProgram);
  const std::string Build = "; make -C out; readelf -n out/app\n"
                            "llvm-dwarfdump out/libkettle.a";
  const std::string Usual = Here.run("cmake -B out" + Build).Out;
  EXPECT_CONTAINS(Usual, "version = 0x0004");
  EXPECT_LACKS(Usual, "Cups");
  EXPECT_CONTAINS(Here.read("out/CMakeFiles/app.dir/link.txt"), "build-id");
  EXPECT_CONTAINS(Usual, "Build ID");

  const std::string Chosen =
      Here.run("cmake -B out -DCMAKE_BUILD_TYPE=Debug "
               "-DCMAKE_EXE_LINKER_FLAGS=-Wl,--build-id=none" +
               Build)
          .Out;
  EXPECT_CONTAINS(Chosen, "Cups");
  EXPECT_LACKS(Chosen, "Build ID");
}

TEST_F(Consumer, CcacheSeesAChangedListFileOrPlugin) {
  NEEDS("ccache");
  Here.set("CCACHE_DIR", Here.path() + "/cache");
  writeProject(R"(add_executable(app app.c kettle.cpp)
                  dwell_instrument(app LIST rules))");
  Here.run(R"(mkdir copy; cp -r "$PREFIX"/{bin,include,lib} copy; touch rules
              cmake -B out -G Ninja -DCMAKE_PREFIX_PATH="$PWD/copy" \
                    -DCMAKE_{C,CXX}_COMPILER_LAUNCHER=ccache
              ninja -C out)");
  EXPECT_EQ(kindOfHeatIn("out/app"), "function");
  Here.run("echo 'external Kettle*' > rules; ninja -C out");
  EXPECT_EQ(kindOfHeatIn("out/app"), "external");

  const std::string Rebuild =
      "ccache --zero-stats; ninja -C out; ccache --print-stats";
  EXPECT_CONTAINS(Here.run("ninja -C out clean;" + Rebuild).Out,
                  "\ncache_miss\t0");
  EXPECT_CONTAINS(Here.run("echo >> copy/lib/libdwell-pass.so;" + Rebuild).Out,
                  "\ncache_miss\t2");
}

TEST_F(Consumer, AWrongCompilerIsReportedAtConfigureTime) {
  writeProject(LibraryAndProgram);
  Here.set("CC", "gcc");
  const std::string Said = refusal();
  EXPECT_CONTAINS(Said, "dwell_instrument(app): this dwell needs clang " +
                            std::to_string(build::LLVMVersion) +
                            ", and the C compiler is GNU");
  EXPECT_LACKS(Said, "dwell_instrument(kettle)");
}

TEST_F(Consumer, AMistakenKeywordIsNamedWithOneForEachOption) {
  writeProject("add_executable(app app.c)\ndwell_instrument(app EXTERNALS f)");
  std::string Keywords;
  for (const abi::CompileOption &Option : abi::PluginOptions) {
    for (const char Letter : std::string_view(Option.Name))
      Keywords += Letter == '-' ? '_' : static_cast<char>(std::toupper(Letter));
    Keywords += ' ';
  }
  EXPECT_CONTAINS(refusal(), "EXTERNALS is none of " + Keywords);
}

TEST_F(Consumer, HeapLinksTheRecorderIntoDynamicAndStaticPrograms) {
  Here.write("leak.cpp", "int *volatile Kept; int main() { Kept = new int; }");
  writeProject(R"(add_executable(dynamic leak.cpp)
                  dwell_instrument(dynamic HEAP)
                  add_executable(alone leak.cpp)
                  dwell_instrument(alone HEAP)
                  target_link_options(alone PRIVATE -static))");
  Here.run("cmake -B out && make -C out");
  for (const char *Program : {"out/dynamic", "out/alone"}) {
    const Profile Got = profileOf(Program);
    EXPECT_EQ(Got.function("main").LiveBytes, 4);
    EXPECT_LACKS(Got.Warnings, "heap");
  }
  writeProject("add_library(kettle kettle.cpp)\ndwell_instrument(kettle HEAP)");
  EXPECT_CONTAINS(refusal(), "HEAP belongs to the executable");
}

TEST_F(Consumer, PkgConfig) {
  NEEDS("pkg-config");
  Here.run(R"(
      export PKG_CONFIG_PATH=$PREFIX/lib/pkgconfig
      $(pkg-config --variable=cxx dwell) -Werror -fPIC -shared kettle.cpp \
          $(pkg-config --cflags --libs dwell-shared) -o libkettle.so
      $(pkg-config --variable=cc dwell) -Werror app.c ./libkettle.so \
          $(pkg-config --cflags --libs dwell) -o app)");
  EXPECT_EQ(kindOfHeatIn("./app"), "function");
  EXPECT_CONTAINS(Here.run("llvm-dwarfdump libkettle.so").Out, "kettle.cpp");
}

TEST_F(Consumer, DwellConfig) {
  Here.run(R"(
      $(dwell config --cxx) -Werror $(dwell config --cflags) -c kettle.cpp
      $(dwell config --cc) -Werror $(dwell config --cflags) app.c kettle.o \
          $(dwell config --libs) -o app)");
  EXPECT_EQ(kindOfHeatIn("./app"), "function");
}

TEST_F(Consumer, FetchContentBuildsNoTestsAndKeepsTheProjectsFlagsOut) {
  NEEDS("git");
  Here.run(R"(mkdir upstream; cd upstream; git init -q -b main
              cp -r "$SOURCE"/{CMakeLists.txt,LICENSE,cli,cmake,common,docs,pass,rt,scripts} .
              git add .
              git -c user.name=test -c user.email=test@localhost commit -qm all)");
  // The copy has no tests to build, and a plugin with ASan would not load.
  writeProject(LibraryAndProgram, R"(
      enable_testing()
      set(BUILD_TESTING ON)
      add_compile_options(-fsanitize=address)
      add_link_options(-fsanitize=address)
      include(FetchContent)
      FetchContent_Declare(dwell GIT_REPOSITORY "file://${PROJECT_SOURCE_DIR}/upstream" GIT_TAG main)
      FetchContent_MakeAvailable(dwell))");
  Here.run("cmake -B out -G Ninja -DCMAKE_BUILD_TYPE=Debug -DDWELL_WERROR=ON\n"
           "ninja -C out app");
  EXPECT_EQ(kindOfHeatIn("ASAN_OPTIONS=detect_leaks=0 setarch -R out/app"),
            "external");
  EXPECT_CONTAINS(Here.run("ctest --test-dir out -N").Out, "Total Tests: 0");
}

} // namespace
} // namespace dwell::test
