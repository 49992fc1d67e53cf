#include "cli/commands/PlainDumps.h"

#include "cli/analysis/RunSummary.h"
#include "cli/dump/DumpFinder.h"
#include "cli/dump/DumpReader.h"
#include "cli/support/Units.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

#include <sys/resource.h>

using namespace llvm;

namespace dwell {
namespace {

/// The CPU time of the run's processes, as far as their parents waited for
/// them.
uint64_t cpuNsOfRun() {
  rusage Used{};
  getrusage(RUSAGE_CHILDREN, &Used);
  return (Used.ru_utime.tv_sec + Used.ru_stime.tv_sec) * 1'000'000'000 +
         (Used.ru_utime.tv_usec + Used.ru_stime.tv_usec) * 1000;
}

bool isNoticeable(uint64_t Ns, uint64_t WholeNs, unsigned Percent) {
  constexpr uint64_t LeastNs = 50'000'000;
  return Ns >= LeastNs && Ns >= WholeNs / 100 * Percent;
}

Expected<uint64_t> cpuNsOf(const std::string &File) {
  const auto Buffer = MemoryBuffer::getFile(File);
  if (!Buffer)
    return errorCodeToError(Buffer.getError());
  Expected<Recording> Dump = parseDump((*Buffer)->getBuffer());
  if (!Dump)
    return Dump.takeError();
  uint64_t Ns = 0;
  for (const Track &Each : make_second_range(Dump->Tracks))
    for (const Thread &Facts : make_second_range(Each.threads()))
      Ns += Facts.CpuNs;
  return Ns;
}

struct WeighedDump : HandedDump {
  uint64_t CpuNs;
};

/// Returns the dumps that can be read, in the order in which their processes
/// started.
std::vector<WeighedDump> weigh(RunNews &News) {
  std::vector<WeighedDump> Dumps;
  for (const HandedDump &Each : News.Plain)
    if (Expected<uint64_t> Ns = cpuNsOf(Each.File))
      Dumps.push_back({Each, *Ns});
    else
      News.Warnings.insert("the dump of " + describe(Each.Writer) +
                           " is lost: " + toString(Ns.takeError()));
  stable_sort(Dumps, [](const WeighedDump &A, const WeighedDump &B) {
    return A.Writer.StartedNs < B.Writer.StartedNs;
  });
  return Dumps;
}

void addFile(EndedRun &Run, const std::optional<std::string> &Path) {
  if (Path && sys::fs::is_regular_file(*Path))
    Run.Files.push_back(*Path);
}

void keepNoticeable(EndedRun &Run, ArrayRef<WeighedDump> Dumps,
                    RunInbox &Mailbox) {
  const uint64_t WholeNs = cpuNsOfRun();
  std::vector<Process> LeftOut;
  uint64_t LeftOutNs = 0;
  for (const WeighedDump &Each : Dumps)
    if (isNoticeable(Each.CpuNs, WholeNs, 1)) {
      addFile(Run, Mailbox.copy(Each, Run.News));
    } else {
      LeftOut.push_back(Each.Writer);
      LeftOutNs += Each.CpuNs;
    }
  if (isNoticeable(LeftOutNs, WholeNs, 5))
    Run.News.Warnings.insert(
        "the profile leaves out " + formatTime(LeftOutNs) + " of CPU time in " +
        countOf(LeftOut.size(), "small process") + " that were not rebuilt (" +
        programsOf(LeftOut) + ")");
}

void combine(EndedRun &Run, ArrayRef<WeighedDump> Dumps, RunInbox &Mailbox,
             CombineOptions Options) {
  FileList Files;
  uint64_t SeenNs = 0;
  for (const WeighedDump &Each : Dumps) {
    Files.push_back(Each.File);
    SeenNs += Each.CpuNs;
  }
  if (const uint64_t WholeNs = cpuNsOfRun(),
      UnseenNs = WholeNs - std::min(SeenNs, WholeNs);
      isNoticeable(UnseenNs, WholeNs, 5))
    Options.Warnings.push_back(
        formatTime(UnseenNs) + " of the run's " + formatTime(WholeNs) +
        " of CPU time is not in the profile. It went to dwell's own work, to "
        "starting programs, to processes that used under " +
        formatTime(abi::ShortestPlainNs) +
        ", or to some that dwell cannot sample: static, set-uid or sandboxed "
        "ones, and those started without LD_PRELOAD");
  // The dump stands for the whole run, so it takes the name that was asked for.
  Process First = Dumps.front().Writer;
  First.IsForked = false;
  const auto Write = [&](raw_ostream &OS) -> Error {
    DumpsToRead Given;
    if (Error E = listDumps(Files).moveInto(Given.Dumps))
      return E;
    // The report warns of the modules whose names could not be stored.
    return writeCombined(Given, Options, OS).takeError();
  };
  addFile(Run, Mailbox.put({Files.front(), First}, Write, Run.News));
}

} // namespace

void placePlainDumps(EndedRun &Run, RunInbox &Mailbox, CombineOptions Options) {
  const std::vector<WeighedDump> Dumps = weigh(Run.News);
  if (!Run.Files.empty())
    keepNoticeable(Run, Dumps, Mailbox);
  else if (!Dumps.empty() && !hadProfiledProcess(Run))
    combine(Run, Dumps, Mailbox, std::move(Options));
}

} // namespace dwell
