#include "cli/symbols/PerfMap.h"

#include "cli/support/Failure.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MemoryBuffer.h"

#include <cstring>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace llvm;

namespace dwell {
namespace {

constexpr off_t LargestMap = off_t{1} << 30;
/// Names are stored in dumps, and a JIT may put a whole query in one.
constexpr size_t LongestName = 1024;
/// A process flushes its buffered files after it has written its last dump.
constexpr uint64_t FlushTimeNs = 2'000'000'000;

struct MapText {
  std::unique_ptr<MemoryBuffer> Buffer;
  bool IsInUse = false;
};

/// A dump's numbers have 63 bits.
bool isFileOf(const PerfMap &Map, const struct stat &Status) {
  return S_ISREG(Status.st_mode) && (Status.st_dev & INT64_MAX) == Map.Device &&
         (Status.st_ino & INT64_MAX) == Map.Inode;
}

Error unreadable(int Cause) {
  return failure(Twine("cannot be read (") + std::strerror(Cause) + ")");
}

Expected<MapText> readOpen(const PerfMap &Map, int File, bool IsInUse) {
  struct stat Status;
  if (fstat(File, &Status) != 0 || !isFileOf(Map, Status))
    return failure("has been replaced");
  const uint64_t ModifiedNs =
      static_cast<uint64_t>(Status.st_mtim.tv_sec) * 1'000'000'000 +
      Status.st_mtim.tv_nsec;
  if (!IsInUse && ModifiedNs > Map.SeenNs + FlushTimeNs)
    return failure(
        "has been written since the dump, perhaps by another process");
  if (Status.st_size > LargestMap)
    return failure("is larger than 1 GiB");
  // A mapping would fault if the file were cut short meanwhile.
  auto Buffer = MemoryBuffer::getOpenFileSlice(File, "", Status.st_size, 0,
                                               /*IsVolatile=*/true);
  if (!Buffer)
    return unreadable(Buffer.getError().value());
  return MapText{std::move(*Buffer), IsInUse};
}

/// The error completes a sentence about the file.
Expected<MapText> read(const PerfMap &Map, const std::string &Path,
                       const KeptFiles &Kept) {
  if (!Map.Fault.empty())
    return failure(Map.Fault);
  struct stat Status;
  KeptFiles::Map Chosen{Path};
  bool IsKept = false;
  for (const KeptFiles::Map &Each : Kept.PerfMaps)
    if (stat(Each.Path.c_str(), &Status) == 0 && isFileOf(Map, Status)) {
      Chosen = Each;
      IsKept = true;
    }
  if (!IsKept && (lstat(Path.c_str(), &Status) != 0 || !isFileOf(Map, Status)))
    return failure("is missing, or is not the file that its process saw");
  const int File =
      open(Chosen.Path.c_str(), O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
  if (File < 0)
    return unreadable(errno);
  Expected<MapText> Text = readOpen(Map, File, Chosen.IsInUse);
  close(File);
  return Text;
}

/// Takes a number and the blanks after it off the front of \p Line.
bool consumeNumber(StringRef &Line, uint64_t &Number) {
  Line.consume_front("0x");
  if (Line.consumeInteger(16, Number) || Line.find_first_of(" \t") != 0)
    return false;
  Line = Line.ltrim();
  return true;
}

struct MapQuery {
  uint64_t Address = 0;
  /// Its position in the caller's list.
  size_t Index = 0;
  StringRef Name{};
  bool HadOtherName = false;
};

/// \p Queries are sorted by address. Lines of any other form are passed over.
void answer(StringRef Text, std::vector<MapQuery> &Queries) {
  Text.consume_front("\xEF\xBB\xBF");
  while (!Text.empty()) {
    StringRef Line;
    std::tie(Line, Text) = Text.split('\n');
    Line = Line.trim();
    uint64_t Start = 0, Size = 0;
    if (!consumeNumber(Line, Start) || !consumeNumber(Line, Size))
      continue;
    const StringRef Name = Line.take_front(LongestName);
    for (auto Q = partition_point(
             Queries, [&](const MapQuery &Q) { return Q.Address < Start; });
         Q != Queries.end() && Q->Address - Start < Size; ++Q) {
      Q->HadOtherName |= !Q->Name.empty() && Q->Name != Name;
      Q->Name = Name;
    }
  }
}

} // namespace

Symbolized readPerfMap(const PerfMap &Map,
                       const std::vector<uint64_t> &Addresses,
                       const KeptFiles &Kept) {
  Symbolized Result;
  Result.Frames.assign(Addresses.size(), {SourceFrame()});
  if (Map.Inode == 0 && Map.Fault.empty())
    return Result;
  const std::string Path = "/tmp/perf-" + std::to_string(Map.Pid) + ".map";
  Expected<MapText> File = read(Map, Path, Kept);
  if (!File) {
    Result.Warning = Path + " " + toString(File.takeError()) +
                     ", so samples in generated code have no names";
    return Result;
  }
  StringRef Text = File->Buffer->getBuffer();
  // The rest of the last line may still be in the writer's buffer.
  if (File->IsInUse)
    Text = Text.take_front(Text.rfind('\n') + 1);

  std::vector<MapQuery> Queries;
  Queries.reserve(Addresses.size());
  for (const uint64_t Address : Addresses)
    Queries.push_back({Address, Queries.size()});
  sort(Queries, [](const MapQuery &A, const MapQuery &B) {
    return A.Address < B.Address;
  });
  answer(Text, Queries);
  for (const MapQuery &Q : Queries)
    Result.Frames[Q.Index][0].Symbol =
        (Q.Name + (Q.HadOtherName ? " (or replaced code)" : "")).str();
  Result.Found = true;
  return Result;
}

} // namespace dwell
