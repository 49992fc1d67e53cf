#include "test/pass/Compiled.h"

namespace dwell::test {
namespace {

TEST(Selection, RemarksSayWhyAFunctionWasPassedOver) {
  const Compiled Unit(
      "DWELL_SKIP void marked() {} void noisy() {} void other() {} void "
      "wanted() {}"
      "__attribute__((no_profile_instrument_function)) void wanted_not() {}"
      "void wanted_hook(dwell_call c) { dwell_finish_call(c); }",
      "-Rpass-missed=dwell --dwell-skip='noi*' --dwell-only='wanted*'");
  for (const char *Remark :
       {"'marked' has no probes: it is marked DWELL_SKIP",
        "'noisy' has no probes: it matches --dwell-skip",
        "'other' has no probes: it does not match --dwell-only",
        "'wanted_not' has no probes: it is marked no_profile",
        "'wanted_hook' has no probes: it calls only one half"})
    EXPECT_NE(Unit.Messages.find(Remark), std::string::npos) << Unit.Messages;
  EXPECT_EQ(Unit.function("wanted").starts(), 1);
  EXPECT_EQ(Body{Unit.Module}.starts(), 1);
}

TEST(Selection, IsSilentUnlessAsked) {
  EXPECT_EQ(Compiled("DWELL_SKIP void marked() {}", "-O2").Messages, "");
}

TEST(Selection, AKeptFunctionCountsAsOftenAsTheSourceCallsIt) {
  const Compiled Unit(
      "DWELL_KEEP __attribute__((const)) static int one() { return 1; }"
      "int caller() { return one() + one(); }",
      "-O2");
  EXPECT_EQ(Unit.function("caller").starts(), 3);
  EXPECT_EQ(Unit.function("caller").count("ret i32 2"), 1);
}

TEST(Selection, AMarkKeepsNoDeadBodyAliveAndOtherAnnotationsStay) {
  const Compiled Unit(
      "void missing(); DWELL_KEEP static void dead() { missing(); }"
      "__attribute__((annotate(\"theirs\"))) void caller() {"
      "  int never = 0; if (never) dead(); }",
      "-O2");
  EXPECT_EQ(Unit.Module.find("@missing"), std::string::npos);
  EXPECT_NE(
      Unit.Module.find("@llvm.global.annotations = appending global [1 x"),
      std::string::npos);
}

TEST(Selection, AResolverAndWhatItCallsGetNoProbes) {
  const Compiled Unit(
      "void chosen() {} bool helper() { return true; }"
      "void *resolve() { return helper() ? (void *)chosen : nullptr; }"
      "void entry() __attribute__((ifunc(\"resolve\")));",
      "-O0 --dwell-keep='*'");
  EXPECT_EQ(Unit.function("resolve").count("__dwell_") +
                Unit.function("helper").count("__dwell_"),
            0);
  EXPECT_EQ(Unit.function("chosen").starts(), 1);
}

TEST(Selection, TheHeaderIsCleanAndLeavesNoRows) {
  Sandbox Folder;
  Folder.write("use.c", R"(#include <dwell.h>
DWELL_EXTERNAL int get(int n);
void put(void);
DWELL_KEEP static int kept(void) { DWELL_EXTERNAL_CALL(put()); return 1; }
int use(void);
DWELL_LINES int use(void) {
  dwell_call call = dwell_start_call(dwell_site_for("f", "g", 1));
#ifdef __cplusplus
  dwell::Phase phase("p");
#endif
  dwell_profile_free(dwell_snapshot(0));
  dwell_finish_call(call);
  return DWELL_EXTERNAL_CALL(get(kept())) + dwell_dump(0);
}
)");
  Folder.run(R"(
    for compiler in gcc clang; do
      for language in 'c -std=c99' 'c++ -std=c++11' 'c++ -std=c++20'; do
        for mode in -UDWELL_DISABLE -DDWELL_DISABLE; do
          $compiler -x $language $mode -Wall -Wextra -pedantic -Werror -I"$PREFIX/include" -c use.c
        done
        if nm -u use.o | grep dwell; then exit 1; fi
      done
    done)");
  const Body Module = {
      Folder.run("dwell-c++ -x c++ -O0 -S -emit-llvm use.c -o -").Out};
  // There is one probe each for use(), kept() and the call of get().
  EXPECT_EQ(Module.starts(), 3);
}

} // namespace
} // namespace dwell::test
