#include "test/support/Expect.h"
#include "test/support/Sandbox.h"

#include <algorithm>

namespace dwell::test {
namespace {

/// A comment names each function on the line where it must end.
constexpr std::string_view EndingSource = R"(#include <dwell.h>
#include <stdlib.h>
volatile int Count;
static int helper();
#define GETTER(Name) int Name() { return Count; }
extern "C" {
void plain() {
  Count = 1;

} // plain.
int twoWays(int N) {
  if (N)
    return 1;

  return 2;
} // twoWays.
int longReturn(int A, int B) {
  return A *
         B; // longReturn.
}
void deadTail() {
  Count = 2;
  if (int One = 1; One)
    return;

  Count = 3;
} // deadTail.
int inlines() {
  return helper(); // inlines.
}
GETTER(byMacro) // byMacro.
void includes() {
#include "body.inc"
} // includes.
void quits() {
  Count = 4;

  exit(1); // quits.
}
void throws() {
  Count = 5;

  throw 1; // throws.
}
void spins() {
  for (;;) {
    Count = 6;

  } // spins.
}
DWELL_KEEP void kept() {
  Count = 7;
} // kept.
}
template <class T> DWELL_KEEP int make() {
  return T{}.Member; // _Z4makeI3BoxEiv.
}
struct Box {
  int secret() { return 42; }

  int Member = helper();
};
static int helper() {
  return Count;
}
int main() { return make<Box>(); } // main.
)";

/// Returns the field of the symbol's site record, or nothing if it has none.
std::string endLineIn(const Sandbox &Folder, const std::string &Symbol) {
  return Folder
      .run(R"(grep '"symbol":")" + Symbol + R"("' app.dwell >site)" + "\n" +
           R"(sed -n 's/.*"end_line":\([0-9]*\).*/\1/p' site | tr -d '\n')")
      .Out;
}

void buildAndRun(const Sandbox &Folder, const std::string &Compiler) {
  Folder.write("app.cpp", std::string(EndingSource));
  Folder.write("body.inc", std::string(200, '\n') + "if (Count) exit(2);\n");
  Folder.run(Compiler + " -std=c++17 -o app && DWELL_OUT=app.dwell ./app");
}

TEST(EndLines, AreTheSameAtEveryLevel) {
  for (const char *Compiler :
       {"dwell-c++ -O0 app.cpp", "dwell-c++ -O2 -g app.cpp"}) {
    const Sandbox Folder;
    buildAndRun(Folder, Compiler);
    for (const std::string Symbol :
         {"plain", "twoWays", "longReturn", "deadTail", "inlines", "byMacro",
          "includes", "quits", "throws", "spins", "kept", "_Z4makeI3BoxEiv",
          "main"}) {
      const std::string_view Before =
          EndingSource.substr(0, EndingSource.find("// " + Symbol + "."));
      const auto Line = 1 + std::count(Before.begin(), Before.end(), '\n');
      EXPECT_EQ(endLineIn(Folder, Symbol), std::to_string(Line))
          << Symbol << " with " << Compiler;
    }
  }
}

TEST(EndLines, AreAbsentWithoutLineTables) {
  const Sandbox Folder;
  buildAndRun(Folder, "clang++ -fpass-plugin=$PREFIX/lib/libdwell-pass.so "
                      "-I$PREFIX/include app.cpp $PREFIX/lib/libdwell.a");
  EXPECT_EQ(endLineIn(Folder, "plain"), "");
}

TEST(EndLines, BoundTheSourceInThePageOfAMergedDump) {
  const Sandbox Folder;
  buildAndRun(Folder, "dwell-c++ -O2 app.cpp");
  const std::string Page = Folder
                               .run("dwell merge -o all.out app.dwell >&2\n"
                                    "dwell html -o - all.out")
                               .Out;
  EXPECT_CONTAINS(Page, "return T{}.Member;");
  EXPECT_LACKS(Page, "secret()");
}

} // namespace
} // namespace dwell::test
