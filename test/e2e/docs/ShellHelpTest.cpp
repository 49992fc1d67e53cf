// The man page, the manual and bash completion list the options that exist.

#include "rt/abi/PluginOptions.h"
#include "test/support/Build.h"
#include "test/support/Expect.h"
#include "test/support/Sandbox.h"

namespace dwell::test {
namespace {

/// Prints "COMMAND" and "COMMAND OPTION" for all that the commands' help lists,
/// and "choices OPTION" for the options that they share.
constexpr const char *ListHelp = R"sh(
    options() { grep -E '^  -' | cut -c1-26 | grep -oE -- '--[a-z-]+'; }
    for command in $(dwell --help | grep -oP '^  \K[a-z]+(?=  )'); do
      echo $command
      dwell $command --help | sed '/^Choices/,$d' | options | grep -vx -- --help |
        sed "s/^/$command /" || true
    done
    dwell report --help | sed -n '/^Choices/,$p' | options | sed 's/^/choices /')sh";

std::string completions(const std::string &Words) {
  return Sandbox()
      .run(R"sh(source "$PREFIX/share/bash-completion/completions/dwell"
             COMP_WORDS=()sh" +
           Words + R"sh()
             COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
             handler=$(complete -p "${COMP_WORDS[0]}" | grep -oP -- '-F \K\S+')
             $handler "${COMP_WORDS[0]}" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
             echo -n "${COMPREPLY[*]}")sh")
      .Out;
}

TEST(Completion, OffersCommandsOptionsAndChoices) {
  EXPECT_EQ(completions("dwell t"), "tree top");
  EXPECT_EQ(completions("dwell tree --f"), "--focus");
  EXPECT_EQ(completions("dwell diff --hi"), "--hide");
  EXPECT_EQ(completions("dwell html --ou"), "--output");
  EXPECT_EQ(completions("dwell report --by ''"), "thread process module");
  EXPECT_EQ(completions("dwell export --format = pp"), "pprof");
  EXPECT_EQ(completions("dwell-c++ --dwell-k"),
            "--dwell-keep= --dwell-keep-tail-calls");
}

TEST(Completion, LeavesFileNamesToBash) {
  EXPECT_EQ(completions("dwell report ap"), "");
  EXPECT_EQ(completions("dwell report --raw ap"), "");
  EXPECT_EQ(completions("dwell-cc ap"), "");
}

TEST(ManPage, ListsWhatHelpLists) {
  Sandbox Here;
  const std::string FromHelp = Here.run(std::string("{") + ListHelp + R"sh(
      dwell-cc --help | grep -oP '^  \K--dwell-[a-z-]+' | sed 's/^/wrappers /'
      } | sort)sh")
                                   .Out;
  // In the page, each command is a subsection, and each of its options is the
  // tag of a paragraph.
  const std::string FromPage = Here.run(R"sh(
      sed 's/\\-/-/g' "$PREFIX/share/man/man1/dwell.1" | awk '
        /^\.SH/ { command = $2 == "CHOICES" ? "choices" : "wrappers" }
        /^\.SS dwell / { print command = $3 }
        tag && match($0, /--[a-z-]+/) { print command, substr($0, RSTART, RLENGTH) }
        { tag = $0 == ".TP" }' | sort)sh")
                                   .Out;
  EXPECT_CONTAINS(FromHelp, "report --top\n");
  EXPECT_EQ(FromPage, FromHelp);
}

TEST(PluginOptions, AreAllInTheManualsTable) {
  const std::string Page =
      readFile(std::string(build::SourceDir) + "/docs/marking.md");
  for (const abi::CompileOption &Option : abi::PluginOptions) {
    const std::string Value = abi::nameOf(Option.Value);
    EXPECT_CONTAINS(Page, std::string("| `--dwell-") + Option.Name +
                              (Value.empty() ? "" : "=" + Value) + "` |");
  }
}

} // namespace
} // namespace dwell::test
