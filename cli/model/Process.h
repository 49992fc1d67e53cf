// Who was measured. docs/dump-format.md gives each field's meaning.

#ifndef DWELL_CLI_MODEL_PROCESS_H
#define DWELL_CLI_MODEL_PROCESS_H

#include <cstdint>
#include <optional>
#include <string>

namespace dwell {

struct Process {
  std::string Program;
  std::string Host;
  std::string Run;
  std::string State;
  std::string Clock;
  uint64_t Pid = 0;
  uint64_t ParentPid = 0;
  uint64_t Birth = 0;
  std::optional<uint64_t> Rank;
  uint64_t Signal = 0;
  uint64_t StartedNs = 0;
  uint64_t WrittenNs = 0;
  uint64_t WallNs = 0;
  uint64_t ReadCostPs = 0;

  bool isCheckpoint() const { return State == "checkpoint"; }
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
