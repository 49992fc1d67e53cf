// Runs the examples of README.md and docs/, each page in a folder of its own.
// Comments in the Markdown say what to do with the fenced block beside them:
//
//   <!-- needs: COMMAND -->  skip the rest of the page if this fails
//   <!-- file: NAME -->      before it: write it to NAME
//   <!-- run -->             before it: run it with bash; it must succeed
//   <!-- prints: TEXT -->    after it: its output must hold TEXT
//
// It also checks the links between the pages.

#include "test/support/Build.h"
#include "test/support/Expect.h"
#include "test/support/Sandbox.h"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <set>
#include <sstream>

namespace dwell::test {
namespace {

namespace fs = std::filesystem;

constexpr int CommandNotFound = 127;

/// If \p Line is a Markdown comment that begins with \p Start, returns the rest
/// of the comment.
std::optional<std::string> directive(const std::string &Line,
                                     const std::string &Start) {
  const std::string Open = "<!-- " + Start;
  const size_t Close = Line.rfind(" -->");
  if (Line.rfind(Open, 0) != 0 || Close == std::string::npos)
    return std::nullopt;
  return Line.substr(Open.size(), Close - Open.size());
}

std::string fencedBlock(std::istream &Page) {
  std::string Line, Block;
  if (!std::getline(Page, Line) || Line.rfind("```", 0) != 0)
    throw std::runtime_error("a fenced block should stand in place of: " +
                             Line);
  while (std::getline(Page, Line) && Line != "```")
    Block.append(Line).append("\n");
  return Block;
}

/// The pages that hold \p Text, relative to the checkout.
std::vector<std::string> pagesWith(const std::string &Text) {
  const fs::path Root = build::SourceDir;
  std::vector<std::string> Pages;
  for (const fs::path &Folder : {Root, Root / "docs"})
    for (const fs::path &File : fs::directory_iterator(Folder))
      if (File.extension() == ".md" &&
          readFile(File).find(Text) != std::string::npos)
        Pages.push_back(File.lexically_relative(Root));
  std::sort(Pages.begin(), Pages.end());
  return Pages;
}

/// The lines of \p Page that lie outside its fenced blocks.
std::vector<std::string> proseOf(const fs::path &Page) {
  std::istringstream Text(readFile(Page));
  std::vector<std::string> Lines;
  bool IsFenced = false;
  for (std::string Line; std::getline(Text, Line);) {
    if (Line.rfind("```", 0) == 0)
      IsFenced = !IsFenced;
    else if (!IsFenced)
      Lines.push_back(Line);
  }
  return Lines;
}

/// The targets of the Markdown links in \p Page.
std::vector<std::string> linksIn(const fs::path &Page) {
  std::vector<std::string> Targets;
  for (const std::string &Line : proseOf(Page))
    for (size_t At = Line.find("]("); At != std::string::npos;
         At = Line.find("](", At + 1))
      Targets.push_back(Line.substr(At + 2, Line.find(')', At) - At - 2));
  return Targets;
}

/// The anchors that GitHub makes of the headings of \p Page, each with its #.
std::set<std::string> anchorsOf(const fs::path &Page) {
  std::set<std::string> Anchors;
  for (const std::string &Line : proseOf(Page)) {
    if (Line.rfind('#', 0) != 0)
      continue;
    std::string Anchor = "#";
    for (const unsigned char Letter : Line.substr(Line.find(' ') + 1)) {
      if (Letter == ' ')
        Anchor += '-';
      else if (std::isalnum(Letter) || Letter == '-' || Letter == '_')
        Anchor += static_cast<char>(std::tolower(Letter));
    }
    Anchors.insert(Anchor);
  }
  return Anchors;
}

class Manual : public testing::TestWithParam<std::string> {};

TEST_P(Manual, ExamplesWork) {
  std::istringstream Page(readFile(build::SourceDir + ("/" + GetParam())));
  Sandbox Here;
  Here.setTimeLimit(300);
  std::string Printed;
  for (std::string Line; std::getline(Page, Line);) {
    if (auto Name = directive(Line, "file: ")) {
      Here.write(*Name, fencedBlock(Page));
    } else if (auto Command = directive(Line, "needs: ")) {
      if (Here.attempt(*Command).Status)
        SKIP_FOR_WANT_OF(*Command);
    } else if (directive(Line, "run")) {
      const std::string Example = fencedBlock(Page);
      Finished Done = Here.attempt("exec 2>&1; set -e\n" + Example);
      if (Done.Status == CommandNotFound)
        SKIP_FOR_WANT_OF(Done.Out);
      ASSERT_EQ(Done.Status, 0) << Example << Done.Out;
      Printed = Done.Out;
    } else if (auto Text = directive(Line, "prints: ")) {
      EXPECT_CONTAINS(Printed, *Text);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Page, Manual,
                         testing::ValuesIn(pagesWith("\n<!-- run -->")));

TEST(ManualLinks, LeadToFilesAndHeadingsThatExist) {
  const std::vector<std::string> Pages = pagesWith("](");
  ASSERT_FALSE(Pages.empty());
  for (const std::string &Name : Pages) {
    const fs::path Page = fs::path(build::SourceDir) / Name;
    for (const std::string &Link : linksIn(Page)) {
      if (Link.find("://") != std::string::npos)
        continue;
      const size_t Hash = Link.find('#');
      const fs::path Target =
          Hash == 0 ? Page : Page.parent_path() / Link.substr(0, Hash);
      if (!fs::exists(Target))
        ADD_FAILURE() << Name << " links to the missing file " << Link;
      else if (Hash != std::string::npos &&
               anchorsOf(Target).count(Link.substr(Hash)) == 0)
        ADD_FAILURE() << Name << " links to the missing heading " << Link;
    }
  }
}

TEST(ManPage, FormatsWithoutAWarning) {
  NEEDS("groff");
  EXPECT_EQ(Sandbox().run(R"(groff -man -ww -z "$SOURCE/docs/dwell.1")").Err,
            "");
}

} // namespace
} // namespace dwell::test
