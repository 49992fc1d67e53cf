#include "rt/base/Complaints.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "rt/abi/Symbols.h"
#include "rt/base/Warnings.h"
#include "rt/support/Kernel.h"

namespace dwell {
namespace {

struct stat StandardError;

Message &startComplaint(Message &Line) { return Line.clear() << "dwell: "; }

/// Stays silent if the program has put a data file or socket of its own in the
/// place of standard error. A file opened for appending is taken for a log.
void complain(Message &Line) {
  struct stat Now;
  const long Error = kernelCall(SYS_fstat, STDERR_FILENO, &Now);
  if (Error == -EBADF)
    return;
  // A sandbox may forbid the check, and that is when a complaint is most
  // needed.
  const bool IsOriginal = Error || (Now.st_dev == StandardError.st_dev &&
                                    Now.st_ino == StandardError.st_ino);
  const bool IsLog = kernelCall(SYS_fcntl, STDERR_FILENO, F_GETFL) & O_APPEND;
  if (!IsOriginal && !IsLog && (S_ISREG(Now.st_mode) || S_ISSOCK(Now.st_mode)))
    return;
  Line << '\n';
  writeAll(STDERR_FILENO, Line.chars(), Line.text().Size);
}

const char *causeOf(int Error) {
  switch (Error) {
  case ForeignFile:
    return "it is another user's, in a shared folder";
  case ForeignFolder:
    return "its path has another user's link in a shared folder";
  case ENXIO:
    return "nobody is reading it";
  case EAGAIN:
    return "its reader stopped reading";
  case EBUSY:
    return "another process is using it";
  default:
    const char *Known = strerrordesc_np(Error);
    return Known ? Known : "unknown error";
  }
}

} // namespace

void noteStandardError() {
  kernelCall(SYS_fstat, STDERR_FILENO, &StandardError);
}

void complainOfSetting(Text Variable, Text Value, Text Expected) {
  Message Line;
  appendPlain(startComplaint(Line) << "ignoring " << Variable << '=', Value,
              80);
  complain(Line << ": expected " << Expected);
}

void complainOfDump(Text File, int Error, Text Instead) {
  Message Line;
  const size_t Longest = Instead.Size ? 200 : 400;
  appendPlain(startComplaint(Line) << "cannot write ", File, Longest);
  Line << ": " << causeOf(Error);
  if (Instead.Size)
    appendPlain(Line << "; the dump is ", Instead, Longest);
  complain(Line);
}

void complainOfNewRoot(Text File) {
  Message Line;
  appendPlain(startComplaint(Line)
                  << "the program changed its root folder, so its dump is ",
              File, 300);
  complain(Line << " inside the new root");
}

void complainOfMemory() {
  Message Line;
  complain(startComplaint(Line) << wording(Warning::OutOfMemory));
}

void complainOfOtherAbi(unsigned Theirs, Text Library) {
  Message Line;
  appendPlain(startComplaint(Line), Library.Size ? Library : "the program",
              300);
  complain(Line << " has a runtime of ABI version " << uint64_t{Theirs}
                << " and this one has " << DWELL_ABI_VERSION
                << ", so each writes its own dump; rebuild with one release");
}

} // namespace dwell
