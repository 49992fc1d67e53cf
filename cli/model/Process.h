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
  /// The title that it gave itself, if any.
  std::string Title;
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
  /// `dwell run` preloaded the runtime, and the process has no profiled code.
  bool IsPlain = false;
  uint64_t Signal = 0;
  uint64_t StartedNs = 0;
  uint64_t WrittenNs = 0;
  /// When the earlier dump that was subtracted from this one was written, or 0.
  uint64_t SinceNs = 0;
  /// It changes with each dwell_reset. An older dump lacks it.
  std::optional<uint64_t> Resets;
  uint64_t WallNs = 0;
  uint64_t ReadCostPs = 0;
  /// Names the compilers and weights by which its work was counted. It is empty
  /// if none was.
  std::string WorkModel;

  bool isCheckpoint() const { return State == "checkpoint"; }

  std::optional<uint64_t> anyRank() const { return Rank ? Rank : BatchRank; }

  const std::string &label() const { return Title.empty() ? Program : Title; }

  /// Two dumps have the same writer if one run of a program in one process
  /// wrote both.
  auto writer() const { return std::tie(Host, Pid, Birth, StartedNs); }

  /// Of two dumps with the same identity, the later holds all that the earlier
  /// does.
  auto identity() const { return std::tuple_cat(writer(), std::tie(SinceNs)); }

  /// Orders by all fields, so that a sorted list does not depend on the order
  /// in which dumps were read.
  bool operator<(const Process &Other) const {
    const auto Fields = [](const Process &P) {
      return std::tie(P.Rank, P.StartedNs, P.Host, P.Pid, P.Birth, P.WrittenNs,
                      P.Program, P.Run, P.State, P.Clock, P.ParentPid, P.Signal,
                      P.WallNs, P.ReadCostPs, P.IsSampled, P.WhyNoSamples,
                      P.BatchRank, P.IsForked, P.Title, P.SinceNs, P.Resets,
                      P.IsPlain, P.WorkModel);
    };
    return Fields(*this) < Fields(Other);
  }
};

/// Returns `rank 3` or `pid 81`.
inline std::string idOf(const Process &P) {
  return P.Rank ? "rank " + std::to_string(*P.Rank)
                : "pid " + std::to_string(P.Pid);
}

/// Returns a name such as `app (pid 81)` or `app (rank 3)`.
inline std::string describe(const Process &P) {
  return P.label() + " (" + idOf(P) + ")";
}

/// Returns the label with a `*` for each number in it. Processes of one kind
/// often have titles that differ only in a port or a counter.
inline std::string kindOf(const Process &P) {
  std::string Kind;
  for (const char C : P.label())
    if (C < '0' || C > '9')
      Kind += C;
    else if (Kind.empty() || Kind.back() != '*')
      Kind += '*';
  return Kind;
}

/// One thread, or the sum of several of one name.
struct Thread {
  std::string Name;
  /// 0 for a sum of threads.
  uint64_t Tid = 0;
  uint64_t Count = 0;
  uint64_t WallNs = 0;
  uint64_t CpuNs = 0;
  uint64_t NoCoreNs = 0;
  /// The part of CpuNs that is the runtime's and lies in no row. An older dump
  /// lacks it.
  std::optional<uint64_t> OverheadNs;
  std::optional<uint64_t> PhaseWallNs;
  /// In an older dump, its rows' CPU times were scaled by this over WholeShare.
  static constexpr uint64_t WholeShare = 1024;
  uint64_t CpuShare = WholeShare;
};

} // namespace dwell

#endif
