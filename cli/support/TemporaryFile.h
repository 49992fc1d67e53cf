// The file in which an output is written before it gets its name.
// rt/abi/FileRules.h has the names and the locking, which LLVM's TempFile
// lacks.

#ifndef DWELL_CLI_SUPPORT_TEMPORARYFILE_H
#define DWELL_CLI_SUPPORT_TEMPORARYFILE_H

#include <filesystem>
#include <string>
#include <sys/types.h>

namespace dwell {

class TemporaryFile {
public:
  /// Removes the files that killed processes have left in \p Folder.
  explicit TemporaryFile(const std::filesystem::path &Folder);
  TemporaryFile(const TemporaryFile &) = delete;
  TemporaryFile &operator=(const TemporaryFile &) = delete;
  /// Removes the file, unless it has been renamed.
  ~TemporaryFile();

  std::error_code create(mode_t Mode);
  int descriptor() const { return File; }
  std::error_code rename(const std::filesystem::path &Target);

private:
  std::string nameFor(uint64_t Number) const;
  /// Returns whether anything had that number.
  bool clearIfLeftOver(uint64_t Number) const;

  std::string Stem;
  /// It is empty unless the file is this object's to remove.
  std::string Name;
  int File = -1;
  bool IsLocal;
};

} // namespace dwell

#endif
