#include "rt/dump/RootChange.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "rt/support/Kernel.h"

namespace dwell {
namespace {

/// The first is the root. A deeper folder is taken for one outside the path.
struct Folder {
  uint64_t Device, Inode;
  /// The length of its path, without the slash at the end.
  size_t Length;
} Folders[32];
size_t NumFolders;

/// This is static because a signal handler's stack may be small.
Path Buffer;

bool identify(Text Location, Folder &Out) {
  struct stat Status;
  const char *Terminated =
      Location == "/" ? "/" : (Buffer.clear() << Location).chars();
  if (kernelCall(SYS_newfstatat, AT_FDCWD, Terminated, &Status, 0))
    return false;
  Out = {Status.st_dev, Status.st_ino, Location.Size - 1};
  return true;
}

} // namespace

void noteFoldersOf(Text File) {
  if (!File.startsWith("/"))
    return;
  for (size_t I = 0;
       I < File.Size && NumFolders < sizeof Folders / sizeof *Folders; ++I)
    if (File.Bytes[I] == '/' &&
        identify(File.first(I + 1), Folders[NumFolders]))
      ++NumFolders;
}

bool translateToPresentRoot(Path &File) {
  Folder Root;
  if (!NumFolders || File.overflowed() || !identify("/", Root))
    return true;
  size_t Index = 0;
  while (Index < NumFolders && (Folders[Index].Device != Root.Device ||
                                Folders[Index].Inode != Root.Inode))
    ++Index;
  if (Index == 0)
    return true;
  const bool IsInside = Index < NumFolders;
  // The dump's folder may be mounted at the same path under the new root.
  if (const Folder &Last = Folders[NumFolders - 1];
      !IsInside && identify(File.text().first(Last.Length + 1), Root) &&
      Root.Device == Last.Device && Root.Inode == Last.Inode)
    return true;
  Buffer.clear() << File.text().from(
      IsInside ? Folders[Index].Length : File.text().throughLast('/') - 1);
  File.clear() << Buffer.text();
  return IsInside;
}

} // namespace dwell
