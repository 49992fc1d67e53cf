#include "cli/support/SourceFile.h"

#include "cli/support/Failure.h"
#include "cli/support/Utf8.h"
#include "rt/abi/SourceDigest.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace dwell {
namespace {

constexpr uint64_t MaxSourceBytes = 64 << 20;

/// Whether \p Path lies under \p Folder once all links are followed.
bool liesUnder(StringRef Path, StringRef Folder) {
  SmallString<256> Inner, Outer;
  if (fs::real_path(Path, Inner) || fs::real_path(Folder, Outer))
    return false;
  return StringRef(Inner).consume_front((Outer.str().rtrim('/') + "/").str());
}

/// Returns the paths at which to look, the likeliest first.
std::vector<std::string> placesOf(StringRef File, StringRef Root) {
  std::vector<std::string> Paths;
  if (!Root.empty())
    for (StringRef Tail = File.ltrim('/'); !Tail.empty();
         Tail = Tail.split('/').second)
      if (std::string Path = (Root.rtrim('/') + "/" + Tail).str();
          fs::is_regular_file(Path))
        Paths.push_back(std::move(Path));
  Paths.push_back(File.str());
  return Paths;
}

Expected<std::unique_ptr<MemoryBuffer>> contentsOf(StringRef Path) {
  fs::file_status Status;
  if (const std::error_code Code = fs::status(Path, Status))
    return failure(Code.message());
  if (!fs::is_regular_file(Status))
    return failure("not a regular file");
  if (Status.getSize() > MaxSourceBytes)
    return failure("larger than 64 MiB");
  return errorOrToExpected(MemoryBuffer::getFile(Path));
}

bool hasDigest(StringRef Text, StringRef Wanted) {
  // An older dump has the digest of the bytes as they were.
  return Wanted.equals_insensitive(abi::sourceDigest<MD5>(Text)) ||
         Wanted.equals_insensitive(
             toHex(MD5::hash(arrayRefFromStringRef(Text))));
}

/// Splits as a compiler does, at LF, CRLF or CR.
std::vector<std::string> linesOf(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  std::vector<std::string> Lines;
  while (!Text.empty()) {
    const StringRef Line =
        Text.take_until([](char C) { return C == '\n' || C == '\r'; });
    Lines.push_back(asUtf8(Line));
    Text = Text.drop_front(Line.size());
    Text.consume_front("\r");
    Text.consume_front("\n");
  }
  return Lines;
}

} // namespace

SourceFile loadSource(StringRef File, const Digests &Compiled, StringRef Root,
                      Unchecked Allowed) {
  if (Compiled.size() > 1)
    return {"",
            {},
            "changed between the compilations that these figures come from, so "
            "no text fits them; read one build's dumps, or rebuild all of it"};
  std::vector<std::string> Paths = placesOf(File, Root);
  if (Compiled.empty() && Allowed == Unchecked::OnlyUnderRoot)
    erase_if(Paths, [&](const std::string &Path) {
      return Root.empty() || !liesUnder(Path, Root);
    });

  SourceFile Refused = {"",
                        {},
                        "has no digest in the dump, so its text is taken only "
                        "from under --source-root"};
  for (const std::string &Path : Paths) {
    auto Buffer = contentsOf(Path);
    if (!Buffer) {
      const std::string Why = toString(Buffer.takeError());
      if (Refused.Path.empty())
        Refused.Problem =
            "is missing (" + Why + "); --source-root says where to look";
      continue;
    }
    const StringRef Text = (*Buffer)->getBuffer();
    if (Compiled.empty())
      return {Path, linesOf(Text),
              "is unchecked: the dump has no digest of it, so its text may not "
              "be what was compiled"};
    if (hasDigest(Text, *Compiled.begin()))
      return {Path, linesOf(Text), ""};
    if (Refused.Path.empty())
      Refused = {Path,
                 {},
                 "has changed since the build, so its text is left out; "
                 "--source-root can name a checkout of what was built"};
  }
  return Refused;
}

std::string digestOfSource(StringRef File) {
  auto Buffer = contentsOf(File);
  if (errorToBool(Buffer.takeError()))
    return "";
  return abi::sourceDigest<MD5>((*Buffer)->getBuffer()).str().str();
}

} // namespace dwell
