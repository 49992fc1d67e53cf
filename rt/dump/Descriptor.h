// An open file of the runtime's, which is closed at the end of its scope.

#ifndef DWELL_RT_DUMP_DESCRIPTOR_H
#define DWELL_RT_DUMP_DESCRIPTOR_H

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "rt/support/Kernel.h"

namespace dwell {

/// Stands for a dump's descriptor when a filter is asked about a call. It is
/// not small, since filters often allow only those.
inline constexpr long AnyFile = 9;

/// Turns a system call's result into 0 or an errno value.
inline int errorOf(long Result) {
  return Result < 0 ? static_cast<int>(-Result) : 0;
}

/// Does not follow a link at the end of \p File. Returns 0 or an errno value.
inline int statusOfEntry(const char *File, struct stat &Out) {
  return errorOf(
      kernelCall(SYS_newfstatat, AT_FDCWD, File, &Out, AT_SYMLINK_NOFOLLOW));
}

class Descriptor {
public:
  static constexpr int CommonFlags = O_CLOEXEC | O_NOCTTY | O_NONBLOCK;

  Descriptor() = default;
  Descriptor(const char *File, int Flags, int Folder = AT_FDCWD,
             mode_t Mode = 0) {
    open(File, Flags, Folder, Mode);
  }
  ~Descriptor() { close(); }
  Descriptor(const Descriptor &) = delete;
  Descriptor &operator=(const Descriptor &) = delete;

  int open(const char *File, int Flags, int Folder, mode_t Mode) {
    close();
    Number = kernelCall(SYS_openat, Folder, File, Flags | CommonFlags, Mode);
    return error();
  }

  int error() const { return errorOf(Number); }
  int get() const { return static_cast<int>(Number); }

  /// Takes the file's exclusive flock. Returns EWOULDBLOCK if another has it.
  int lock() const {
    return errorOf(kernelCall(SYS_flock, Number, LOCK_EX | LOCK_NB));
  }

  /// Returns ENOENT if \p File is not, or no longer, the name of this file.
  int checkName(const char *File) const {
    struct stat Opened, Named;
    if (const int Error = errorOf(kernelCall(SYS_fstat, Number, &Opened)))
      return Error;
    if (const int Error = statusOfEntry(File, Named))
      return Error;
    return Opened.st_dev == Named.st_dev && Opened.st_ino == Named.st_ino
               ? 0
               : ENOENT;
  }

  /// A network file system may report a full disk only now.
  int close() {
    const long Result = Number < 0 ? 0 : kernelCall(SYS_close, Number);
    Number = -EBADF;
    return errorOf(Result);
  }

private:
  long Number = -EBADF;
};

} // namespace dwell

#endif
