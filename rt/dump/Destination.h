// Where a path leads, once its symbolic links are followed as far as
// rt/abi/FileRules.h allows.

#ifndef DWELL_RT_DUMP_DESTINATION_H
#define DWELL_RT_DUMP_DESTINATION_H

#include <sys/stat.h>

#include "rt/support/Text.h"

namespace dwell {

/// It is too large for a signal handler's stack.
class Destination {
public:
  enum Folders : bool { AsTheyAre, MakeMissing };

  /// Returns 0, an errno value, ForeignFile or ForeignFolder. The file itself
  /// need not exist.
  int find(const Path &Wanted, Folders How);

  const char *chars() const { return Found.chars(); }
  Text text() const { return Found.text(); }
  /// It is empty, or ends in a slash.
  Text folder() const { return text().first(text().throughLast('/')); }

  bool exists() const { return Status.st_mode; }
  const struct stat &status() const { return Status; }
  /// A pipe, a device, or an open descriptor such as /dev/stdout.
  bool isStream() const { return exists() && !S_ISREG(Status.st_mode); }

private:
  int examine(bool MakesFolder);
  bool isForeign();
  int followLink(Text &Left);

  struct stat Status;
  Path Found, Pending;
  char Bytes[sizeof(Path)];
};

} // namespace dwell

#endif
