#include "rt/dump/DumpFile.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/fs.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "rt/base/Complaints.h"
#include "rt/base/Settings.h"
#include "rt/base/Warnings.h"
#include "rt/dump/Descriptor.h"
#include "rt/dump/DumpPath.h"
#include "rt/dump/RootChange.h"
#include "rt/dump/StreamTurn.h"
#include "rt/support/Filters.h"

namespace dwell {
namespace {

/// Stands in the place of an errno value when the name is another process's.
constexpr int NameTaken = -1;
constexpr unsigned MaxAttempts = 10'000, MaxLinks = 40;

// These are static, because a signal handler's stack may be small.
Path Wanted, Target, Temporary;
char Bytes[4096];

struct FileId {
  uint64_t Device, Inode;

  static FileId of(const struct stat &Status) {
    return {Status.st_dev, Status.st_ino};
  }
  bool operator==(const FileId &Other) const {
    return Device == Other.Device && Inode == Other.Inode;
  }
};

/// The name that this process last saved under, and the file it put there.
struct {
  unsigned Attempt;
  FileId File;
} Saved;

/// Whether Wanted stands in for a path that chroot has put out of reach.
bool IsDisplaced;
bool HasComplained;

int statusOf(const Path &File, struct stat &Out) {
  return errorOf(kernelCall(SYS_newfstatat, AT_FDCWD, File.chars(), &Out, 0));
}

/// Names such as /dev/stdout lead to an open descriptor, which has no folder to
/// rename in.
bool namesDescriptor(Text File) {
  return File.startsWith("/dev/fd/") ||
         (File.startsWith("/proc/") && File.after("/fd/").Size);
}

/// Sets Target to where Wanted's symbolic links lead.
int followLinks() {
  Target.clear() << Wanted.text();
  for (unsigned Links = 0; Links < MaxLinks; ++Links) {
    if (Wanted.overflowed() || Target.overflowed())
      return ENAMETOOLONG;
    const long Size = kernelCall(SYS_readlinkat, AT_FDCWD, Target.chars(),
                                 Bytes, sizeof Bytes);
    if (Size <= 0 || namesDescriptor(Target.text()))
      return 0;
    Target.cutTo(Bytes[0] == '/' ? 0 : Target.text().throughLast('/'))
        << Text(Bytes, Size);
  }
  return ELOOP;
}

void makeFolders() {
  const Text File = Target.text();
  for (size_t End = 1; End < File.Size; ++End)
    if (File.Bytes[End] == '/')
      kernelCall(SYS_mkdirat, AT_FDCWD,
                 (Temporary.clear() << File.first(End)).chars(), 0777);
}

int writeThrough(DumpReason Why) {
  // A stream takes one dump, and that should be the last.
  if (Why.IsSpare)
    return 0;
  for (int Waits = 0;; ++Waits) {
    const Descriptor Stream(Target.chars(), O_WRONLY | O_APPEND);
    if (!Stream.error())
      return awaitTurn(Stream.get()) ? writeDump(Stream.get(), Why) : EBUSY;
    if (Stream.error() != ENXIO || Waits == 100)
      return Stream.error();
    sleepFor(10 * Millisecond);
  }
}

int writeTemporary(DumpReason Why, FileId &Written) {
  Temporary.clear() << Target.text().first(Target.text().throughLast('/'))
                    << ".dwell-" << TheIdentity.Id << '-'
                    << TheIdentity.StartedNs << ".tmp";
  if (Temporary.overflowed())
    return ENAMETOOLONG;
  Descriptor File(Temporary.chars(), O_WRONLY | O_CREAT | O_EXCL);
  if (File.error())
    return File.error();
  struct stat Status;
  if (!kernelCall(SYS_fstat, File.get(), &Status))
    Written = FileId::of(Status);
  const int Error = writeDump(File.get(), Why);
  return Error ? Error : File.close();
}

int renameTemporary(bool MayReplace) {
  const char *From = Temporary.chars(), *To = Target.chars();
  int Error = errorOf(kernelCall(SYS_renameat2, AT_FDCWD, From, AT_FDCWD, To,
                                 MayReplace ? 0 : RENAME_NOREPLACE));
  // NFS lacks that flag, but a link fails in the same way if the name exists.
  if (Error == EINVAL && !MayReplace) {
    Error = errorOf(kernelCall(SYS_linkat, AT_FDCWD, From, AT_FDCWD, To, 0));
    if (!Error)
      kernelCall(SYS_unlinkat, AT_FDCWD, From, 0);
  }
  if (Error == EPERM && !MayReplace)
    return renameTemporary(true);
  return Error == EEXIST ? NameTaken : Error;
}

/// Whether the file that \p Old has open may be replaced. If two processes
/// try at once, only the one that locks the file may.
bool claim(const Descriptor &Old) {
  struct stat Opened, Named;
  if (Old.error() ||
      kernelCall(SYS_flock, Old.get(), LOCK_EX | LOCK_NB) == -EWOULDBLOCK ||
      kernelCall(SYS_fstat, Old.get(), &Opened) || statusOf(Target, Named) ||
      !(FileId::of(Opened) == FileId::of(Named)))
    return false;
  const long Size = kernelCall(SYS_read, Old.get(), Bytes, sizeof Bytes);
  return Size >= 0 && mayReplace(Text(Bytes, Size), TheIdentity);
}

int replaceTarget(DumpReason Why, bool Exists, FileId &Written) {
  int Error = writeTemporary(Why, Written);
  if (Error == ENOENT) {
    makeFolders();
    Error = writeTemporary(Why, Written);
  }
  if (!Error)
    Error = renameTemporary(Exists);
  if (Error)
    kernelCall(SYS_unlinkat, AT_FDCWD, Temporary.chars(), 0);
  return Error;
}

bool isStream() {
  struct stat Present;
  return namesDescriptor(Target.text()) ||
         (!statusOf(Target, Present) && !S_ISREG(Present.st_mode));
}

/// Saves to Wanted. \p Ours is the file that this process may replace unasked,
/// or null if it may replace any.
int save(DumpReason Why, const FileId *Ours, FileId &Written) {
  if (const int Error = followLinks())
    return Error;
  struct stat Present;
  const bool Exists = statusOf(Target, Present) == 0;
  if (namesDescriptor(Target.text()) || (Exists && !S_ISREG(Present.st_mode)))
    return writeThrough(Why);
  if (!Exists || !Ours || FileId::of(Present) == *Ours)
    return replaceTarget(Why, Exists || !Ours, Written);
  const Descriptor Old(Target.chars(), O_RDONLY);
  return claim(Old) ? replaceTarget(Why, true, Written) : NameTaken;
}

/// Returns whether the name holds the process id.
bool setWanted(Text Pattern, Text Folder) {
  Wanted.clear();
  if (!Pattern.startsWith("/") && Folder.Size)
    Wanted << Folder << (Folder.endsWith("/") ? "" : "/");
  return expandPattern(Pattern, TheIdentity, TheSettings.Rank, Wanted);
}

/// A folder stands for the default name in it.
bool setWantedFromSettings() {
  const bool HasId = setWanted(TheSettings.Out, TheIdentity.Folder.text());
  // A device keeps its name under any root that has it.
  IsDisplaced =
      !Wanted.text().startsWith("/dev/") && !translateToPresentRoot(Wanted);
  struct stat Present;
  if (!Wanted.text().endsWith("/")) {
    if (statusOf(Wanted, Present) || !S_ISDIR(Present.st_mode))
      return HasId;
    Wanted << '/';
  }
  return expandPattern(Settings().Out, TheIdentity, TheSettings.Rank, Wanted);
}

} // namespace

void setUpDumpFile() {
  const bool HasId = setWantedFromSettings();
  noteFoldersOf(Wanted.text());
  if (HasId || followLinks() || isStream())
    return;
  if (readFileStart(Target.chars(), Bytes, sizeof Bytes) &&
      !mayReplace(Bytes, TheIdentity))
    Saved.Attempt = 1;
}

int saveDump(DumpReason Why) {
  for (unsigned Attempt = Saved.Attempt; Attempt < MaxAttempts; ++Attempt) {
    const bool HasId = setWantedFromSettings();
    if (Attempt)
      addSuffix(Wanted, TheIdentity.Id, Attempt);
    else if (TheIdentity.IsForked && !HasId && (followLinks() || !isStream()))
      continue;
    FileId Written = Saved.File;
    const int Error = save(Why, &Saved.File, Written);
    if (!Error)
      Saved = {Attempt, Written};
    if (Error != NameTaken)
      return Error;
  }
  return EEXIST;
}

int saveDumpAs(Text Pattern) {
  setWanted(Pattern, "");
  FileId Written;
  return save({DumpReason::Requested}, nullptr, Written);
}

bool sandboxAllowsDumps() {
  // No small descriptor stands for the dump's, since filters often allow only
  // those.
  constexpr long AnyFile = 9;
  static constexpr KernelCall Needed[] = {
      {SYS_openat,
       {AT_FDCWD, 0,
        O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC | O_NOCTTY | O_NONBLOCK, 0666}},
      {SYS_write, {AnyFile}},
      {SYS_close, {AnyFile}},
      {SYS_newfstatat, {AT_FDCWD}},
      {SYS_renameat2, {AT_FDCWD}},
      {SYS_getpid, {}},
      {SYS_rt_sigprocmask, {}}};
  return TheFilters.allow(Needed);
}

void complainOfLastSave(int Error) {
  if (HasComplained ||
      (!Error && !IsDisplaced && !TheWarnings.has(Warning::OutOfMemory)))
    return;
  HasComplained = true;
  if (Error)
    complainOfDump(Wanted.text(), Error);
  else if (IsDisplaced)
    complainOfNewRoot(Wanted.text());
  else
    complainOfMemory();
}

void forgetDumpFile() {
  Saved = {};
  HasComplained = false;
}

} // namespace dwell
