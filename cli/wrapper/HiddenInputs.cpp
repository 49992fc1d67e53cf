#include "cli/wrapper/HiddenInputs.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MD5.h"

using namespace llvm;

namespace dwell {

/// Returns a marker with the digest of the file at \p Path, if it can be read.
static std::string digestMarker(const Twine &Path) {
  if (!sys::fs::is_regular_file(Path))
    return "";
  const ErrorOr<MD5::MD5Result> Digest = sys::fs::md5_contents(Path);
  return Digest ? ("# 1 \"<dwell " + Digest->digest() + ">\"\n").str() : "";
}

/// An object holds the digests of its sources, so it changes even with a
/// comment. System headers are left out, whose markers end in the flag 3.
static std::string markersOfSources(StringRef Source) {
  StringSet<> Seen;
  std::string Markers;
  for (StringRef Line : split(Source, '\n')) {
    if (!Line.consume_front("# "))
      continue;
    const auto [Path, Flags] = Line.split('"').second.rsplit('"');
    if (!Flags.contains('3') && Seen.insert(Path).second)
      Markers += digestMarker(Path);
  }
  return Markers;
}

HiddenInputs::HiddenInputs(const Toolchain &Tools, const Request &Asked)
    : Paths{Tools.plugin()} {
  // A list that is a pipe is left out, because only the plugin may read it.
  for (const std::string &Path : Asked.ListFiles)
    if (sys::fs::is_regular_file(Path))
      Paths.push_back(Path);
}

Flags HiddenInputs::dependencyFlags() const {
  Flags Result;
  for (const std::string &Path : Paths)
    Result.insert(Result.end(), {"-Xclang", "-fdepfile-entry=" + Path});
  return Result;
}

std::string HiddenInputs::withMarkers(StringRef Source) const {
  if (Source.take_front(5) != "# 1 \"")
    return Source.str();
  // The first marker names the main file, and so it must stay first.
  std::string Result = Source.split('\n').first.str() + '\n';
  for (const std::string &Path : Paths) {
    Result += "# 1 \"";
    for (char Byte : Path) {
      if (Byte == '"' || Byte == '\\')
        Result += '\\';
      Result += Byte;
    }
    Result += "\"\n" + digestMarker(Path);
  }
  return Result.append(markersOfSources(Source)).append(Source);
}

} // namespace dwell
