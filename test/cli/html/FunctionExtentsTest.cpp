#include "cli/html/FunctionExtents.h"

#include "common/names/Names.h"

#include "llvm/ADT/StringExtras.h"

#include <gtest/gtest.h>

using namespace dwell;
using namespace llvm;

namespace {

Function functionAt(unsigned Line, StringRef Symbol, StringRef File = "a.cpp") {
  Function F;
  F.Symbol = Symbol.str();
  F.Name = readableName(Symbol, File);
  F.File = File.str();
  F.Line = Line;
  return F;
}

unsigned lastLine(StringRef Text, const Function &F,
                  ArrayRef<const Function *> Others = {}) {
  std::vector<std::string> Lines;
  for (const StringRef Line : split(Text, '\n'))
    Lines.push_back(Line.str());
  return FunctionExtents(Lines, Others).lastLineOf(F);
}

/// \p Text starts with the function `f`, and another function follows it.
unsigned lastLineOfF(StringRef Text, StringRef File = "a.cpp") {
  return lastLine(Text.str() + "\nint secret() {\n}", functionAt(1, "f", File));
}

TEST(FunctionExtents, BracesInLiteralsAndCommentsDoNotCount) {
  for (const char *Middle :
       {"puts(\"}\");", "puts(\"{\");", R"(puts("\"}");)", "put('}');",
        "put('{');", R"(put('\''); put('"'); {})", "// }", "/* { */",
        "n = 1'000; put('}');", "puts(R\"x(})\"})x\");", "#define OPEN {"})
    EXPECT_EQ(lastLineOfF("void f() {\n" + std::string(Middle) + "\n}"), 3U)
        << Middle;
}

TEST(FunctionExtents, LiteralsAndCommentsMaySpanLines) {
  EXPECT_EQ(lastLineOfF("void f() {\n/*\n}\n*/\n}"), 5U);
  EXPECT_EQ(lastLineOfF("void f() {\nputs(R\"(\n}\n)\");\n}"), 5U);
  EXPECT_EQ(lastLineOfF("void f() {\nputs(\"a\\\n}\");\n}"), 4U);
  EXPECT_EQ(lastLineOfF("void f() {\n// a \\\n}\n}"), 4U);
  EXPECT_EQ(lastLineOfF("void f() {\n#define END \\\n}\n}"), 4U);
}

TEST(FunctionExtents, OneBranchOfAConditionCounts) {
  EXPECT_EQ(lastLineOfF("void f() {\n#if A\nif (a) {\n#else\nif (b) {\n"
                        "#endif\n}\n}"),
            8U);
  EXPECT_EQ(lastLineOfF("void f() {\n#if 0\n}\n#endif\n}"), 5U);
}

TEST(FunctionExtents, BracesBeforeTheBodyAreNotTheBody) {
  EXPECT_EQ(lastLineOfF("void f(Box b = {},\n int n) {\n}"), 3U);
  EXPECT_EQ(lastLine("Box::Box()\n : a{1},\n b{2} {\n go();\n}\nint secret;",
                     functionAt(1, "_ZN3BoxC2Ev")),
            5U);
}

TEST(FunctionExtents, HandlersOfATryBodyBelongToIt) {
  EXPECT_EQ(lastLineOfF("void f() try {\n}\ncatch (...) {\n}"), 4U);
}

TEST(FunctionExtents, AHeaderMayBeLong) {
  std::string Text = "void f(\n";
  for (int I = 0; I != 30; ++I)
    Text += "int,\n";
  EXPECT_EQ(lastLineOfF(Text + "int) {\n}"), 33U);
  EXPECT_EQ(lastLineOfF("int f(a)\nint a;\n{\n}", "a.c"), 4U);
}

TEST(FunctionExtents, AFunctionWithoutABodyOfItsOwnIsOneLine) {
  EXPECT_EQ(lastLineOfF("DEFINE_GETTER(f)"), 1U);
  EXPECT_EQ(lastLineOfF("DEFINE_GETTER(f);"), 1U);
  EXPECT_EQ(lastLine("Box() = default;\nint secret() {\n}",
                     functionAt(1, "_ZN3BoxC2Ev")),
            1U);
  EXPECT_EQ(lastLine("struct Box {\nint secret() {\n}\n};",
                     functionAt(1, "_ZN3BoxC2Ev")),
            1U);
}

TEST(FunctionExtents, AMacroMayNameABodyThatFollowsIt) {
  EXPECT_EQ(lastLineOfF("TEST(Suite, Name) {\ngo();\n}"), 3U);
  EXPECT_EQ(lastLineOfF("static int API(name)(int n) {\ngo();\n}"), 3U);
  EXPECT_EQ(lastLine("int deflate() {\n}", functionAt(1, "z_deflate")), 2U);
}

TEST(FunctionExtents, ALambdaEndsBeforeTheFunctionAroundIt) {
  EXPECT_EQ(lastLine("if (any([](int n) {\nreturn n;\n})) {\nsecret();\n}",
                     functionAt(1, "_ZZ4mainENK3$_0clEi")),
            3U);
}

TEST(FunctionExtents, AnEditedFileShowsNoOtherFunction) {
  EXPECT_EQ(lastLine("int secret() {\nreturn 1;\n}", functionAt(1, "f")), 1U);
}

TEST(FunctionExtents, AMacroThatHidesABraceShowsNoLaterFunction) {
  const Function Next = functionAt(4, "secret");
  EXPECT_EQ(lastLine("void f() {\nwhile (a) { END\n}\nint secret() {\n}\n}",
                     functionAt(1, "f"), {&Next}),
            1U);
}

TEST(FunctionExtents, RustLifetimesAreNoLiterals) {
  EXPECT_EQ(lastLineOfF("fn f<'a>(s: &'a str) -> &'a str {\ns\n}", "a.rs"), 3U);
}

TEST(FunctionExtents, LanguagesWithoutBracesGoByIndentation) {
  EXPECT_EQ(lastLine("subroutine f\n  x = 1\n\n  y = 2\nend subroutine\n"
                     "subroutine secret\nend",
                     functionAt(1, "f_", "a.f90")),
            5U);
  Function Script = functionAt(1, "f", "a.py");
  Script.IsDynamic = true;
  EXPECT_EQ(lastLine("def f():\n  go()\n\ndef secret():\n  pass", Script), 2U);
}

} // namespace
