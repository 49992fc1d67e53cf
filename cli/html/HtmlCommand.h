#ifndef DWELL_CLI_HTML_HTMLCOMMAND_H
#define DWELL_CLI_HTML_HTMLCOMMAND_H

#include "cli/commands/Command.h"

namespace dwell {

Command htmlCommand();

} // namespace dwell

#endif
