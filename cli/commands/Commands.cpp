#include "cli/commands/Commands.h"

#include "cli/support/Failure.h"
#include "cli/support/Progress.h"
#include "cli/support/Text.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Format.h"

using namespace llvm;

namespace dwell {
namespace {

constexpr int BadUsageOrInput = 2;

void printOverview(raw_ostream &OS) {
  OS << "Usage: dwell COMMAND [OPTIONS]\n\n"
        "Shows where a program spent its time. Built with dwell-cc or "
        "dwell-c++, it has\nexact calls too.\n\nCommands:\n";
  for (const Command &C : allCommands())
    OS << "  " << left_justify(C.Name, 9) << C.Summary.split('\n').first
       << '\n';
  OS << "\nExample:\n  dwell-cc -O2 app.c -o app && dwell run ./app\n\n"
        "'dwell COMMAND --help' lists a command's options, and 'dwell "
        "--version' the version.\n";
}

Expected<Command> findCommand(StringRef Name) {
  std::vector<StringRef> Names{"--help", "--version"};
  for (Command &C : allCommands()) {
    if (C.Name == Name)
      return std::move(C);
    Names.push_back(C.Name);
  }
  const std::string Hint = suggestion(Name, Names);
  return failure("there is no command '" + Name + "'" +
                 (Hint.empty() ? "; see 'dwell --help'" : Hint));
}

Expected<int> dispatch(ArrayRef<std::string> Words, const Console &IO) {
  if (Words.empty()) {
    printOverview(IO.Err.OS);
    return BadUsageOrInput;
  }
  if (Words[0] == "--version") {
    IO.Out.OS << "dwell " DWELL_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
    return 0;
  }
  const bool AsksForHelp =
      Words[0] == "--help" || Words[0] == "-h" || Words[0] == "help";
  if (AsksForHelp && Words.size() == 1) {
    printOverview(IO.Out.OS);
    return 0;
  }
  Expected<Command> C = findCommand(Words[AsksForHelp ? 1 : 0]);
  if (!C)
    return C.takeError();
  Expected<Arguments> Args = Arguments::parse(*C, Words.drop_front());
  if (!Args)
    return Args.takeError();
  if (AsksForHelp || Args->has("help")) {
    printHelp(*C, IO.Out.OS);
    return 0;
  }
  const ProgressDisplay Display(IO);
  return C->Run(*Args, IO);
}

} // namespace

std::vector<Command> allCommands() {
  return {
      runCommand(),     recordCommand(), reportCommand(), treeCommand(),
      callersCommand(), linesCommand(),  phasesCommand(), slowestCommand(),
      diffCommand(),    growthCommand(), mergeCommand(),  topCommand(),
      htmlCommand(),    exportCommand(), configCommand(),
  };
}

void printError(Error E, const Console &IO) {
  IO.Out.OS.flush();
  IO.Err.OS << "dwell: " << printable(toString(std::move(E))) << '\n';
}

int runDwell(ArrayRef<std::string> Words, const Console &IO) {
  Expected<int> Status = dispatch(Words, IO);
  if (Status)
    return *Status;
  printError(Status.takeError(), IO);
  return BadUsageOrInput;
}

} // namespace dwell
