#include "cli/support/OutputFile.h"

#include "cli/support/Failure.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"

#include <filesystem>

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace dwell {
namespace {

using Writer = function_ref<Error(raw_ostream &)>;

Error cannotWrite(StringRef Path, const Twine &Cause) {
  return failure(Path + ": cannot write it: " + Cause);
}

Error writeAll(StringRef Path, raw_fd_ostream &OS, Writer Write) {
  Error Result = Write(OS);
  OS.flush();
  const std::error_code Code = OS.error();
  OS.clear_error();
  if (Result || !Code)
    return Result;
  return cannotWrite(Path, Code.message());
}

Error writeThrough(StringRef Path, Writer Write) {
  std::error_code Code;
  raw_fd_ostream OS(Path, Code, fs::OF_Append);
  return Code ? cannotWrite(Path, Code.message()) : writeAll(Path, OS, Write);
}

/// Such a path leads to whatever file a descriptor has open, which may be a
/// log.
bool namesDescriptor(StringRef Path) {
  return Path.take_front(8) == "/dev/fd/" ||
         (Path.take_front(6) == "/proc/" && Path.contains("/fd/"));
}

/// Follows links to a file that need not exist yet, and stops at a descriptor.
std::filesystem::path followLinks(StringRef Path) {
  constexpr int MaxLinks = 40;
  std::filesystem::path Target = Path.str();
  for (int Links = 0; Links != MaxLinks && !namesDescriptor(Target.native());
       ++Links) {
    std::error_code NoLink;
    const std::filesystem::path Next =
        std::filesystem::read_symlink(Target, NoLink);
    if (NoLink)
      break;
    Target = Target.parent_path() / Next;
  }
  return Target;
}

Error writeAndRename(StringRef Path, Writer Write) {
  // If the path is a symbolic link, its target is replaced and the link stays.
  const SmallString<256> Target = StringRef(followLinks(Path).native());
  // LLVM replaces every % in a temporary file's pattern with a random
  // character, so a % in the folder's name must not be part of the pattern.
  SmallString<256> Temporary(Target);
  sys::path::remove_filename(Temporary);
  SmallString<32> Name;
  fs::createUniquePath(".dwell-%%%%%%%%%%%%.tmp", Name, /*MakeAbsolute=*/false);
  sys::path::append(Temporary, Name);

  std::error_code Code;
  raw_fd_ostream OS(Temporary, Code, fs::CD_CreateNew);
  if (Code)
    return cannotWrite(Path, Code.message());
  sys::RemoveFileOnSignal(Temporary);
  const FileRemover Remover(Temporary);
  if (Error E = writeAll(Path, OS, Write))
    return E;
  if (const ErrorOr<fs::perms> Mode = fs::getPermissions(Target))
    Code = fs::setPermissions(Temporary, *Mode);
  if (!Code)
    Code = fs::rename(Temporary, Target);
  sys::DontRemoveFileOnSignal(Temporary);
  return Code ? cannotWrite(Path, Code.message()) : Error::success();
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
  return Path != "-" && fs::is_regular_file(Path) &&
         !namesDescriptor(followLinks(Path).native());
}

Error writeOutput(StringRef Path, ArrayRef<std::string> Inputs,
                  raw_ostream &Standard, Writer Write) {
  if (Path == "-")
    return Write(Standard);
  if (Path.empty())
    return failure("the output's name is empty");
  if (Error E = checkNotAnInput(Path, Inputs))
    return E;
  const std::filesystem::path Target = followLinks(Path);
  // The file's position is shared with the shell only through the descriptor
  // itself.
  if (namesDescriptor(Target.native()) && Target.filename() == "1")
    return Write(Standard);
  if (namesDescriptor(Target.native()) ||
      (fs::exists(Path) && !fs::is_regular_file(Path)))
    return writeThrough(Path, Write);
  return writeAndRename(Path, Write);
}

} // namespace dwell
