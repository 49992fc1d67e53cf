// Holds the checkout to its layers, and shows that each rule can fail.

#include "test/layers/Layers.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

namespace dwell::test {
namespace {

namespace fs = std::filesystem;
using Messages = std::vector<std::string>;

TEST(Layers, TheCheckoutKeepsToThem) {
  const std::set<fs::path> Extensions = {".h", ".c", ".cpp", ".S", ".inc"};
  const fs::path Root = DWELL_SOURCE_DIR;
  for (const char *Part : {"common", "pass", "rt", "cli"}) {
    int Checked = 0;
    for (const fs::path &File : fs::recursive_directory_iterator(Root / Part)) {
      if (!Extensions.count(File.extension()))
        continue;
      std::ostringstream Text;
      ASSERT_TRUE(Text << std::ifstream(File).rdbuf()) << File;
      for (const std::string &Message :
           layerViolations(File.lexically_relative(Root), Text.str()))
        ADD_FAILURE() << Message;
      ++Checked;
    }
    EXPECT_GT(Checked, 0) << Part;
  }
}

bool allowed(const std::string &File, const std::string &Included) {
  return layerViolations(File, "#include \"" + Included + "\"\n").empty();
}

TEST(Layers, AnIncludeMayPointDownButNotUp) {
  const std::pair<const char *, const char *> UpperAndLower[] = {
      {"pass/probes/A.h", "pass/rules/B.h"},
      {"rt/process/A.h", "rt/threads/B.h"},
      {"rt/entry/x86/A.S", "rt/abi/B.h"},
      {"cli/commands/A.h", "cli/html/B.h"},
      {"cli/Main.cpp", "cli/commands/B.h"}};
  for (const auto &[Upper, Lower] : UpperAndLower) {
    EXPECT_TRUE(allowed(Upper, Upper)) << Upper;
    EXPECT_TRUE(allowed(Upper, Lower)) << Upper;
    EXPECT_FALSE(allowed(Lower, Upper)) << Upper;
  }
}

TEST(Layers, TheRuntimeDoesWithoutTheCommonCode) {
  EXPECT_TRUE(allowed("pass/rules/A.cpp", "common/names/B.h"));
  EXPECT_TRUE(allowed("cli/view/A.cpp", "common/names/B.h"));
  EXPECT_FALSE(allowed("rt/dump/A.cpp", "common/names/B.h"));
  EXPECT_FALSE(allowed("common/names/A.cpp", "cli/support/B.h"));
}

TEST(Layers, PartsShareOnlyTheAbi) {
  for (const char *File : {"pass/plugin/A.cpp", "cli/commands/A.cpp"}) {
    EXPECT_TRUE(allowed(File, "rt/abi/B.h")) << File;
    EXPECT_TRUE(allowed(File, "llvm/ADT/StringRef.h")) << File;
    EXPECT_FALSE(allowed(File, "rt/support/B.h")) << File;
    EXPECT_FALSE(allowed(File, "test/support/B.h")) << File;
  }
  EXPECT_FALSE(allowed("cli/commands/A.cpp", "pass/support/B.h"));
  EXPECT_FALSE(allowed("rt/entry/A.cpp", "cli/support/B.h"));
}

TEST(Layers, OnlyCommandsUseTheWrappersWhichUseNoOtherLayer) {
  EXPECT_TRUE(allowed("cli/commands/A.cpp", "cli/wrapper/B.h"));
  EXPECT_FALSE(allowed("cli/html/A.cpp", "cli/wrapper/B.h"));
  EXPECT_FALSE(allowed("cli/wrapper/A.cpp", "cli/support/B.h"));
}

TEST(Layers, AnUnknownFolderOrAFileOutsideAllFoldersFails) {
  EXPECT_EQ(layerViolations("rt/misc/A.cpp", ""),
            Messages{"rt/misc/A.cpp: rt/misc is not a layer that "
                     "test/layers/Layers.cpp lists"});
  EXPECT_EQ(layerViolations("rt/A.cpp", "").size(), 1U);
  EXPECT_FALSE(allowed("rt/entry/A.cpp", "rt/misc/B.h"));
}

TEST(Layers, NoSpellingHidesAnInclude) {
  EXPECT_EQ(
      layerViolations("rt/tree/A.cpp", "#include <sys/mman.h>\n"
                                       "// #include \"rt/dump/B.h\"\n"
                                       " #  include<rt/dump/B.h>\n"
                                       "#include \"rt/abi/../dump/B.h\"\n"
                                       "#include \"B.h\"\n"),
      (Messages{"rt/tree/A.cpp:3: rt/tree may not include rt/dump/B.h",
                "rt/tree/A.cpp:4: name rt/abi/../dump/B.h from the top of the "
                "checkout",
                "rt/tree/A.cpp:5: name B.h from the top of the checkout"}));
}

} // namespace
} // namespace dwell::test
