#include "cli/commands/RunReport.h"

#include "cli/analysis/Match.h"
#include "cli/support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

#include <chrono>

using namespace llvm;

namespace dwell {

std::string freshRunId() {
  const auto Now = std::chrono::system_clock::now().time_since_epoch();
  return "run-" + utostr(sys::Process::getProcessId()) + "-" +
         utostr(std::chrono::nanoseconds(Now).count());
}

std::vector<Option> withReportOptions(std::vector<Option> Own) {
  Own.insert(Own.end(), {SortOption, TopOption, ThresholdOption});
  return withChoices(std::move(Own));
}

void printRunReport(const Arguments &Args, const Profile &P,
                    const Terminal &T) {
  T.OS << '\n';
  printReport(T, P, cantFail(matchCalled(P, {})), reportOptionsOf(Args));
}

void printWritten(const Terminal &T, ArrayRef<std::string> Files) {
  StringRef First = Files.front();
  if (SmallString<256> Folder; !sys::fs::current_path(Folder))
    First.consume_front((Folder + "/").str());
  T.OS << '\n';
  std::string Text = "Wrote " + shellWord(First);
  if (Files.size() > 1)
    Text += " and " + moreOf(Files.size() - 1, "dump");
  // The hint applies only to a dump in this folder, where the other commands
  // find it without a DUMP argument.
  if (!First.contains('/') && sys::path::extension(First) == ".dwell")
    Text += ". Next: dwell tree, dwell callers NAME, dwell html -o OUT";
  printParagraph(T, Text + ".", Style::Dim);
}

} // namespace dwell
