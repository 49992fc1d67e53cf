// The processes and threads that were measured. docs/dump-format.md gives each
// field's meaning.

#ifndef DWELL_CLI_MODEL_PROCESS_H
#define DWELL_CLI_MODEL_PROCESS_H

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>

namespace dwell {

struct Process {
  std::string Program;
  std::string Host;
  std::string Run;
  std::string State;
  std::string Clock;
  /// It was sampled. If not, WhyNoSamples says why, unless the dump is of a
  /// release that took none.
  bool IsSampled = false;
  std::string WhyNoSamples;
  uint64_t Pid = 0;
  uint64_t ParentPid = 0;
  uint64_t Birth = 0;
  /// Its rank in a parallel job. Slurm gives a batch script a rank too, which
  /// says nothing about which processes belong together.
  std::optional<uint64_t> Rank, BatchRank;
  bool IsForked = false;
  uint64_t Signal = 0;
  uint64_t StartedNs = 0;
  uint64_t WrittenNs = 0;
  uint64_t WallNs = 0;
  uint64_t ReadCostPs = 0;

  bool isCheckpoint() const { return State == "checkpoint"; }

  std::optional<uint64_t> anyRank() const { return Rank ? Rank : BatchRank; }

  /// Two dumps have the same identity if one run of a program in one process
  /// wrote both. The later dump then holds all that the earlier does.
  auto identity() const { return std::tie(Host, Pid, Birth, StartedNs); }

  /// Orders by all fields, so that a sorted list does not depend on the order
  /// in which dumps were read.
  bool operator<(const Process &Other) const {
    const auto Fields = [](const Process &P) {
      return std::tie(P.Rank, P.StartedNs, P.Host, P.Pid, P.Birth, P.WrittenNs,
                      P.Program, P.Run, P.State, P.Clock, P.ParentPid, P.Signal,
                      P.WallNs, P.ReadCostPs, P.IsSampled, P.WhyNoSamples,
                      P.BatchRank, P.IsForked);
    };
    return Fields(*this) < Fields(Other);
  }
};

/// One thread, or the sum of several of one name.
struct Thread {
  std::string Name;
  /// 0 for a sum of threads.
  uint64_t Tid = 0;
  uint64_t Count = 0;
  uint64_t WallNs = 0;
  uint64_t CpuNs = 0;
  uint64_t WaitedNs = 0;
  std::optional<uint64_t> PhaseWallNs;
};

} // namespace dwell

#endif
