#include "cli/dump/LineSource.h"

#include "cli/dump/Limits.h"
#include "cli/support/Failure.h"

#include <unistd.h>

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace dwell {

Expected<std::unique_ptr<LineSource>> LineSource::open(StringRef Path) {
  Expected<fs::file_t> File = fs::openNativeFileForRead(Path);
  if (!File)
    return File.takeError();
  return std::make_unique<LineSource>(*File);
}

LineSource::~LineSource() {
  if (File >= 0)
    consumeError(errorCodeToError(fs::closeFile(File)));
}

Error LineSource::seek(Position To) {
  Taken = To;
  Unread = Text.substr(To.Bytes);
  AtEnd = File < 0;
  if (File >= 0 && lseek(File, static_cast<off_t>(To.Bytes), SEEK_SET) < 0)
    return errorCodeToError({errno, std::generic_category()});
  return Error::success();
}

Error LineSource::readMore() {
  constexpr size_t ChunkBytes = 65536;
  const size_t Kept = Unread.size();
  Buffer.erase(0, Buffer.size() - Kept);
  Buffer.resize(Kept + ChunkBytes);
  Expected<size_t> Read = fs::readNativeFile(File, {&Buffer[Kept], ChunkBytes});
  if (!Read)
    return Read.takeError();
  Buffer.resize(Kept + *Read);
  Unread = Buffer;
  if (Copy)
    *Copy << Unread.drop_front(Kept);
  AtEnd = *Read == 0;
  return Error::success();
}

Expected<StringRef> LineSource::next() {
  for (size_t Searched = 0;;) {
    const size_t End = Unread.find('\n', Searched);
    if (std::min(End, Unread.size()) > limits::LineBytes)
      return failure("line " + Twine(Taken.Lines + 1) + " is longer than " +
                     Twine(limits::LineBytes >> 20) +
                     " MiB, the limit for a dump");
    if (End == StringRef::npos && !AtEnd) {
      Searched = Unread.size();
      if (Error E = readMore())
        return E;
      continue;
    }
    if (Unread.empty())
      return "";
    StringRef Line = Unread.take_front(End);
    Unread = Unread.substr(Line.size() + 1);
    Taken.Bytes += Line.size() + 1;
    Searched = 0;
    if (++Taken.Lines == 1)
      Line.consume_front("\xEF\xBB\xBF");
    Line = Line.trim();
    if (!Line.empty()) {
      LineNumber = Taken.Lines;
      LineWasEnded = End != StringRef::npos;
      return Line;
    }
  }
}

} // namespace dwell
