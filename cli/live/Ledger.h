// Decides which of the dumps that processes have given bound a span of time,
// and what is missing from it.

#ifndef DWELL_CLI_LIVE_LEDGER_H
#define DWELL_CLI_LIVE_LEDGER_H

#include "cli/live/Family.h"
#include "cli/model/Process.h"

namespace dwell {

struct Span {
  uint64_t LengthNs = 0;
  /// The last dump of each process, and the first of each that is older than
  /// the span.
  std::vector<std::string> Dumps, Baselines;
  /// The names of the processes that it lacks in whole or part, by cause.
  std::map<std::string, std::vector<std::string>> Losses;
  /// No later span needs these files.
  std::vector<std::string> Spent;
};

class Ledger {
public:
  enum class Source : uint8_t {
    /// It answers the request that began or ends the span.
    Boundary,
    /// It came at another moment.
    Between,
  };

  /// Times are since the Unix epoch.
  explicit Ledger(uint64_t StartNs) : StartNs(StartNs) {}
  uint64_t startNs() const { return StartNs; }

  void add(const Process &Writer, std::string File, Source From);
  void addBirth(OwnName Child) { Unheard.insert(Child); }
  /// The process will give no dump at the end, for a cause that completes a
  /// sentence about it.
  void addLoss(OwnName Whose, const std::string &Name,
               const std::string &Cause);

  /// Whether a dump from elsewhere would fill a gap.
  bool lacks(const Process &Writer) const;

  /// What has been added so far starts the span.
  void open();
  /// Ends the span, and starts the next at \p NextStartNs.
  Span close(uint64_t NextStartNs);

private:
  struct Account {
    Process Writer;
    std::string Baseline, Latest;
    bool StartsLate = false;
    /// Latest holds all that the process did up to the span's end.
    bool IsComplete = false;
    /// When it last wrote a dump in order to leave, or 0.
    uint64_t LeftNs = 0;

    /// dwell's thread goes on after the dump for an exec, since that may fail.
    /// So a last answer can follow the last dump.
    bool wasLeaving() const;
  };

  /// An exec starts a new account, at a new time.
  using Key = std::pair<OwnName, uint64_t>;

  uint64_t StartNs;
  std::map<Key, Account> Accounts;
  /// Children that have announced their birth and given no dump.
  std::set<OwnName> Unheard;
  std::set<OwnName> Excused;
  /// The accounts that the last span closed.
  std::set<Key> Settled;
  Span Current;
  bool IsOpen = false;
};

} // namespace dwell

#endif
