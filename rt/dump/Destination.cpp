#include "rt/dump/Destination.h"

#include "rt/abi/FileRules.h"
#include "rt/base/Complaints.h"
#include "rt/base/Identity.h"
#include "rt/dump/Descriptor.h"

namespace dwell {
namespace {

/// Moves the first name in \p Left, and a slash before it, to \p Found.
void moveName(Text &Left, Path &Found) {
  if (Left.startsWith("/"))
    Found << '/';
  while (Left.startsWith("/"))
    Left = Left.from(1);
  for (; Left.Size && *Left.Bytes != '/'; Left = Left.from(1))
    Found << *Left.Bytes;
}

} // namespace

int Destination::examine(bool MakesFolder) {
  int Error =
      Found.overflowed() ? ENAMETOOLONG : statusOfEntry(chars(), Status);
  if (Error == ENOENT && MakesFolder) {
    Error = errorOf(kernelCall(SYS_mkdirat, AT_FDCWD, chars(),
                               0777 & ~TheIdentity.Withheld));
    // Another user may have been quicker, and have made a link.
    if (!Error || Error == EEXIST)
      Error = statusOfEntry(chars(), Status);
  }
  if (Error)
    Status.st_mode = 0;
  return Error;
}

bool Destination::isForeign() {
  char *End = Bytes;
  for (const char Byte : folder())
    *End++ = Byte;
  End[0] = '.';
  End[1] = 0;
  struct stat Folder;
  return statusOfEntry(Bytes, Folder) ||
         (abi::needsItsOwner(Status, Folder) &&
          kernelCall(SYS_geteuid) != Status.st_uid);
}

/// Takes the link off the end of Found, and puts what it holds before \p Left.
int Destination::followLink(Text &Left) {
  long Size =
      kernelCall(SYS_readlinkat, AT_FDCWD, chars(), Bytes, sizeof Bytes);
  if (Size < 0)
    return errorOf(Size);
  if (Size + Left.Size >= sizeof Bytes)
    return ENAMETOOLONG;
  for (const char Byte : Left)
    Bytes[Size++] = Byte;
  Left = (Pending.clear() << Text(Bytes, Size)).text();
  Found.cutTo(Left.startsWith("/") ? 0 : folder().Size);
  return Pending.overflowed() ? ENAMETOOLONG : 0;
}

int Destination::find(const Path &Wanted, Folders How) {
  Found.clear();
  Status.st_mode = 0;
  if (Wanted.overflowed())
    return ENAMETOOLONG;
  // Only the kernel can follow a link in /proc, and nobody can plant one there.
  dev_t ProcDevice = 0;
  Text Left = Wanted.text();
  for (unsigned Links = 0; Links <= abi::MaxLinks;) {
    moveName(Left, Found);
    const bool IsLast = !Left.Size;
    // /dev/stdout leads here even where /proc is not mounted.
    const bool StandsForProc = text() == "/proc" || text() == "/proc/self";
    if (const int Error =
            examine(How == MakeMissing && !IsLast && !StandsForProc))
      return IsLast && Error == ENOENT ? 0 : Error;
    if (text() == "/proc")
      ProcDevice = Status.st_dev;
    const bool IsLink = S_ISLNK(Status.st_mode) && Status.st_dev != ProcDevice;
    if ((IsLink || IsLast) && isForeign())
      return IsLast ? ForeignFile : ForeignFolder;
    if (IsLink) {
      ++Links;
      if (const int Error = followLink(Left))
        return Error;
    } else if (IsLast) {
      return 0;
    }
  }
  return ELOOP;
}

} // namespace dwell
