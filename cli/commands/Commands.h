// The table of commands.

#ifndef DWELL_CLI_COMMANDS_COMMANDS_H
#define DWELL_CLI_COMMANDS_COMMANDS_H

#include "cli/commands/Command.h"

namespace dwell {

Command runCommand();
Command recordCommand();
Command reportCommand();
Command treeCommand();
Command callersCommand();
Command linesCommand();
Command phasesCommand();
Command slowestCommand();
Command diffCommand();
Command growthCommand();
Command mergeCommand();
Command topCommand();
Command htmlCommand();
Command exportCommand();
Command configCommand();

/// Returns the commands in the order of the help text.
std::vector<Command> allCommands();

/// Runs `dwell WORDS...` and returns its exit status.
int runDwell(llvm::ArrayRef<std::string> Words, const Console &IO);

/// Prints \p E as one line that starts `dwell:`.
void printError(llvm::Error E, const Console &IO);

} // namespace dwell

#endif
