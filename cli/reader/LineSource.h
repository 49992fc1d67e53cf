// A dump's lines, in memory for one line whatever the size of the file.

#ifndef DWELL_CLI_READER_LINESOURCE_H
#define DWELL_CLI_READER_LINESOURCE_H

#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"

#include <memory>

namespace dwell {

class LineSource {
public:
  static llvm::Expected<std::unique_ptr<LineSource>> open(llvm::StringRef Path);
  explicit LineSource(llvm::StringRef Text) : Unread(Text) {}
  LineSource(const LineSource &) = delete;
  LineSource &operator=(const LineSource &) = delete;
  ~LineSource();

  /// The next line that is not blank, trimmed; empty at the end. It is valid
  /// until the next call.
  llvm::Expected<llvm::StringRef> next();

  /// Of the last line returned, from 1.
  uint64_t lineNumber() const { return LineNumber; }
  bool lineWasEnded() const { return LineWasEnded; }

private:
  llvm::Error readMore();

  llvm::sys::fs::file_t File = -1;
  bool AtEnd = true;
  std::string Buffer;
  llvm::StringRef Unread;
  uint64_t LinesTaken = 0;
  uint64_t LineNumber = 0;
  bool LineWasEnded = true;
};

} // namespace dwell

#endif
