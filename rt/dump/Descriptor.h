// An open file of the runtime's, which is closed at the end of its scope.

#ifndef DWELL_RT_DUMP_DESCRIPTOR_H
#define DWELL_RT_DUMP_DESCRIPTOR_H

#include <errno.h>
#include <fcntl.h>

#include "rt/support/Kernel.h"

namespace dwell {

/// Turns a system call's result into 0 or an errno value.
inline int errorOf(long Result) {
  return Result < 0 ? static_cast<int>(-Result) : 0;
}

class Descriptor {
public:
  Descriptor(const char *File, int Flags, int Folder = AT_FDCWD)
      : Number(kernelCall(SYS_openat, Folder, File,
                          Flags | O_CLOEXEC | O_NOCTTY | O_NONBLOCK, 0666)) {}
  ~Descriptor() { close(); }
  Descriptor(const Descriptor &) = delete;
  Descriptor &operator=(const Descriptor &) = delete;

  int error() const { return errorOf(Number); }
  int get() const { return static_cast<int>(Number); }

  /// A network file system may report a full disk only now.
  int close() {
    const long Result = Number < 0 ? 0 : kernelCall(SYS_close, Number);
    Number = -EBADF;
    return errorOf(Result);
  }

private:
  long Number;
};

} // namespace dwell

#endif
