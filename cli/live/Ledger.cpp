#include "cli/live/Ledger.h"

#include <algorithm>
#include <utility>

namespace dwell {
namespace {

constexpr char StartedLate[] =
    "could not be asked at the start, so the first part of its work is missing";
constexpr char Vanished[] =
    "ended without a last dump, as after SIGKILL or a signal or exit that "
    "dwell cannot see, so some of its work is missing";

OwnName ownNameOf(const Process &P) { return {P.Pid, P.Birth}; }

bool hasLeft(const Process &P) {
  return !P.isCheckpoint() && P.State != "requested";
}

} // namespace

bool Ledger::Account::wasLeaving() const {
  constexpr uint64_t TimeToLeaveNs = 1'000'000'000;
  return LeftNs != 0 && Writer.WrittenNs < LeftNs + TimeToLeaveNs;
}

void Ledger::add(const Process &Writer, std::string File, Source From) {
  Unheard.erase(ownNameOf(Writer));
  const auto [It, IsNew] =
      Accounts.try_emplace({ownNameOf(Writer), Writer.StartedNs});
  Account &Own = It->second;
  if (hasLeft(Writer))
    Own.LeftNs = std::max(Own.LeftNs, Writer.WrittenNs);
  if (!IsNew && Writer.WrittenNs <= Own.Writer.WrittenNs)
    return Current.Spent.push_back(std::move(File));
  Own.Writer = Writer;
  Own.IsComplete = hasLeft(Writer) || (IsOpen && From == Source::Boundary);
  if (IsNew && Writer.StartedNs < StartNs) {
    Own.Baseline = std::move(File);
    Own.StartsLate = IsOpen;
  } else if (std::swap(Own.Latest, File); !File.empty()) {
    Current.Spent.push_back(std::move(File));
  }
}

void Ledger::addLoss(OwnName Whose, const std::string &Name,
                     const std::string &Cause) {
  if (Excused.insert(Whose).second)
    Current.Losses[Cause].push_back(Name);
}

bool Ledger::lacks(const Process &Writer) const {
  const Key Wanted(ownNameOf(Writer), Writer.StartedNs);
  const auto It = Accounts.find(Wanted);
  return It == Accounts.end()
             ? Writer.StartedNs >= StartNs && Settled.count(Wanted) == 0
             : !It->second.IsComplete &&
                   Writer.WrittenNs > It->second.Writer.WrittenNs;
}

void Ledger::open() { IsOpen = true; }

Span Ledger::close(uint64_t NextStartNs) {
  Span Closed = std::exchange(Current, {});
  Closed.LengthNs = NextStartNs - std::min(StartNs, NextStartNs);
  for (const OwnName &Child : Unheard)
    if (Excused.count(Child) == 0)
      Closed.Losses[Vanished].push_back("pid " + std::to_string(Child.first));
  Settled.clear();
  for (auto It = Accounts.begin(); It != Accounts.end();) {
    Account &Own = It->second;
    if (Excused.count(ownNameOf(Own.Writer)) == 0 &&
        (Own.StartsLate || !(Own.IsComplete || Own.wasLeaving())))
      Closed.Losses[Own.StartsLate ? StartedLate : Vanished].push_back(
          describe(Own.Writer));
    if (!Own.Latest.empty()) {
      Closed.Dumps.push_back(Own.Latest);
      if (!Own.Baseline.empty())
        Closed.Baselines.push_back(Own.Baseline);
      std::swap(Own.Baseline, Own.Latest);
      if (!Own.Latest.empty())
        Closed.Spent.push_back(std::exchange(Own.Latest, {}));
    }
    const bool GoesOn = Own.IsComplete && !hasLeft(Own.Writer);
    Own.StartsLate = Own.IsComplete = false;
    if (!GoesOn) {
      Closed.Spent.push_back(Own.Baseline);
      Settled.insert(It->first);
    }
    It = GoesOn ? std::next(It) : Accounts.erase(It);
  }
  Unheard.clear();
  Excused.clear();
  StartNs = NextStartNs;
  return Closed;
}

} // namespace dwell
