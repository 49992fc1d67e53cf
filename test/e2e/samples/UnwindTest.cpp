// The runtime's unwinder, called directly. The suite Unwind also runs for
// AArch64.

#include "test/support/Scenario.h"

namespace dwell::test {
namespace {

/// \p Build may call `compile` and `link`.
Scenario program(const std::string &Name, const std::string &Build) {
  return Scenario("unwind/" + Name).onlyAt("-O2").onlyUnder("auto").build(R"(
        HERE=$PROGRAMS/unwind
        compile() { $PLAIN -std=c++17 -I"$SOURCE" -pthread "$@"; }
        link() {
          $PLAIN -pthread "$@" -Wl,--whole-archive "$RUNTIME/libdwell.a" \
            -Wl,--no-whole-archive -ldl
        }
        )" + Build);
}

auto prints(const std::string &Expected) {
  return [Expected](const Outcome &Run) { EXPECT_EQ(Run.Out, Expected); };
}

TEST(Unwind, FindsTheFramesThatLibgccFinds) {
  const std::string Cases =
      "throughLibc\nlargeFrames\ndeep\nsignals\ninterruptedLeaf\n"
      "alternateStack\nswitchedStacks\ncalledByLoader\n"
      "fibers\nthreads\nwaitInPause\nownerFoundLater\n";
  program("Ordinary.cpp", R"(
      if [ -n "$RUN" ]; then signed=-mbranch-protection=standard; fi
      compile -O2 -fomit-frame-pointer -fPIE ${signed-} -c "$SRC" -o fast.o
      compile -O0 -c "$SRC" -o slow.o
      link fast.o -o app
      link -static fast.o -o static
      link -no-pie slow.o -o slow)")
      .run("$RUN ./app && $RUN ./static && $RUN ./slow")
      .check(prints(Cases + Cases + Cases));
}

TEST(Unwind, NeitherFaultsNorInventsFramesWhenMisled) {
  program("Misleading.cpp", R"(
      library() {
        $PLAIN -O2 -fomit-frame-pointer -fPIC -shared -Wl,--build-id "$@"
      }
      library -xc "$HERE/Plugin.c" -o one.so
      library -xc -DWORDS=9 "$HERE/Plugin.c" -o two.so
      mkdir namesake && cp one.so needed.so && cp one.so namesake/needed.so
      library -Wl,--no-as-needed ./needed.so -o direct.so
      compile -O1 -c "$SRC"
      link Misleading.o "$HERE/Callers.S" -Wl,--no-as-needed ./direct.so -o app)")
      .check(prints("noTable\nwrongFrame\nframeThatIsItsOwnCaller\n"
                    "wrongReturn\nfiberMadeByHand\ngeneratedCode\n"
                    "randomStacks\nlibraryInAnothersPlace\nwhileOthersUnmap\n"
                    "filters\n"));
}

TEST(Unwind, ReadsEveryRuleOfLibcAsReadelfDoes) {
  program("LibcRules.cpp", R"(
      compile -O1 -c "$SRC"
      link LibcRules.o -o app
      libc=${RUN##* }$(DWELL_OUT=/dev/null $RUN ./app path)
      readelf --debug-dump=frames-interp,no-follow-links "$libc" | awk -f "$HERE/Rows.awk" > rows)")
      .run("$RUN ./app < rows")
      .check(prints(""));
}

#ifdef __x86_64__
TEST(UnwindSteps, AreWholeAtEveryInstruction) {
  const std::string Cases = "realigned\nlazyBinding\nvdso\nprobes\n";
  program("EveryInstruction.cpp", R"(
      g++ -std=c++17 -O2 -I"$SOURCE" -c "$SRC"
      $CC -xc -O2 --dwell-lines=probedLeaf -c "$HERE/Probed.c"
      link -Wl,-z,lazy EveryInstruction.o Probed.o -o app)")
      .run("./app && DWELL_CLOCK=precise ./app")
      .check(prints(Cases + Cases));
}
#endif

} // namespace
} // namespace dwell::test
