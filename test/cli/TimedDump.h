// Writes the records for phases of rows, single calls and timelines by hand.

#ifndef DWELL_TEST_CLI_TIMEDDUMP_H
#define DWELL_TEST_CLI_TIMEDDUMP_H

#include "rt/abi/DumpFormat.h"
#include "test/cli/DumpText.h"

#include <map>
#include <vector>

namespace dwell::test {

inline constexpr int64_t Us = 1000;
/// When the processes of these dumps began: noon, UTC.
inline constexpr int64_t Started = 1'798'200'000'000'000'000;

using Lists = std::vector<std::vector<int64_t>>;

/// Returns a field with a comma before it.
inline std::string field(const std::string &Name, int64_t Value) {
  return ",\"" + Name + "\":" + std::to_string(Value);
}

inline std::string field(const std::string &Name, const Lists &All) {
  std::string Text;
  for (const std::vector<int64_t> &List : All) {
    std::string Numbers;
    for (const int64_t Each : List)
      (Numbers += Numbers.empty() ? "" : ",") += std::to_string(Each);
    Text.append(Text.empty() ? "[" : ",[").append(Numbers).append("]");
  }
  return ",\"" + Name + "\":[" + Text + "]";
}

/// A row whose time is all CPU time, except for WaitNs.
struct FullRow {
  int64_t Parent, Site, Calls, SelfNs;
  int64_t Phase = format::NoPhase, WaitNs = 0, BlockingNs = 0;
};

/// How many calls took each duration.
using Durations = std::map<int64_t, int64_t>;

/// Its rows have all columns. Times count from the start of the process.
class TimedDump : public DumpText {
public:
  explicit TimedDump(int64_t WrittenNs = 1000 * Ms, int Pid = 81)
      : DumpText(R"("resets":0)" + field("pid", Pid) +
                 field("started_ns", Started) + field("wall_ns", WrittenNs) +
                 field("written_ns", Started + WrittenNs)) {
    record("columns", R"("names":["cpu_ns","blocking_ns","phase"])");
  }

  TimedDump &functions(const std::vector<std::string> &Symbols) {
    for (const std::string &Each : Symbols)
      function(Each);
    return *this;
  }

  TimedDump &path(int Parent, const std::string &Name) {
    return add("phase_path", field("parent", Parent) + nameField(Name));
  }

  TimedDump &rows(const std::vector<FullRow> &All) {
    Lists Numbers;
    for (const FullRow &R : All)
      Numbers.push_back({R.Parent, R.Site, R.Calls, R.SelfNs, 0, 0, 0,
                         R.SelfNs - R.WaitNs, R.BlockingNs, R.Phase});
    return add("rows", field("rows", Numbers));
  }

  TimedDump &timed(int Site, const Durations &Calls) {
    return add("timed", field("site", Site) + spread(Calls, "total_ns"));
  }

  TimedDump &timedPhase(int Parent, const std::string &Name,
                        const Durations &Calls) {
    return add("phase", field("parent", Parent) + nameField(Name) +
                            spread(Calls, "inclusive_ns"));
  }

  /// \p What is a field that names the site or the phase's path.
  TimedDump &slow(const std::string &What, int64_t StartNs, int64_t Ns,
                  const Lists &Parts, const std::string &Fields = "") {
    return add("slow_call", What + field("start_ns", Started + StartNs) +
                                field("end_ns", Started + StartNs + Ns) +
                                field("duration_ns", Ns) + field("tid", 81) +
                                field("parts", Parts) + Fields);
  }

  TimedDump &typical(const std::string &What, int64_t Calls, int64_t Ns,
                     const Lists &Parts) {
    return add("typical_call", What + field("calls", Calls) +
                                   field("duration_ns", Ns) +
                                   field("parts", Parts));
  }

  TimedDump &timeline(const std::vector<std::string> &Texts, const Lists &Ended,
                      const Lists &Open = {}) {
    add("timeline", field("bytes", 1 << 20) + field("origin_ns", Started));
    for (const std::string &Each : Texts)
      record("text", R"("text":")" + Each + "\"");
    add("events", field("events", Open) + R"(,"open":true)");
    return add("events", field("events", Ended));
  }

  /// Each of \p Fields has a comma before it.
  TimedDump &add(const std::string &Kind, const std::string &Fields) {
    record(Kind, Fields.substr(1));
    return *this;
  }

private:
  static std::string nameField(const std::string &Name) {
    return R"(,"name":")" + Name + "\"";
  }

  static std::string spread(const Durations &Calls, const char *Total) {
    int64_t Count = 0, TotalNs = 0;
    Lists Histogram;
    for (const auto &[Ns, Each] : Calls) {
      Count += Each;
      TotalNs += Ns * Each;
      Histogram.push_back({format::bucketOf(Ns), Each});
    }
    return field("calls", Count) + field(Total, TotalNs) +
           field("min_ns", Calls.begin()->first) +
           field("max_ns", Calls.rbegin()->first) +
           field("histogram", Histogram);
  }
};

inline std::string ofSite(int Site) { return field("site", Site); }
inline std::string ofPath(int Path) { return field("phase_path", Path); }

/// main calls the timed serve, which calls lookup, and now and then compact.
/// Their sites and rows are 0 to 3. The \p Slow calls begin a second apart.
inline TimedDump serverDump(int64_t Quick, const std::vector<int64_t> &Slow,
                            int64_t WrittenNs = 100'000 * Ms, int Pid = 81) {
  constexpr int64_t QuickNs = 500 * Us;
  Durations Calls{{QuickNs, Quick}};
  int64_t CompactNs = 0;
  for (const int64_t Ns : Slow) {
    ++Calls[Ns];
    CompactNs += Ns - QuickNs;
  }
  const auto NumSlow = static_cast<int64_t>(Slow.size());
  TimedDump Dump(WrittenNs, Pid);
  Dump.functions({"main", "serve", "lookup", "compact"}).thread();
  Dump.rows({{-1, 0, 1, 0},
             {0, 1, Quick + NumSlow, 0},
             {1, 2, Quick + NumSlow, (Quick + NumSlow) * QuickNs},
             {1, 3, NumSlow, CompactNs}})
      .timed(1, Calls)
      .typical(ofSite(1), 8, 8 * QuickNs, {{2, 8 * QuickNs, 0, 0}});
  for (int64_t I = 0; I != NumSlow; ++I)
    Dump.slow(ofSite(1), (I + 1) * 1000 * Ms, Slow[I],
              {{2, QuickNs, 0, 0}, {3, Slow[I] - QuickNs, 0, 0}});
  return Dump;
}

} // namespace dwell::test

#endif
