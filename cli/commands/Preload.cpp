#include "cli/commands/Preload.h"

#include "cli/support/Failure.h"
#include "cli/wrapper/Toolchain.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <cstdlib>

using namespace llvm;

namespace dwell {

Error preloadHeapRecorder(std::map<std::string, std::string> &Settings) {
  const auto Prepend = [&](const char *Variable, StringRef Entry) {
    const StringRef Given(std::getenv(Variable));
    Settings[Variable] = (Entry + (Given.empty() ? "" : ":") + Given).str();
  };
  const std::string Library = Toolchain::ofThisProgram().heapLibrary();
  if (const std::error_code Code =
          sys::fs::access(Library, sys::fs::AccessMode::Exist))
    return failure("--heap needs " + Library + ": " + Code.message());
  // The loader splits LD_PRELOAD at spaces and colons, and its search path at
  // colons and semicolons.
  const StringRef Path = Library;
  if (Path.contains(':') || (Path.contains(' ') && Path.contains(';')))
    return failure("--heap cannot name " + Library +
                   " to the loader, which would split that path; move dwell, "
                   "or link with --dwell-heap");
  if (Path.contains(' '))
    Prepend("LD_LIBRARY_PATH", sys::path::parent_path(Path));
  Prepend("LD_PRELOAD", Path.contains(' ') ? sys::path::filename(Path) : Path);
  // A shared AddressSanitizer would end the program for not coming first.
  Prepend("ASAN_OPTIONS", "verify_asan_link_order=0");
  return Error::success();
}

} // namespace dwell
