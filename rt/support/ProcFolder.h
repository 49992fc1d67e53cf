// Reads the folders of /proc that list processes and threads.

#ifndef DWELL_RT_SUPPORT_PROCFOLDER_H
#define DWELL_RT_SUPPORT_PROCFOLDER_H

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include "rt/support/Kernel.h"
#include "rt/support/Memory.h"
#include "rt/support/Text.h"

namespace dwell {

/// A process's folder of threads has two links and one for each of them, and
/// belongs to its user. This returns 0 for another's, unless \p User is -1.
inline uint64_t threadsIn(long Folder, const char *Tasks, long User = -1) {
  struct stat Status;
  return kernelCall(SYS_newfstatat, Folder, Tasks, &Status, 0) ||
                 (User >= 0 && Status.st_uid != User)
             ? 0
             : since(2, Status.st_nlink);
}

/// Calls \p Visit with the folder's descriptor and each name in it that is a
/// number, for as long as it returns true.
template <class Function>
void forEachNumberIn(const char *Location, Function Visit) {
  constexpr size_t BufferBytes = 16 << 10;
  Scratch<char> Buffer(BufferBytes);
  const long Folder = Buffer ? kernelCall(SYS_openat, AT_FDCWD, Location,
                                          O_RDONLY | O_DIRECTORY | O_CLOEXEC)
                             : -1;
  if (Folder < 0)
    return;
  bool GoesOn = true;
  for (long Bytes; GoesOn && (Bytes = kernelCall(SYS_getdents64, Folder,
                                                 &Buffer[0], BufferBytes)) > 0;)
    for (long At = 0; GoesOn && At < Bytes;) {
      const auto &Entry = reinterpret_cast<const dirent64 &>(Buffer[At]);
      if (const uint64_t Number = Text(Entry.d_name).takeNumber())
        GoesOn = Visit(Folder, Number);
      At += Entry.d_reclen;
    }
  kernelCall(SYS_close, Folder);
}

} // namespace dwell

#endif
