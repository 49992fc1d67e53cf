#include "cli/live/LiveProcess.h"

#include "rt/abi/Requests.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <cstring>
#include <elf.h>
#include <filesystem>
#include <unistd.h>

using namespace llvm;
using namespace std::chrono;

namespace dwell {
namespace {

/// A file that cannot be read counts as empty, since its process may end at any
/// moment.
std::string contentsOf(const Twine &Path) {
  const auto Buffer = MemoryBuffer::getFileAsStream(Path);
  return Buffer ? (*Buffer)->getBuffer().str() : "";
}

uint64_t numberIn(StringRef Text, unsigned Radix = 10) {
  uint64_t Number = 0;
  return Text.getAsInteger(Radix, Number) ? 0 : Number;
}

std::vector<pid_t> numberedEntries(const Twine &Folder) {
  std::vector<pid_t> Numbers;
  std::error_code Code;
  for (sys::fs::directory_iterator It(Folder, Code, /*follow_symlinks=*/false),
       End;
       !Code && It != End; It.increment(Code))
    if (const uint64_t Number = numberIn(sys::path::filename(It->path())))
      Numbers.push_back(static_cast<pid_t>(Number));
  return Numbers;
}

/// Returns the last word of a line of a `status` file.
StringRef statusField(StringRef Status, StringRef Key) {
  const StringRef Line =
      Status.split(("\n" + Key + ":").str()).second.split('\n').first;
  return Line.rsplit('\t').second;
}

constexpr uint64_t signalBit(int Signal) { return uint64_t{1} << (Signal - 1); }

Helper::Condition conditionOf(StringRef Status) {
  const StringRef State = statusField(Status, "State").take_front();
  if (State.equals_insensitive("t"))
    return Helper::Stopped;
  // The kernel shows a signal as unblocked while the thread waits for it.
  const uint64_t Open = ~numberIn(statusField(Status, "SigBlk"), 16) &
                        ~signalBit(SIGKILL) & ~signalBit(SIGSTOP);
  if (Open == signalBit(abi::RequestSignal))
    return Helper::Listening;
  return Open == 0 ? Helper::Busy : Helper::Missing;
}

} // namespace

nanoseconds sinceBoot() {
  timespec Now{};
  clock_gettime(CLOCK_BOOTTIME, &Now);
  return seconds(Now.tv_sec) + nanoseconds(Now.tv_nsec);
}

std::optional<LiveProcess> LiveProcess::find(pid_t Pid) {
  const std::string Line = contentsOf("/proc/" + Twine(Pid) + "/stat");
  // The name may hold any character, and is followed by field 3.
  const auto [Start, Rest] = StringRef(Line).rsplit(") ");
  SmallVector<StringRef, 64> Fields(3);
  Rest.split(Fields, ' ');
  constexpr size_t State = 3, Parent = 4, Threads = 20, StartTime = 22;
  // A process whose first thread has ended shows as a zombie too.
  if (Fields.size() <= StartTime ||
      (Fields[State] == "Z" && numberIn(Fields[Threads]) <= 1))
    return std::nullopt;
  return LiveProcess{Pid, static_cast<pid_t>(numberIn(Fields[Parent])),
                     numberIn(Fields[StartTime]),
                     Start.split('(').second.str()};
}

std::vector<pid_t> LiveProcess::allPids() { return numberedEntries("/proc"); }

nanoseconds LiveProcess::bornAt() const {
  return nanoseconds(seconds(1)) / sysconf(_SC_CLK_TCK) * Birth;
}

std::string LiveProcess::describe() const {
  return Name + " (pid " + itostr(Pid) + ")";
}

std::string LiveProcess::path(const Twine &Entry) const {
  return ("/proc/" + Twine(Pid) + "/" + Entry).str();
}

pid_t LiveProcess::processId() const {
  const uint64_t Id = numberIn(statusField(contentsOf(path("status")), "Tgid"));
  return Id != 0 ? static_cast<pid_t>(Id) : Pid;
}

bool LiveProcess::isStopped() const {
  return conditionOf(contentsOf(path("status"))) == Helper::Stopped;
}

bool LiveProcess::isPrivileged() const {
  const std::string Vector = contentsOf(path("auxv"));
  Elf64_auxv_t Entry;
  for (size_t At = 0; At + sizeof Entry <= Vector.size(); At += sizeof Entry) {
    std::memcpy(&Entry, &Vector[At], sizeof Entry);
    if (Entry.a_type == AT_SECURE)
      return Entry.a_un.a_val != 0;
  }
  return false;
}

std::optional<uint32_t> LiveProcess::user() const {
  uint32_t Id = 0;
  if (statusField(contentsOf(path("status")), "Uid").getAsInteger(10, Id))
    return std::nullopt;
  return Id;
}

uint64_t LiveProcess::ownPid() const {
  const uint64_t Id =
      numberIn(statusField(contentsOf(path("status")), "NStgid"));
  return Id != 0 ? Id : Pid;
}

std::string LiveProcess::variable(StringRef Wanted) const {
  const std::string All = contentsOf(path("environ"));
  for (const StringRef Entry : split(All, '\0'))
    if (const auto [Key, Value] = Entry.split('='); Key == Wanted)
      return Value.str();
  return "";
}

std::vector<MappedCode> LiveProcess::mappedCode() const {
  const std::string Maps = contentsOf(path("maps"));
  std::error_code Ignored;
  const std::string Program =
      std::filesystem::read_symlink(path("exe"), Ignored);
  std::vector<MappedCode> All;
  uint64_t FileStart = 0;
  for (const StringRef Line : split(Maps, '\n')) {
    enum : uint8_t { Range, Rights, Offset, Device, Inode, File, NumFields };
    SmallVector<StringRef, NumFields> Fields;
    Line.split(Fields, ' ', File);
    if (Fields.size() != NumFields || !Fields[File].contains('/'))
      continue;
    const auto [From, To] = Fields[Range].split('-');
    if (numberIn(Fields[Offset], 16) == 0)
      FileStart = numberIn(From, 16);
    if (Fields[Rights] != "r-xp")
      continue;
    MappedCode &New = All.emplace_back();
    New.Range = (From.ltrim('0') + "-" + To.ltrim('0')).str();
    New.Start = FileStart;
    New.Identity = (Fields[Device] + " " + Fields[Inode]).str();
    StringRef Path = Fields[File].ltrim(' ');
    New.IsProgram = Path == Program;
    New.IsUnlinked = Path.consume_back(" (deleted)");
    New.Path = Path.str();
  }
  return All;
}

std::vector<std::string> LiveProcess::codeFiles() const {
  std::vector<std::string> Files;
  // The link `exe` leads to the program even after its file has been replaced.
  for (const MappedCode &Each : mappedCode())
    Files.push_back(path(Each.IsProgram ? "exe" : "root" + Each.Path));
  return Files;
}

Helper Helper::of(const LiveProcess &Host) {
  const std::string WantedName = std::string(abi::ThreadName) + "\n";
  Helper Best;
  for (const pid_t Id : numberedEntries(Host.path("task"))) {
    const std::string Task = Host.path("task/" + Twine(Id));
    if (Id == Host.Pid || contentsOf(Task + "/comm") != WantedName)
      continue;
    const Condition Is = conditionOf(contentsOf(Task + "/status"));
    if (Is > Best.Is)
      Best = {Id, Is};
    if (Is == Listening)
      break;
  }
  return Best;
}

} // namespace dwell
