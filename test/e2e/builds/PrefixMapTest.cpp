// Builds that keep their own folder's path out of what they make.

#include "test/support/Expect.h"
#include "test/support/Sandbox.h"

namespace dwell::test {
namespace {

class PrefixMap : public testing::Test {
protected:
  PrefixMap() {
    for (const std::string Checkout : {"one", "two"}) {
      Here.write(Checkout + "/src/app.c", R"(
          #include <dwell.h>
          #include <tool.h>
          DWELL_LINES int main(void) { return tool(); })");
      Here.write(Checkout + "/include/tool.h",
                 "__attribute__((noinline)) static int tool(void) {\n"
                 "  __asm__ volatile(\"\"); return 0; }\n");
      Here.write(Checkout + "/out/empty", "");
    }
  }

  /// Returns the digest that the dump gives the sites of \p Kind for \p Symbol.
  std::string digestOf(const std::string &Kind, const std::string &Symbol) {
    return Here
        .run("grep -hF '\"" + Kind + "\"' *.dwell | grep -F '\"" + Symbol +
             R"sh("' | sed -n 's/.*"md5":"\([0-9a-f]*\)".*/\1/p' | uniq)sh")
        .Out;
  }

  std::string md5sum(const std::string &File) {
    return Here.run("md5sum " + File + " | cut -c 1-32").Out;
  }

  Sandbox Here;
};

/// Each runs in out/, with the checkout's path in $top.
constexpr const char *Commands[] = {
    "-ffile-prefix-map=$top=. -I$top/include $top/src/app.c",
    "-ffile-prefix-map=$top/= -I$top/include $top/src/app.c -g",
    "-ffile-prefix-map=$top=/usr/src/app -I$top/include $top/src/app.c -g0",
    "-ffile-prefix-map=$top=. -I../include ../src/app.c",
    ("-ffile-prefix-map=$top/include=inc -ffile-prefix-map=$top/src=. "
     "-ffile-prefix-map=$top/out=. -I$top/include $top/src/app.c"),
    "-ffile-compilation-dir=. -I../include ../src/app.c"};

TEST_F(PrefixMap, TwoCheckoutsMakeOneObjectWhoseSitesHaveDigests) {
  for (const std::string Command : Commands) {
    SCOPED_TRACE(Command);
    Here.run("for top in $PWD/one $PWD/two; do (cd $top/out; dwell-cc -O2 -c " +
             Command + R"(); done
             cmp {one,two}/out/app.o
             dwell-cc one/out/app.o; rm -f *.dwell; ./a.out)");
    EXPECT_LACKS(Here.profile().function("tool").File, Here.path());
    EXPECT_EQ(digestOf("function", "tool"), md5sum("one/include/tool.h"));
    EXPECT_EQ(digestOf("function", "main"), md5sum("one/src/app.c"));
    EXPECT_EQ(digestOf("line", "main"), md5sum("one/src/app.c"));
  }
}

TEST_F(PrefixMap, AppliesWithoutLineInformation) {
  Here.run(R"(
      clang -fpass-plugin=$(dwell config --plugin) -DDWELL_DISABLE -I"$PREFIX/include" \
          -ffile-prefix-map=$PWD/one=. -Ione/include $PWD/one/src/app.c $(dwell config --libs)
      ./a.out)");
  EXPECT_EQ(Here.profile().function("main").File, "src/app.c");
  EXPECT_EQ(digestOf("function", "main"), md5sum("one/src/app.c"));
}

TEST_F(PrefixMap, AFunctionWhosePathIsUnchangedHasNoDigest) {
  Here.run("dwell-cc -ffile-prefix-map=$PWD/one/src=. -I$PWD/one/include "
           "$PWD/one/src/app.c; ./a.out");
  EXPECT_EQ(digestOf("function", "tool"), "");
  EXPECT_NE(digestOf("function", "main"), "");
}

TEST_F(PrefixMap, ARuleMayNameEitherPath) {
  for (const std::string Path : {"$PWD/one/include", "/mapped/include"}) {
    Here.run("dwell-cc -ffile-prefix-map=$PWD/one=/mapped -I$PWD/one/include "
             "one/src/app.c --dwell-skip=src:" +
             Path + "/tool.h; rm -f *.dwell; ./a.out");
    EXPECT_FALSE(Here.profile().has("tool")) << Path;
  }
}

} // namespace
} // namespace dwell::test
