// The rules by which the runtime and the command write files. They write in the
// same folders, and each clears what the other has left.

#ifndef DWELL_RT_ABI_FILERULES_H
#define DWELL_RT_ABI_FILERULES_H

#include <stdint.h>
#include <sys/stat.h>

namespace dwell::abi {

inline constexpr unsigned MaxLinks = 40;

/// Whether anyone could have put \p Entry in \p Folder. Such a link, pipe or
/// file is used only by its owner. This is the rule of the kernel's
/// fs.protected_symlinks, which may be off and does not cover a link that is
/// followed by hand.
inline bool needsItsOwner(const struct stat &Entry, const struct stat &Folder) {
  constexpr mode_t Shared = S_ISVTX | S_IWOTH;
  return (Folder.st_mode & Shared) == Shared && Entry.st_uid != Folder.st_uid;
}

/// The mode that a file of any group can take from one of \p Mode without
/// letting more users in: its group may do only what all could.
constexpr mode_t modeForAnyGroup(mode_t Mode) {
  return Mode & (S_IRWXU | (Mode & S_IRWXO) << 3 | S_IRWXO);
}

// A file is written as .dwell-NUMBER.tmp, with the lowest number that is free,
// and then renamed. Its writer holds an exclusive flock until after that, so
// whoever gets the lock may remove the file. The numbers let leftovers be found
// without listing a folder, which may hold thousands of dumps.

inline constexpr char TemporaryPrefix[] = ".dwell-";
inline constexpr char TemporaryEnding[] = ".tmp";
/// The search for leftovers ends after this many unused numbers in a row.
inline constexpr unsigned TemporaryGap = 16;

/// Whether only one kernel writes to a file system of this type, as statfs
/// gives it. On any other, a lock may not reach the other hosts, so each has
/// names of its own: .dwell-HOST-NUMBER.tmp.
constexpr bool isLocalFileSystem(uint32_t Type) {
  constexpr uint32_t Ext = 0xef53, Xfs = 0x58465342, Btrfs = 0x9123683e,
                     Zfs = 0x2fc12fc1, F2fs = 0xf2f52010, Tmpfs = 0x01021994,
                     Overlay = 0x794c7630;
  return Type == Ext || Type == Xfs || Type == Btrfs || Type == Zfs ||
         Type == F2fs || Type == Tmpfs || Type == Overlay;
}

// A dump that may not be written where it should be goes to a spare folder,
// PLACE/dwell-UID, which is closed to other users. The first place is TMPDIR.

inline constexpr const char *SparePlaces[] = {"/tmp", "/var/tmp", "/dev/shm"};
inline constexpr char SparePrefix[] = "/dwell-";

inline bool isSpareFolderOf(uid_t User, const struct stat &Folder) {
  return S_ISDIR(Folder.st_mode) && Folder.st_uid == User &&
         !(Folder.st_mode & (S_IWGRP | S_IWOTH));
}

} // namespace dwell::abi

#endif
