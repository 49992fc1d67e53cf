// Fortran, compiled by the Flang of the same LLVM as the plugin.

#include "test/support/Build.h"
#include "test/support/Scenario.h"

namespace dwell::test {
namespace {

const std::string Version = std::to_string(build::LLVMVersion);

/// The driver was named flang-new before LLVM 20.
const std::string Flang =
    (build::LLVMVersion < 20 ? "flang-new-" : "flang-") + Version;

std::string buildWith(const std::string &Flags) {
  return "plugin=$PREFIX/lib/libdwell-pass.so\n" + Flang + " " + Flags +
         R"( $OPT -g -fpass-plugin="$plugin" -Xflang -load -Xflang "$plugin" \
             "$SRC" "$RUNTIME/libdwell.a" -o app)";
}

TEST(Languages, FortranWithOpenMP) {
  NEEDS(Flang);
  if (Sandbox().attempt("echo 'int main() {}' | clang -fopenmp -xc -").Status)
    SKIP_FOR_WANT_OF("this clang's OpenMP library");
  Scenario("languages/team.f90")
      .build(buildWith("-fopenmp -mllvm -dwell-keep=leaf_"))
      .onlyUnder("auto")
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.Out, "8\n");
        const std::string Region = "sweep/sweep (parallel region 1)/";
        EXPECT_EQ(Run.callsAt(Region + "leaf"), 4);
        EXPECT_EQ(Run.callsAt(Region + "sweep (task 1)/leaf"), 4);
        EXPECT_EQ(Run.function("sweep (parallel region 1)").Line, 11);
      });
}

TEST(Languages, Fortran) {
  NEEDS(Flang);
  Scenario("languages/heat.f90")
      .build(buildWith("-mllvm -dwell-keep='*relax' -mllvm -dwell-keep=show_"))
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.Out, "1.00\n");
        EXPECT_EQ(Run.calls("rod::relax"), 200);
        EXPECT_EQ(Run.calls("show"), 1);
        EXPECT_EQ(Run.function("rod::relax").Line, 6);
      });
}

} // namespace
} // namespace dwell::test
