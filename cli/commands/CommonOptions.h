// Options that several commands share.

#ifndef DWELL_CLI_COMMANDS_COMMONOPTIONS_H
#define DWELL_CLI_COMMANDS_COMMONOPTIONS_H

#include "cli/analysis/Load.h"
#include "cli/commands/Command.h"
#include "cli/view/ReportView.h"

#include "llvm/ADT/StringSwitch.h"

namespace dwell {

inline constexpr Option RawOption{"raw", "", "Leave probe cost in the times"};
inline constexpr Option SortOption{
    "sort", "self|inclusive|external|calls|per-call|name",
    "The order of functions (self)"};
inline constexpr Option TopOption{"top", "N",
                                  "Show at most N functions; 0 for all (20)"};
inline constexpr Option ThresholdOption{"threshold", "PERCENT",
                                        "Leave out what has a smaller share"};
inline constexpr Option DepthOption{"depth", "N",
                                    "Show at most N levels; 0 for all"};
inline constexpr Option MatchOption{
    "match", "GLOB", "Only these functions, or src:GLOB for files; repeatable"};

inline Times timesOf(const Arguments &Args) {
  return Args.has("raw") ? Times::Raw : Times::Compensated;
}

inline SortKey sortKeyOf(const Arguments &Args) {
  const std::string Name = Args.text("sort");
  return llvm::StringSwitch<SortKey>(Name)
      .Case("inclusive", SortKey::Inclusive)
      .Case("external", SortKey::External)
      .Case("calls", SortKey::Calls)
      .Case("per-call", SortKey::PerCall)
      .Case("name", SortKey::Name)
      .Default(SortKey::Self);
}

inline ReportOptions reportOptionsOf(const Arguments &Args) {
  ReportOptions Options;
  Options.Sort = sortKeyOf(Args);
  // A threshold says by itself how much to show.
  Options.Top = Args.count("top", Args.has("threshold") ? 0 : Options.Top);
  Options.ThresholdPercent = Args.percent("threshold", 0);
  return Options;
}

} // namespace dwell

#endif
