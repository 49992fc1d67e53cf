#include "cli/live/Inbox.h"

#include "cli/support/Failure.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/RandomNumberGenerator.h"

#include <fcntl.h>
#include <filesystem>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace dwell {
namespace {

/// Files are moved to this folder, where no other user can read or swap them.
constexpr char Kept[] = "kept";

/// The outer folder's mode once the inbox is ready.
constexpr mode_t OpenMode = 0711;

constexpr int FolderFlags = O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC;

std::error_code lastError() { return {errno, std::generic_category()}; }

/// The mode does not depend on the umask.
bool makeFolder(int Parent, const std::string &Name, mode_t Mode) {
  return mkdirat(Parent, Name.c_str(), 0700) == 0 &&
         fchmodat(Parent, Name.c_str(), Mode, 0) == 0;
}

std::string pathOf(int Folder) { return "/proc/self/fd/" + itostr(Folder); }

std::vector<std::string> entriesOf(const std::string &Folder) {
  std::vector<std::string> Entries;
  std::error_code Code;
  for (fs::directory_iterator It(Folder, Code, /*follow_symlinks=*/false), End;
       !Code && It != End; It.increment(Code))
    Entries.push_back(It->path());
  return Entries;
}

bool isLocked(const std::string &File) {
  const int Opened =
      open(File.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  const bool IsHeld = Opened >= 0 && flock(Opened, LOCK_SH | LOCK_NB) != 0;
  close(Opened);
  return IsHeld;
}

/// An inbox's owner locks the outer folder before it opens that to others, and
/// until it has removed it. Only the inner lock reaches other hosts.
bool isLeftOver(int Outer) {
  constexpr time_t SecondsToSetUp = 60;
  struct stat Status{};
  return fstat(Outer, &Status) == 0 && Status.st_uid == geteuid() &&
         ((Status.st_mode & ACCESSPERMS) == OpenMode ||
          Status.st_mtime + SecondsToSetUp < time(nullptr)) &&
         !isLocked(pathOf(Outer) + "/.") &&
         none_of(entriesOf(pathOf(Outer)), [](const std::string &Inner) {
           return isLocked(Inner + "/" + abi::InboxLock);
         });
}

void clearLeftovers(int Place) {
  for (const std::string &Entry : entriesOf(pathOf(Place))) {
    StringRef Name = sys::path::filename(Entry);
    if (!Name.consume_front(abi::InboxPrefix) || !all_of(Name, isDigit))
      continue;
    const int Outer = open(Entry.c_str(), FolderFlags);
    if (isLeftOver(Outer)) {
      std::error_code Ignored;
      for (const std::string &Inner : entriesOf(pathOf(Outer)))
        std::filesystem::remove_all(Inner, Ignored);
      rmdir(Entry.c_str());
    }
    close(Outer);
  }
}

std::optional<UnsavedProcess> parseUnsaved(StringRef Stem) {
  SmallVector<StringRef, 4> Parts;
  Stem.split(Parts, '-', 3);
  UnsavedProcess Found;
  if (Parts.size() != 4 || !to_integer(Parts[0], Found.Name.first, 10) ||
      !to_integer(Parts[1], Found.Name.second, 10) ||
      !to_integer(Parts[2], Found.Error, 10))
    return std::nullopt;
  Found.Program = Parts[3].str();
  return Found;
}

} // namespace

std::string Inbox::rootOf(const LiveProcess &Host) {
  const std::string Root = Host.path("root");
  return fs::exists(Root) ? Root : "";
}

Expected<std::unique_ptr<Inbox>> Inbox::make(const std::string &Root,
                                             Purpose Use) {
  std::string Causes;
  for (size_t Place = 0; Place != std::size(abi::InboxPlaces); ++Place) {
    std::unique_ptr<Inbox> New(new Inbox);
    New->Address.Place = static_cast<uint8_t>(Place);
    const std::error_code Code = New->create(Root, Use);
    if (!Code)
      return New;
    Causes += (Twine(Causes.empty() ? "" : "; ") + New->place() + ": " +
               Code.message())
                  .str();
  }
  return failure("has no folder in which to answer (" + Causes + ")");
}

std::error_code Inbox::create(const std::string &Root, Purpose Use) {
  Address.Version = abi::Request::ThisVersion;
  for (uint64_t *Number : {&Address.Folder, &Address.Secret})
    if (const std::error_code Code = getRandomBytes(Number, sizeof *Number))
      return Code;
  Place = open((Root + place()).c_str(), FolderFlags);
  // All later paths lead through /proc.
  if (Place < 0 || access(pathOf(Place).c_str(), F_OK) != 0)
    return lastError();
  clearLeftovers(Place);
  if (mkdirat(Place, outerName().c_str(), 0700) != 0)
    return lastError();
  // Whoever owns the place could have swapped the new folder for another.
  const int Opened = openat(Place, outerName().c_str(), FolderFlags);
  struct stat Status{};
  if (Opened < 0 || fstat(Opened, &Status) != 0 || Status.st_uid != geteuid()) {
    close(Opened);
    return std::make_error_code(std::errc::permission_denied);
  }
  Outer = Opened;
  flock(Outer, LOCK_EX);
  const std::string Inner = utostr(Address.Secret);
  // A process that has changed its user must still remove its own note.
  if (!makeFolder(Outer, Kept, 0700) ||
      !makeFolder(Outer, Inner, Use == ForRun ? 0733 : 01733))
    return lastError();
  if (Use == ForRun &&
      mknodat(Outer, (Inner + "/" + abi::NonePrivileged).c_str(), S_IFREG, 0) !=
          0)
    return lastError();
  Lock = openat(Outer, (Inner + "/" + abi::InboxLock).c_str(),
                O_RDONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0);
  if (Lock < 0 || fchmod(Lock, 0444) != 0 || flock(Lock, LOCK_EX) != 0 ||
      fchmod(Outer, OpenMode) != 0)
    return lastError();
  return {};
}

void Inbox::stopListening() { close(std::exchange(Lock, -1)); }

Inbox::~Inbox() {
  stopListening();
  if (Outer >= 0) {
    // Once the inner folder has another name, no process can find it. One that
    // has it open may still add a file while it is emptied.
    const std::string Closed = path(Kept + Twine("/inner"));
    std::error_code Code = fs::rename(path(Twine(Address.Secret)), Closed);
    for (int Tries = 0; Tries != 10 && fs::exists(path(Kept)); ++Tries)
      std::filesystem::remove_all(path(Kept), Code);
    unlinkat(Place, outerName().c_str(), AT_REMOVEDIR);
  }
  close(Outer);
  close(Place);
}

std::string Inbox::outerName() const {
  return abi::InboxPrefix + utostr(Address.Folder);
}

std::string Inbox::path(const Twine &Entry) const {
  return (pathOf(Outer) + "/" + Entry).str();
}

std::string Inbox::address() const {
  return utostr(Address.Place) + "-" + utostr(Address.Folder) + "-" +
         utostr(Address.Secret);
}

bool Inbox::holds(const char *File) const {
  return fs::exists(path(Twine(Address.Secret) + "/" + File));
}

bool Inbox::isBelow(const std::string &Root) const {
  return fs::equivalent(Root + place() + "/" + outerName(), path("."));
}

std::error_code Inbox::ask(pid_t Pid, pid_t HelperId, abi::Request::Action What,
                           uint32_t Serial) const {
  abi::RequestInfo Info{};
  Info.Signal = abi::RequestSignal;
  Info.Code = SI_QUEUE;
  Info.SenderId = getpid();
  Info.SenderUser = static_cast<int>(getuid());
  Info.Body = Address;
  Info.Body.What = What;
  Info.Body.Serial = Serial;
  return syscall(SYS_rt_tgsigqueueinfo, Pid, HelperId, abi::RequestSignal,
                 &Info) == 0
             ? std::error_code()
             : lastError();
}

std::string Inbox::nextKeptPath() {
  return path(Kept + Twine("/") + Twine(++NumKept));
}

std::optional<std::string> Inbox::copy(const std::string &File) {
  const std::string Path = nextKeptPath();
  return fs::copy_file(File, Path) ? std::nullopt : std::optional(Path);
}

std::optional<std::string> Inbox::keep(const std::string &File) {
  std::string Path = nextKeptPath();
  if (fs::rename(File, Path) ||
      fs::get_file_type(Path, /*Follow=*/false) != fs::file_type::regular_file)
    return std::nullopt;
  return Path;
}

void Inbox::collect(Mail &Into) {
  for (const std::string &File : entriesOf(path(Twine(Address.Secret)))) {
    const StringRef Ending = sys::path::extension(File);
    const auto [First, Second] = sys::path::stem(File).split('-');
    if (Ending == abi::PartEnding) {
      if (fs::file_status Status; !fs::status(File, Status, /*follow=*/false))
        Into.PartBytes += Status.getSize();
    } else if (OwnName Child; Ending == abi::BornEnding) {
      if (to_integer(First, Child.first, 10) &&
          to_integer(Second, Child.second, 10) && unlink(File.c_str()) == 0)
        Into.Births.push_back(Child);
    } else if (uint32_t Serial = 0; Ending == abi::AnswerEnding) {
      if (const auto Path = keep(File); Path && to_integer(First, Serial, 10))
        Into.Answers[Serial] = *Path;
    } else if (Ending == abi::LastEnding) {
      if (const auto Path = keep(File))
        Into.LastDumps.push_back(*Path);
    } else if (Ending == abi::UnsavedEnding) {
      if (const auto Found = parseUnsaved(sys::path::stem(File)))
        Into.Unsaved.push_back(*Found);
    }
  }
}

} // namespace dwell
