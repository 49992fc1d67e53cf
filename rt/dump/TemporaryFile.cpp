#include "rt/dump/TemporaryFile.h"

#include <linux/fs.h>
#include <sys/statfs.h>

#include "rt/abi/FileRules.h"
#include "rt/base/Identity.h"
#include "rt/support/Filters.h"

namespace dwell {

/// This is static because a signal handler's stack may be small.
static Path Name;

TemporaryFile::TemporaryFile(const Destination &Target) : Target(Target) {
  struct statfs System;
  Name.clear() << Target.folder() << '.';
  IsLocal = !kernelCall(SYS_statfs, Name.chars(), &System) &&
            abi::isLocalFileSystem(static_cast<uint32_t>(System.f_type));
  Name.cutTo(Target.folder().Size) << abi::TemporaryPrefix;
  if (!IsLocal)
    Name << TheIdentity.Host.text() << '-';
  StemSize = Name.text().Size;
}

TemporaryFile::~TemporaryFile() {
  if (HoldsName)
    kernelCall(SYS_unlinkat, AT_FDCWD, Name.chars(), 0);
  // A child that another thread has forked meanwhile would keep the lock.
  if (!File.error())
    kernelCall(SYS_flock, File.get(), LOCK_UN);
}

const char *TemporaryFile::nameFor(uint64_t Number) {
  Name.cutTo(StemSize) << Number << abi::TemporaryEnding;
  return Name.overflowed() ? "" : Name.chars();
}

int TemporaryFile::removeLeftover(uint64_t Number) {
  struct stat Status;
  if (statusOfEntry(nameFor(Number), Status))
    return ENOENT;
  if (!S_ISREG(Status.st_mode))
    return EEXIST;
  // NFS locks only a file that is open for writing.
  const Descriptor Left(Name.chars(),
                        (IsLocal ? O_RDONLY : O_WRONLY) | O_NOFOLLOW);
  if (Left.error() || Left.lock() || Left.checkName(Name.chars()) ||
      kernelCall(SYS_unlinkat, AT_FDCWD, Name.chars(), 0))
    return EEXIST;
  return 0;
}

void TemporaryFile::clearLeftovers() {
  for (uint64_t Number = 0, End = abi::TemporaryGap; Number < End; ++Number)
    if (removeLeftover(Number) != ENOENT)
      End = Number + 1 + abi::TemporaryGap;
}

int TemporaryFile::takeNumber(mode_t Mode) {
  static constexpr KernelCall ForLocking[] = {
      {SYS_flock, {AnyFile, LOCK_EX | LOCK_NB}}, {SYS_fstat, {AnyFile}}};
  // Without a lock, only a number that no search reaches is safe.
  const uint64_t Unlocked = TheIdentity.StartedNs;
  for (uint64_t Number = TheFilters.allow(ForLocking) ? 0 : Unlocked;;) {
    const int Error =
        File.open(nameFor(Number), O_WRONLY | O_CREAT | O_EXCL, AT_FDCWD, Mode);
    if (Error == EEXIST) {
      Number += Number >= Unlocked || removeLeftover(Number) != 0;
      continue;
    }
    if (Error)
      return Name.overflowed() ? ENAMETOOLONG : Error;
    if (Number >= Unlocked)
      return 0;
    // Until it is locked, another process can take the file for a leftover.
    int Refusal = File.lock();
    if (!Refusal)
      Refusal = File.checkName(Name.chars());
    if (!Refusal)
      return 0;
    if (Refusal != EWOULDBLOCK && Refusal != ENOENT) {
      kernelCall(SYS_unlinkat, AT_FDCWD, Name.chars(), 0);
      Number = Unlocked;
    }
    ++Number;
  }
}

int TemporaryFile::create() {
  const struct stat &Old = Target.status();
  const mode_t OldMode = Old.st_mode & 0664;
  if (const int Error =
          takeNumber(Target.exists() ? abi::modeForAnyGroup(OldMode)
                                     : 0666 & ~TheIdentity.Withheld))
    return Error;
  HoldsName = true;
  struct stat New;
  if (Target.exists() && !kernelCall(SYS_fstat, File.get(), &New) &&
      New.st_gid == Old.st_gid && (New.st_mode & 0777) != OldMode)
    kernelCall(SYS_fchmod, File.get(), OldMode);
  return 0;
}

int TemporaryFile::rename(bool MayReplace) {
  // A network file system may report a full disk only at a close, and closing
  // a copy keeps the lock.
  if (const long Copy =
          IsLocal ? -1 : kernelCall(SYS_fcntl, File.get(), F_DUPFD_CLOEXEC, 0);
      Copy >= 0 || Copy == -EMFILE)
    if (const int Error =
            errorOf(Copy < 0 ? Copy : kernelCall(SYS_close, Copy)))
      return Error;
  const char *From = Name.chars(), *To = Target.chars();
  int Error = errorOf(kernelCall(SYS_renameat2, AT_FDCWD, From, AT_FDCWD, To,
                                 MayReplace ? 0 : RENAME_NOREPLACE));
  HoldsName = Error;
  // NFS lacks that flag, but a link fails in the same way if the name exists.
  if (Error == EINVAL && !MayReplace)
    Error = errorOf(kernelCall(SYS_linkat, AT_FDCWD, From, AT_FDCWD, To, 0));
  return Error == EPERM && !MayReplace ? rename(true) : Error;
}

} // namespace dwell
