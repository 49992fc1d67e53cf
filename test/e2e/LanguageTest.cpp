// Other compilers that are built on the plugin's LLVM.

#include "test/support/Build.h"
#include "test/support/Scenario.h"

namespace dwell::test {
namespace {

const std::string Version = std::to_string(build::LLVMVersion);

TEST(Languages, Rust) {
  if (Sandbox()
          .attempt("rustc -vV | grep -F 'LLVM version: " + Version + ".'")
          .Status)
    GTEST_SKIP() << "there is no rustc with LLVM " << Version;
  Scenario("languages/collatz.rs")
      .build(R"(RUSTC_BOOTSTRAP=1 rustc "$SRC" -o app -Copt-level=${OPT#-O} \
                    -Zllvm-plugins="$PREFIX/lib/libdwell-pass.so" \
                    -Cdebuginfo=line-tables-only -Csymbol-mangling-version=v0 \
                    -Clinker=dwell-cc)")
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.Out, "111\n");
        EXPECT_EQ(Run.calls("collatz::length::<u8>"), 2);
        EXPECT_EQ(Run.callsAt("collatz::length::<u8>/<collatz::Orbit>::step"),
                  111);
        EXPECT_EQ(Run.callsAt("collatz::main/collatz::show"), 1);
        EXPECT_CONTAINS(Run.function("collatz::show").File, "collatz.rs");
      });
}

TEST(Languages, Fortran) {
  // The driver was named flang-new before LLVM 20.
  const std::string Flang =
      (build::LLVMVersion < 20 ? "flang-new-" : "flang-") + Version;
  if (!Sandbox().has(Flang))
    GTEST_SKIP() << "there is no " << Flang;
  Scenario("languages/heat.f90")
      .build("plugin=$PREFIX/lib/libdwell-pass.so\n" + Flang + R"( $OPT -g \
                 -fpass-plugin="$plugin" -Xflang -load -Xflang "$plugin" \
                 -mllvm -dwell-keep='*relax' -mllvm -dwell-keep=show_ \
                 "$SRC" "$RUNTIME/libdwell.a" -o app)")
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.Out, "1.00\n");
        EXPECT_EQ(Run.calls("rod::relax"), 200);
        EXPECT_EQ(Run.calls("show"), 1);
        EXPECT_EQ(Run.function("rod::relax").Line, 6);
      });
}

} // namespace
} // namespace dwell::test
