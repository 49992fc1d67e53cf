// Installed and packaged copies work from wherever they end up.

#include "test/e2e/builds/Project.h"
#include "test/support/Build.h"

namespace dwell::test {
namespace {

class Package : public Project {
protected:
  void expectEveryCommandToWork() {
    const Finished Run = Here.run(R"(
        dwell run --heap -o heap.out ./app
        for flags in "" -static; do
          dwell-c++ $flags --dwell-heap --dwell-timed=order -x c app.c -x c++ kettle.cpp -o linked
          DWELL_TIMELINE=1M DWELL_OUT=linked.out ./linked
          dwell diff --fail-allocs 0 linked.out linked.out
        done
        for command in report tree lines phases slowest "callers order" "lines --asm" \
            "html -o page.html" "merge -o merged.out" "export --format trace"; do
          dwell $command linked.out
        done
        dwell-c++ --dwell-count=work -x c app.c -x c++ kettle.cpp -o counted
        DWELL_OUT=work.out ./counted
        dwell diff --fail-work 0 work.out work.out
        dwell growth --fail-above 1.5 --format html -o growth.html --sizes 1,2,4 -- ./counted {}
        dwell record --help; dwell top --help)");
    EXPECT_CONTAINS(Run.Err, "Who held the peak");
    EXPECT_LACKS(Run.Out, "another definition");
  }

  /// Moves the prefix \p Installed, and profiles with nothing else on PATH.
  void expectToWorkWhenMoved(const std::string &Installed) {
    Here.run("mv " + Installed + " 'moved, here'");
    const std::string Moved = Here.path() + "/moved, here";
    Here.set("MOVED", Moved);
    Here.set("PATH", Moved + "/bin:/usr/bin:/bin:" + build::CMakeBinDir);

    // The checkout and the build tree cannot be removed while a test runs.
    // Instead, check that no installed path refers to them.
    const std::string Leads = Here.run(R"(
        exec 2>&1
        dwell-cc -### app.c; dwell-c++ -### -shared kettle.cpp
        dwell config --cflags --libs --plugin
        readelf --dynamic "$MOVED"/bin/dwell{,-c*} "$MOVED"/lib/*.so
        cat "$MOVED"/lib/{cmake/dwell,pkgconfig}/* "$MOVED"/bin/dwell-llvm-*)")
                                  .Out;
    EXPECT_LACKS(Leads, std::string(build::SourceDir) + "/");
    EXPECT_LACKS(Leads, std::string(build::Prefix) + "/");

    EXPECT_CONTAINS(Here.run(R"(
        dwell-c++ -fPIC -shared kettle.cpp -o libkettle.so
        dwell-cc app.c ./libkettle.so -o app
        dwell-llvm-ar --version; dwell-llvm-ranlib --version
        test -x "$MOVED/bin/dwell-clang-scan-deps"
        dwell run ./app)")
                        .Err,
                    "order");
    EXPECT_EQ(kindOfHeatIn("./app"), "function");
    expectEveryCommandToWork();

    Here.write("CMakeLists.txt", R"(
        cmake_minimum_required(VERSION 3.21)
        project(tea C CXX)
        find_package(dwell REQUIRED)
        add_executable(app app.c kettle.cpp)
        dwell_instrument(app EXTERNAL Kettle*))");
    Here.run(R"(CC=$(dwell config --cc) CXX=$(dwell config --cxx) cmake -B out
                grep -F "dwell_DIR:PATH=$MOVED" out/CMakeCache.txt
                make -C out
                cd "$MOVED/share"
                test -s man/man1/dwell.1 -a -s bash-completion/completions/dwell)");
    EXPECT_EQ(kindOfHeatIn("out/app"), "external");
  }

  void pack(const std::string &Generator) {
    Here.run(
        R"(cpack --config "$PREFIX/CPackConfig.cmake" -B "$PWD/packed" -G )" +
        Generator);
  }
};

TEST_F(Package, Install) {
  Here.run(R"(cmake --install "$PREFIX" --prefix "$PWD/installed")");
  expectToWorkWhenMoved("installed");
}

TEST_F(Package, Tarball) {
  pack("TGZ");
  Here.run("tar -xf packed/dwell-*.tar.gz");
  expectToWorkWhenMoved("dwell-*");
}

TEST_F(Package, Deb) {
  NEEDS("dpkg-deb dpkg-shlibdeps file");
  pack("DEB");
  const std::string Depends = Here.run("dpkg-deb -f packed/*.deb Depends").Out;
  EXPECT_CONTAINS(Depends, "clang-" + std::to_string(build::LLVMVersion));
  EXPECT_CONTAINS(Depends, "libc6 (>=");
  EXPECT_CONTAINS(Depends, "libstdc++6 (>=");
  Here.run("dpkg-deb -x packed/*.deb root");
  expectToWorkWhenMoved("root/usr");
}

} // namespace
} // namespace dwell::test
