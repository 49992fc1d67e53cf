#include "cli/support/SourceFile.h"

#include "cli/support/Failure.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace dwell {
namespace {

constexpr uint64_t MaxSourceBytes = 64 << 20;

std::string locate(StringRef File, StringRef SourceRoot) {
  if (!SourceRoot.empty())
    for (StringRef Tail = File.ltrim('/'); !Tail.empty();
         Tail = Tail.split('/').second) {
      std::string Path = (SourceRoot.rtrim('/') + "/" + Tail).str();
      if (fs::is_regular_file(Path))
        return Path;
    }
  return File.str();
}

/// Splits as a compiler does, at LF, CRLF or CR.
std::vector<std::string> linesOf(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  std::vector<std::string> Lines;
  while (!Text.empty()) {
    const StringRef Line =
        Text.take_until([](char C) { return C == '\n' || C == '\r'; });
    Lines.push_back(json::isUTF8(Line) ? Line.str() : json::fixUTF8(Line));
    Text = Text.drop_front(Line.size());
    Text.consume_front("\r");
    Text.consume_front("\n");
  }
  return Lines;
}

} // namespace

Expected<SourceFile> loadSource(StringRef File, StringRef Md5,
                                StringRef SourceRoot) {
  SourceFile Source;
  Source.Path = locate(File, SourceRoot);
  fs::file_status Status;
  if (const std::error_code Code = fs::status(Source.Path, Status))
    return failure(Code.message());
  if (!fs::is_regular_file(Status))
    return failure("not a regular file");
  if (Status.getSize() > MaxSourceBytes)
    return failure("larger than 64 MiB");
  const auto Buffer = MemoryBuffer::getFile(Source.Path);
  if (!Buffer)
    return failure(Buffer.getError().message());
  const StringRef Text = (*Buffer)->getBuffer();
  Source.Lines = linesOf(Text);
  Source.HasChanged =
      !Md5.empty() &&
      !Md5.equals_insensitive(toHex(MD5::hash(arrayRefFromStringRef(Text))));
  return Source;
}

} // namespace dwell
