// The whole terminal, for a view that redraws itself.

#ifndef DWELL_CLI_SUPPORT_SCREEN_H
#define DWELL_CLI_SUPPORT_SCREEN_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"

#include <chrono>
#include <csignal>
#include <optional>
#include <termios.h>

namespace dwell {

/// Takes the terminal over and gives it back as it was, after Ctrl-C or SIGTERM
/// too, and for the length of a Ctrl-Z.
class Screen {
public:
  /// What waitForKey returns for a signal that asks to stop.
  static constexpr char Quit = 'q';

  explicit Screen(llvm::raw_ostream &OS);
  Screen(const Screen &) = delete;
  Screen &operator=(const Screen &) = delete;
  ~Screen();

  /// Replaces what is shown with the first \p Rows lines of \p Frame.
  void show(llvm::StringRef Frame, unsigned Rows);

  /// 0 if no key came in time.
  char waitForKey(std::chrono::milliseconds Limit);

private:
  void enter();
  void leave();

  llvm::raw_ostream &OS;
  std::string Shown;
  std::optional<termios> SavedModes;
  sigset_t SavedMask{};
  int Signals = -1;
};

} // namespace dwell

#endif
