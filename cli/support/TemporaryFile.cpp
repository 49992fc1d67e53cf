#include "cli/support/TemporaryFile.h"

#include "rt/abi/FileRules.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Signals.h"

#include <chrono>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/statfs.h>
#include <sys/utsname.h>
#include <unistd.h>

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace dwell {
namespace {

std::error_code lastError() { return {errno, std::generic_category()}; }

bool isNamed(int File, const std::string &Name) {
  fs::file_status Opened, Named;
  return !fs::status(File, Opened) &&
         !fs::status(Name, Named, /*follow=*/false) &&
         Opened.getUniqueID() == Named.getUniqueID();
}

} // namespace

TemporaryFile::TemporaryFile(const std::filesystem::path &Folder)
    : Stem(Folder / abi::TemporaryPrefix) {
  struct statfs System{};
  IsLocal = statfs(Folder.c_str(), &System) == 0 &&
            abi::isLocalFileSystem(static_cast<uint32_t>(System.f_type));
  if (utsname Machine{}; !IsLocal && uname(&Machine) == 0)
    Stem.append(Machine.nodename).append("-");
  for (uint64_t Number = 0, Unused = 0; Unused != abi::TemporaryGap; ++Number)
    Unused = clearIfLeftOver(Number) ? 0 : Unused + 1;
}

TemporaryFile::~TemporaryFile() {
  if (!Name.empty()) {
    sys::DontRemoveFileOnSignal(Name);
    unlink(Name.c_str());
  }
  close(File);
}

std::string TemporaryFile::nameFor(uint64_t Number) const {
  return Stem + std::to_string(Number) + abi::TemporaryEnding;
}

bool TemporaryFile::clearIfLeftOver(uint64_t Number) const {
  const std::string Path = nameFor(Number);
  fs::file_status Status;
  if (fs::status(Path, Status, /*follow=*/false))
    return false;
  if (!fs::is_regular_file(Status))
    return true;
  // NFS locks only a file that is open for writing.
  const int Left = open(Path.c_str(), (IsLocal ? O_RDONLY : O_WRONLY) |
                                          O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  if (flock(Left, LOCK_EX | LOCK_NB) == 0 && isNamed(Left, Path))
    unlink(Path.c_str());
  close(Left);
  return true;
}

std::error_code TemporaryFile::create(mode_t Mode) {
  bool HasLocks = true;
  for (uint64_t Number = 0; Name.empty(); ++Number) {
    const std::string Path = nameFor(Number);
    close(File);
    File = open(Path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, Mode);
    if (File < 0) {
      if (errno != EEXIST)
        return lastError();
    } else if (!HasLocks || flock(File, LOCK_EX | LOCK_NB) == 0) {
      // Until it was locked, another process could take it for a leftover.
      if (isNamed(File, Path))
        Name = Path;
    } else if (errno != EWOULDBLOCK) {
      // Without locks, only a number that no search reaches is safe.
      unlink(Path.c_str());
      HasLocks = false;
      Number = std::chrono::system_clock::now().time_since_epoch().count();
    }
  }
  sys::RemoveFileOnSignal(Name);
  return {};
}

std::error_code TemporaryFile::rename(const std::filesystem::path &Target) {
  // A network file system may report a full disk only at a close, and closing
  // a copy keeps the lock.
  if (const int Copy = dup(File); Copy >= 0 && close(Copy) != 0)
    return lastError();
  // Once it is renamed, the name may be another process's.
  sys::DontRemoveFileOnSignal(Name);
  const std::error_code Code = fs::rename(Name, Target.native());
  if (!Code)
    Name.clear();
  return Code;
}

} // namespace dwell
