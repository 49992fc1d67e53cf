#include "cli/support/Terminal.h"

#include <cstdlib>
#include <sys/ioctl.h>
#include <unistd.h>

using namespace llvm;

namespace dwell {

Terminal terminalFor(raw_ostream &OS, int Descriptor) {
  Terminal T{OS};
  if (isatty(Descriptor)) {
    // LLVM's own query reads only COLUMNS in some versions.
    winsize Size{};
    ioctl(Descriptor, TIOCGWINSZ, &Size);
    T.Columns = Size.ws_col != 0 ? Size.ws_col : 80;
    T.Rows = Size.ws_row != 0 ? Size.ws_row : 24;
    T.IsInteractive = StringRef(std::getenv("TERM")) != "dumb";
    T.HasColour = T.IsInteractive && StringRef(std::getenv("NO_COLOR")).empty();
  }
  unsigned Columns = 0;
  if (!StringRef(std::getenv("COLUMNS")).getAsInteger(10, Columns))
    T.Columns = Columns;
  return T;
}

} // namespace dwell
