#include "cli/live/FileKeeper.h"

#include "cli/symbols/LoadedSymbols.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace llvm;
using namespace std::chrono;

namespace dwell {
namespace {

/// Looks are frequent at first, so that a short program is seen too.
constexpr milliseconds ShortestGap{10}, LongestGap{250};
/// After the first FreeTime, looking takes one part in LookCoreParts of a core.
constexpr milliseconds FreeTime{50};
constexpr int LookCoreParts = 200;

/// Such a descriptor reads nothing, so opening it has no effect on a device.
int refer(const std::string &Path, int MoreFlags = 0) {
  return open(Path.c_str(), O_PATH | O_CLOEXEC | MoreFlags);
}

bool sharesRoot(const LiveProcess &Host) {
  return sys::fs::equivalent(Host.path("root"), "/") &&
         sys::fs::equivalent(Host.path("ns/mnt"), "/proc/self/ns/mnt");
}

/// A file that is held keeps its file system from being unmounted, and on NFS
/// its folder from being removed. Neither troubles those of / and /tmp.
bool isHarmlessToHold(StringRef Path) {
  const auto DeviceOf = [](const std::string &Folder) {
    struct stat Status{};
    stat(Folder.c_str(), &Status);
    return Status.st_dev;
  };
  const dev_t Device = DeviceOf(sys::path::parent_path(Path).str() + "/");
  return Device == DeviceOf("/") || Device == DeviceOf("/tmp");
}

int copySymbols(const LiveProcess &Host, uint64_t Start) {
  const int Memory = open(Host.path("mem").c_str(), O_RDONLY | O_CLOEXEC);
  if (Memory < 0)
    return -1;
  const std::string File = copyLoadedSymbols(Memory, Start);
  close(Memory);
  if (File.empty())
    return -1;
  const int Copy = memfd_create("symbols", MFD_CLOEXEC);
  if (write(Copy, File.data(), File.size()) ==
      static_cast<ssize_t>(File.size()))
    return Copy;
  close(Copy);
  return -1;
}

/// Returns a descriptor of the best that this user may have of the file, or -1.
int reach(const LiveProcess &Host, const MappedCode &Code) {
  // Only an administrator may follow these links.
  if (const int File = refer(Host.path("map_files/" + Code.Range)); File >= 0)
    return File;
  if (Code.IsProgram)
    return refer(Host.path("exe"));
  if (Code.IsUnlinked)
    return copySymbols(Host, Code.Start);
  // The kernel gives a path from this process's root if it can, as after
  // chroot.
  const int File = refer(Host.path("root" + Code.Path));
  return File >= 0 ? File : refer(Code.Path);
}

} // namespace

FileKeeper::FileKeeper()
    : MostHeld(std::clamp<long>(sysconf(_SC_OPEN_MAX), 0, 1024) / 2) {}

FileKeeper::~FileKeeper() {
  for (const int Each : Held)
    close(Each);
}

void FileKeeper::follow(const LiveProcess &New) {
  Running.push_back({New, New.ownPid()});
}

void FileKeeper::followDescendants() {
  if (const std::optional<LiveProcess> Self = LiveProcess::find(getpid()))
    Descendants.emplace(*Self);
}

std::string FileKeeper::hold(int Descriptor) {
  Held.push_back(Descriptor);
  return "/proc/self/fd/" + itostr(Descriptor);
}

void FileKeeper::keepModules(const LiveProcess &Host, bool SharesRoot) {
  for (const MappedCode &Code : Host.mappedCode()) {
    const std::string Key = Code.Identity + " " + Code.Path;
    if (Held.size() >= MostHeld || HeldModules.contains(Key))
      continue;
    // Half of the room is saved for files that no path leads to.
    if (SharesRoot && !Code.IsUnlinked &&
        (Held.size() >= MostHeld / 2 || !isHarmlessToHold(Code.Path)))
      continue;
    if (const int File = reach(Host, Code); File >= 0) {
      Kept.Modules.push_back(hold(File));
      HeldModules.insert(Key);
    }
  }
}

void FileKeeper::keepPerfMap(Followed &Host) {
  const std::string Path =
      Host.Facts.path("root/tmp/perf-" + Twine(Host.OwnPid) + ".map");
  if (Held.size() < MostHeld && sys::fs::is_regular_file(Path) &&
      !(Host.Map && sys::fs::equivalent(Path, Kept.PerfMaps[*Host.Map].Path)))
    if (const int File = refer(Path); File >= 0) {
      Host.Map = Kept.PerfMaps.size();
      Kept.PerfMaps.push_back({hold(File)});
    }
  if (Host.Map)
    Kept.PerfMaps[*Host.Map].IsInUse = true;
}

void FileKeeper::look() {
  if (Descendants)
    for (const LiveProcess &New : Descendants->findNew())
      if (New.Pid != getpid())
        follow(New);
  erase_if(Running, [](const Followed &Each) {
    const std::optional<LiveProcess> Now = LiveProcess::find(Each.Facts.Pid);
    return !Now || Now->Birth != Each.Facts.Birth;
  });
  for (KeptFiles::Map &Each : Kept.PerfMaps)
    Each.IsInUse = false;
  Kept.Roots.clear();
  std::set<std::pair<sys::fs::UniqueID, sys::fs::UniqueID>> Views;
  for (Followed &Each : Running) {
    const LiveProcess &Host = Each.Facts;
    const bool SharesRoot = sharesRoot(Host);
    keepModules(Host, SharesRoot);
    keepPerfMap(Each);
    if (sys::fs::UniqueID Root, Mounts;
        !SharesRoot && !sys::fs::getUniqueID(Host.path("root"), Root) &&
        !sys::fs::getUniqueID(Host.path("ns/mnt"), Mounts) &&
        Views.emplace(Root, Mounts).second)
      Kept.Roots.push_back(Host.path("root"));
  }
}

nanoseconds FileKeeper::lookIfDue() {
  const nanoseconds Now = sinceBoot();
  if (Now >= NextLook) {
    const std::clock_t Before = std::clock();
    look();
    Spent += nanoseconds(seconds(1)) / CLOCKS_PER_SEC * (std::clock() - Before);
    NextLook = std::max(Now + std::clamp<nanoseconds>((Now - StartedAt) / 2,
                                                      ShortestGap, LongestGap),
                        StartedAt + (Spent - FreeTime) * LookCoreParts);
  }
  return NextLook - Now;
}

KeptFiles FileKeeper::files() {
  look();
  return Kept;
}

} // namespace dwell
