// The file in which a dump is written before it gets its name.
// rt/abi/FileRules.h has the names and the locking. Only one may exist at a
// time.

#ifndef DWELL_RT_DUMP_TEMPORARYFILE_H
#define DWELL_RT_DUMP_TEMPORARYFILE_H

#include "rt/dump/Descriptor.h"
#include "rt/dump/Destination.h"

namespace dwell {

/// Functions that return a number give 0 or an errno value.
class TemporaryFile {
public:
  explicit TemporaryFile(const Destination &Target);
  /// Removes the file, unless it has been renamed.
  ~TemporaryFile();

  /// Removes the files that killed processes have left in the folder.
  void clearLeftovers();

  /// The file is open to no more users than the one that it will replace.
  int create();
  int descriptor() const { return File.get(); }
  /// Returns EEXIST if the name is taken and \p MayReplace is not set.
  int rename(bool MayReplace);

private:
  const char *nameFor(uint64_t Number);
  /// Returns ENOENT if nothing has that number, and 0 if it was removed.
  int removeLeftover(uint64_t Number);
  int takeNumber(mode_t Mode);

  const Destination &Target;
  Descriptor File;
  size_t StemSize;
  bool IsLocal;
  bool HoldsName = false;
};

} // namespace dwell

#endif
