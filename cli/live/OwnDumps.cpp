#include "cli/live/OwnDumps.h"

#include "cli/dump/DumpFinder.h"
#include "cli/dump/DumpList.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace dwell {
namespace {

std::optional<Process> recentWriterOf(const std::string &File,
                                      uint64_t StartNs) {
  // Files' times are coarse.
  const sys::TimePoint<> Earliest(std::chrono::nanoseconds(StartNs) -
                                  std::chrono::seconds(2));
  fs::file_status Status;
  if (fs::status(File, Status) || !fs::is_regular_file(Status) ||
      Status.getLastModificationTime() < Earliest)
    return std::nullopt;
  Expected<std::vector<Process>> Writers = readProcesses(File);
  if (errorToBool(Writers.takeError()) || Writers->size() != 1 ||
      Writers->front().WrittenNs < StartNs || Writers->front().SinceNs != 0)
    return std::nullopt;
  return Writers->front();
}

} // namespace

void OwnDumps::addPlaceOf(const LiveProcess &Member) {
  SmallString<256> Folder;
  if (!fs::real_path(Member.path("cwd"), Folder))
    Patterns.insert(absolutePattern(Member.variable("DWELL_OUT"), Folder));
}

bool OwnDumps::isOfFamily(const Process &Writer) const {
  const auto Parent = Members.lower_bound({Writer.ParentPid, 0});
  return Members.count({Writer.Pid, Writer.Birth}) != 0 ||
         (Parent != Members.end() && Parent->first == Writer.ParentPid &&
          Parent->second <= Writer.Birth);
}

std::vector<OwnDumps::Found> OwnDumps::writtenSince(uint64_t StartNs) {
  std::vector<Found> Recent;
  for (const std::string &Pattern : Patterns)
    for (const std::string &File : filesOfPattern(Pattern))
      if (std::optional<Process> Writer = recentWriterOf(File, StartNs))
        Recent.push_back({std::move(*Writer), File});
  sort(Recent, [](const Found &A, const Found &B) {
    return A.Writer.StartedNs < B.Writer.StartedNs;
  });
  std::vector<Found> Family;
  for (Found &Each : Recent)
    if (isOfFamily(Each.Writer)) {
      Members.insert({Each.Writer.Pid, Each.Writer.Birth});
      Family.push_back(std::move(Each));
    }
  return Family;
}

} // namespace dwell
