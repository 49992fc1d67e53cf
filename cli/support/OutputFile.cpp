#include "cli/support/OutputFile.h"

#include "cli/support/Destination.h"
#include "cli/support/Failure.h"
#include "cli/support/TemporaryFile.h"
#include "rt/abi/FileRules.h"

#include "llvm/Support/FileSystem.h"

#include <unistd.h>

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace dwell {
namespace {

using WriteContents = function_ref<Error(raw_ostream &)>;

Error cannotWrite(StringRef Path, const Twine &Cause) {
  return failure(Path + ": cannot write it: " + Cause);
}

Error writeAll(StringRef Path, raw_fd_ostream &OS, WriteContents Write) {
  Error Result = Write(OS);
  OS.flush();
  const std::error_code Code = OS.error();
  OS.clear_error();
  if (Result || !Code)
    return Result;
  return cannotWrite(Path, Code.message());
}

Error writeThrough(StringRef Path, WriteContents Write) {
  std::error_code Code;
  raw_fd_ostream OS(Path, Code, fs::OF_Append);
  return Code ? cannotWrite(Path, Code.message()) : writeAll(Path, OS, Write);
}

/// Gives \p File the owner and group of \p Old if it can, and then no right
/// that \p Old or \p Allowed lacks.
void inheritRights(int File, const struct stat &Old, mode_t Allowed) {
  const bool HasGroup = fchown(File, Old.st_uid, Old.st_gid) == 0 ||
                        fchown(File, static_cast<uid_t>(-1), Old.st_gid) == 0;
  const mode_t Mode = Old.st_mode & Allowed;
  fchmod(File, HasGroup ? Mode : abi::modeForAnyGroup(Mode));
}

Error writeAndRename(StringRef Path, const Destination &Target, mode_t Allowed,
                     WriteContents Write) {
  TemporaryFile New(Target.folder());
  if (const std::error_code Code =
          New.create(Target.Status ? 0600 : Allowed & 0664))
    return cannotWrite(Path, Code.message());
  raw_fd_ostream OS(New.descriptor(), /*shouldClose=*/false);
  if (Error E = writeAll(Path, OS, Write))
    return E;
  if (Target.Status)
    inheritRights(New.descriptor(), *Target.Status, Allowed);
  const std::error_code Code = New.rename(Target.Path);
  return Code ? cannotWrite(Path, Code.message()) : Error::success();
}

Error writeTo(StringRef Path, const Destination &Target, mode_t Allowed,
              raw_ostream &Standard, WriteContents Write) {
  if (Target.IsForeign)
    return cannotWrite(Path, "it is another user's, in a shared folder");
  if (!Target.isStream())
    return writeAndRename(Path, Target, Allowed, Write);
  // The file's position is shared with the shell only through the descriptor
  // itself.
  if (S_ISLNK(Target.Status->st_mode) && Target.Path.filename() == "1")
    return Write(Standard);
  return writeThrough(Path, Write);
}

} // namespace

Error checkNotAnInput(StringRef Path, ArrayRef<std::string> Inputs) {
  for (const std::string &Input : Inputs)
    if (fs::equivalent(Path, Input))
      return failure(Path + ": this is one of the inputs; choose another name "
                            "for the output");
  return Error::success();
}

bool wouldReplace(StringRef Path) {
  Expected<Destination> Target = Destination::find(Path);
  return !errorToBool(Target.takeError()) && Path != "-" && Target->Status &&
         !Target->isStream();
}

Error writeOutput(StringRef Path, ArrayRef<std::string> Inputs,
                  raw_ostream &Standard, WriteContents Write) {
  if (Path == "-")
    return Write(Standard);
  if (Path.empty())
    return failure("the output's name is empty");
  if (Error E = checkNotAnInput(Path, Inputs))
    return E;
  Expected<Destination> Target = Destination::find(Path);
  if (!Target)
    return cannotWrite(Path, toString(Target.takeError()));
  return writeTo(Path, *Target, ACCESSPERMS, Standard, Write);
}

Error writeDumpOf(ArrayRef<std::string> Sources, StringRef Path,
                  raw_ostream &Standard, WriteContents Write) {
  Expected<Destination> Target =
      Destination::find(Path, Destination::ForProcess);
  if (!Target)
    return cannotWrite(Path, toString(Target.takeError()));
  // A process that changed its user may have written the dump that is there.
  Target->IsForeign &= Target->isStream();
  mode_t Allowed = ACCESSPERMS;
  for (const std::string &Each : Sources)
    if (const ErrorOr<fs::perms> Mode = fs::getPermissions(Each))
      Allowed &= *Mode;
  return writeTo(Path, *Target, Allowed, Standard, Write);
}

} // namespace dwell
