#include "cli/commands/Follower.h"
#include "cli/dump/DumpFinder.h"
#include "cli/support/Failure.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace dwell {
namespace {

class DumpFollower : public Follower {
public:
  DumpFollower(ArrayRef<std::string> Dumps, Choices Chosen)
      : Dumps(Dumps), Chosen(std::move(Chosen)) {}

  Expected<bool> refresh() override {
    // Finding a run opens every dump in the folder, so it is done less often.
    constexpr unsigned PollsPerSearch = 10;
    if (Files.empty() || ++Polls % PollsPerSearch == 0) {
      Expected<FileList> Found = findDumps(Dumps);
      if (!Found)
        return Found.takeError();
      // While the program being followed is running, a newer dump from another
      // program in this folder does not replace it.
      if (!Dumps.empty() || !IsRunning || is_contained(*Found, Files.front()))
        Files = std::move(*Found);
    }
    bool HasChanged = false;
    for (const std::string &File : FileList(Files)) {
      fs::file_status Status;
      if (const std::error_code Code = fs::status(File, Status)) {
        if (passOverIfGone(File))
          continue;
        Error Gone = failure(File + ": " + Code.message());
        // The next call searches afresh.
        Files.clear();
        IsRunning = false;
        return Gone;
      }
      const Version Now{Status.getUniqueID(), Status.getLastModificationTime()};
      if (const auto It = Versions.find(File);
          It != Versions.end() && It->second == Now)
        continue;
      Expected<LoadedProfile> P = loadProfile(File, Chosen);
      if (!P && passOverIfGone(File)) {
        consumeError(P.takeError());
        continue;
      }
      if (!P)
        return P.takeError();
      Tracker.update(File, *P);
      Versions[File] = Now;
      Writers[File].clear();
      for (const StoredSection &Each : P->Set->sections())
        append_range(Writers[File], Each.Processes);
      HasChanged = true;
    }
    if (HasChanged || IsRunning != any_of(Current.Processes, isRunning)) {
      Current = Tracker.current(Files);
      // A thread or process that the choices wait for may still come.
      if (Current.Processes.empty())
        for (const std::string &File : Files)
          append_range(Current.Processes, Writers[File]);
      IsRunning = any_of(Current.Processes, isRunning);
      return true;
    }
    return false;
  }

private:
  using Version = std::pair<fs::UniqueID, sys::TimePoint<>>;

  /// Forgets a file that has vanished from a folder, if others are left.
  bool passOverIfGone(const std::string &File) {
    if (Files.size() == 1 || is_contained(Dumps, File) || fs::exists(File))
      return false;
    Files.erase(find(Files, File));
    return true;
  }

  ArrayRef<std::string> Dumps;
  Choices Chosen;
  FileList Files;
  unsigned Polls = 0;
  std::map<std::string, Version> Versions;
  std::map<std::string, std::vector<Process>> Writers;
  ActivityTracker Tracker;
};

} // namespace

std::unique_ptr<Follower> followDumps(ArrayRef<std::string> Dumps,
                                      const Choices &Chosen) {
  return std::make_unique<DumpFollower>(Dumps, Chosen);
}

} // namespace dwell
