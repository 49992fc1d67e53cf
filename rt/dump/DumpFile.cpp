#include "rt/dump/DumpFile.h"

#include "rt/abi/FileRules.h"
#include "rt/base/Complaints.h"
#include "rt/base/Settings.h"
#include "rt/base/Warnings.h"
#include "rt/dump/DumpPath.h"
#include "rt/dump/RootChange.h"
#include "rt/dump/RunInbox.h"
#include "rt/dump/StreamTurn.h"
#include "rt/dump/TemporaryFile.h"
#include "rt/support/Filters.h"

namespace dwell {
namespace {

/// Past this many suffixes, the next is the time at which the process started.
/// A container that is always pid 1 may have run thousands of times.
constexpr uint64_t CountedAttempts = 32;

// These are static, because a signal handler's stack may be small.
Path Wanted, Spare, Suffixed;
Destination Target;
char Head[4096];

/// The time is part of it, because a new file may get a removed one's inode.
struct FileId {
  uint64_t Device, Inode, ModifiedNs;

  static FileId of(const struct stat &Status) {
    return {Status.st_dev, Status.st_ino,
            Status.st_mtim.tv_sec * Second + Status.st_mtim.tv_nsec};
  }
  bool operator==(const FileId &Other) const {
    return Device == Other.Device && Inode == Other.Inode &&
           ModifiedNs == Other.ModifiedNs;
  }
};

/// The suffix that this process last saved under, and the file it put there.
struct LastSave {
  uint64_t Attempt;
  FileId File;
} AtWanted, AtSpare;

/// Why the last dump that was written is at Target and not at Wanted, or 0.
int WhyElsewhere;
/// Whether Wanted stands in for a path that chroot has put out of reach.
bool IsDisplaced;
bool HasComplained;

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

int writeAndRename(DumpReason Why, bool MayReplace, FileId &Written) {
  TemporaryFile New(Target);
  // Once for each program is enough, and a child's end stays quick.
  if (!TheIdentity.IsForked)
    New.clearLeftovers();
  int Error = New.create();
  if (!Error)
    Error = writeDump(New.descriptor(), Why);
  if (!Error)
    Error = New.rename(MayReplace);
  if (struct stat Status;
      !Error && !kernelCall(SYS_fstat, New.descriptor(), &Status))
    Written = FileId::of(Status);
  return Error;
}

/// Whether the file that \p Old has open may be replaced. If two processes
/// try at once, only the one that locks the file may.
bool claim(const Descriptor &Old, bool HasId) {
  if (Old.error() || Old.lock() == EWOULDBLOCK || Old.checkName(Target.chars()))
    return false;
  const long Size = kernelCall(SYS_read, Old.get(), Head, sizeof Head);
  return Size >= 0 && mayReplace(Text(Head, Size), TheIdentity, HasId);
}

/// Returns EEXIST if Target is another process's. \p Ours is the file that this
/// process put there last.
int saveToTarget(DumpReason Why, bool HasId, FileId &Ours) {
  if (Target.isStream())
    return writeThrough(Why);
  if (!Target.exists() || FileId::of(Target.status()) == Ours)
    return writeAndRename(Why, Target.exists(), Ours);
  const Descriptor Old(Target.chars(), O_RDONLY | O_NOFOLLOW);
  if (Old.error() == EMFILE)
    return EMFILE;
  return claim(Old, HasId) ? writeAndRename(Why, true, Ours) : EEXIST;
}

/// Saves to \p Name, with a suffix if that is another process's or user's.
int saveBeside(const Path &Name, bool HasId, DumpReason Why, LastSave &Last) {
  if (Name.overflowed())
    return ENAMETOOLONG;
  for (uint64_t Attempt = Last.Attempt, Tries = 0; Tries < 2 * CountedAttempts;
       ++Tries, Attempt +=
                Attempt == CountedAttempts ? TheIdentity.StartedNs : 1) {
    Suffixed.clear() << Name.text();
    if (Attempt)
      addSuffix(Suffixed, TheIdentity.Id, Attempt);
    int Error = Target.find(Suffixed, Destination::MakeMissing);
    // The process may have changed its user, or be forbidden to ask for it.
    if (Error == ForeignFile && FileId::of(Target.status()) == Last.File)
      Error = 0;
    if (Error == ForeignFile) {
      WhyElsewhere = Error;
      continue;
    }
    if (Error)
      return Error;
    if (!Attempt && TheIdentity.IsForked && !HasId && !Target.isStream())
      continue;
    Error = saveToTarget(Why, HasId || Attempt, Last.File);
    if (!Error)
      Last.Attempt = Attempt;
    if (Error != EEXIST)
      return Error;
  }
  return EEXIST;
}

/// Sets Spare to the dump's name in this user's spare folder below \p Place.
/// Another user may have taken the usual folder's name, but cannot guess that
/// of one that \p IsUnique.
bool makeSpareFolder(Text Place, bool IsUnique) {
  const long User = kernelCall(SYS_geteuid);
  Spare.clear() << Place << abi::SparePrefix << static_cast<uint64_t>(User);
  if (IsUnique)
    Spare << '-' << TheIdentity.StartedNs;
  if (User < 0 || !Place.startsWith("/") ||
      Target.find(Spare, Destination::AsTheyAre))
    return false;
  kernelCall(SYS_mkdirat, AT_FDCWD, Spare.chars(), 0700);
  struct stat Folder;
  return !statusOfEntry(Spare.chars(), Folder) &&
         abi::isSpareFolderOf(static_cast<uid_t>(User), Folder) &&
         expandPattern(Settings().Out, TheIdentity, 0, Spare << '/');
}

int saveToSpareFolder(DumpReason Why) {
  int Error = EACCES;
  const auto Settles = [&](Text Place) {
    if (makeSpareFolder(Place, false) || makeSpareFolder(Place, true))
      Error = saveBeside(Spare, /*HasId=*/true, Why, AtSpare);
    return !Error || Error == EMFILE;
  };
  if (!Settles(TheSettings.TemporaryFolder))
    for (const char *Place : abi::SparePlaces)
      if (Settles(Place))
        break;
  return Error;
}

/// \p Refusal is why the dump may not go to Wanted.
int saveElsewhere(DumpReason Why, int Refusal) {
  WhyElsewhere = 0;
  int Error = giveRunDump(Why);
  IsDisplaced &= Error != 0;
  if (Error && Error != EMFILE) {
    WhyElsewhere = Refusal;
    Error = saveToSpareFolder(Why);
  }
  return Error && Error != EMFILE ? Refusal : Error;
}

/// Returns whether the name holds the process id.
bool expandInto(Path &Name, Text Pattern, Text Folder) {
  Name.clear();
  if (!Pattern.startsWith("/") && Folder.Size)
    Name << Folder << (Folder.endsWith("/") ? "" : "/");
  return expandPattern(Pattern, TheIdentity, TheSettings.Rank, Name);
}

/// A folder stands for the default name in it.
bool setWanted() {
  const bool HasId =
      expandInto(Wanted, TheSettings.Out, TheIdentity.Folder.text());
  // A device keeps its name under any root that has it.
  IsDisplaced =
      !Wanted.text().startsWith("/dev/") && !translateToPresentRoot(Wanted);
  struct stat Present;
  if (!Wanted.text().endsWith("/")) {
    if (kernelCall(SYS_newfstatat, AT_FDCWD, Wanted.chars(), &Present, 0) ||
        !S_ISDIR(Present.st_mode))
      return HasId;
    Wanted << '/';
  }
  return expandPattern(Settings().Out, TheIdentity, TheSettings.Rank, Wanted);
}

int errnoFor(int Error) {
  return Error == ForeignFile || Error == ForeignFolder ? EACCES : Error;
}

} // namespace

void setUpDumpFile() {
  tellRunOfStart();
  const bool HasId = setWanted();
  noteFoldersOf(Wanted.text());
  if (HasId || Target.find(Wanted, Destination::AsTheyAre) || Target.isStream())
    return;
  if (readFileStart(Target.chars(), Head, sizeof Head) &&
      !mayReplace(Head, TheIdentity, HasId))
    AtWanted.Attempt = 1;
}

int saveDump(DumpReason Why) {
  if (TheIdentity.IsPlain.load()) {
    const int Error = giveRunDump(Why);
    if (!Error || Error == EMFILE)
      return Error;
    // Nobody asked for the dump of a process that has outlived the run or left
    // its root, so that leaves no file and no complaint.
    if (!isFirstOfRun())
      return 0;
  }
  const bool HasId = setWanted();
  // The suffix is kept from one save to the next, and so is its cause.
  if (WhyElsewhere != ForeignFile)
    WhyElsewhere = 0;
  int Error = saveBeside(Wanted, HasId, Why, AtWanted);
  if (errnoFor(Error) == EACCES || Error == EPERM || Error == EROFS)
    Error = saveElsewhere(Why, Error);
  tellRunOfSave(errnoFor(Error));
  return errnoFor(Error);
}

int saveDumpAs(Text Pattern) {
  expandInto(Suffixed, Pattern, "");
  if (const int Error = Target.find(Suffixed, Destination::MakeMissing))
    return errnoFor(Error);
  const DumpReason Why = {DumpReason::Requested};
  FileId Written;
  return Target.isStream() ? writeThrough(Why)
                           : writeAndRename(Why, true, Written);
}

bool sandboxAllowsDumps() {
  const KernelCall Needed[] = {
      {SYS_openat,
       {AT_FDCWD, 0, O_WRONLY | O_CREAT | O_EXCL | Descriptor::CommonFlags,
        0666 & ~TheIdentity.Withheld}},
      {SYS_write, {AnyFile}},
      {SYS_close, {AnyFile}},
      {SYS_newfstatat, {AT_FDCWD, 0, 0, AT_SYMLINK_NOFOLLOW}},
      {SYS_renameat2, {AT_FDCWD}},
      {SYS_getpid, {}},
      {SYS_rt_sigprocmask, {}}};
  return TheFilters.allow(Needed);
}

void complainOfLastSave(int Error) {
  if (HasComplained || (!Error && !WhyElsewhere && !IsDisplaced &&
                        !TheWarnings.has(Warning::OutOfMemory)))
    return;
  HasComplained = true;
  if (Error)
    complainOfDump(Wanted.text(), Error, "");
  else if (IsDisplaced)
    complainOfNewRoot(Target.text());
  else if (WhyElsewhere)
    complainOfDump(Wanted.text(), WhyElsewhere, Target.text());
  else
    complainOfMemory();
}

void forgetDumpFile() {
  AtWanted = AtSpare = {};
  WhyElsewhere = 0;
  HasComplained = false;
  forgetNoteToRun();
}

} // namespace dwell
