// Writes dumps with the heap's columns by hand.

#ifndef DWELL_TEST_CLI_HEAPDUMP_H
#define DWELL_TEST_CLI_HEAPDUMP_H

#include "test/cli/TimedDump.h"

namespace dwell::test {

/// A row whose calls take 1 ms each.
struct HeapRow {
  int64_t Parent, Site, Calls;
  int64_t Allocs = 0, Bytes = 0, Freed = 0, Peak = 0;
  int64_t Phase = format::NoPhase;
};

class HeapDump : public DumpText {
public:
  enum Sites : uint8_t { Main, Parse, Cache, Malloc, Outside, ParseLine };
  /// The index of the only path of phases.
  static constexpr int Load = 0;

  /// It was written \p Seconds after its process started.
  explicit HeapDump(int64_t Seconds, const std::string &State = "exit",
                    int Pid = 81)
      : DumpText(R"("resets":0,"state":")" + State + "\"" + field("pid", Pid) +
                 field("started_ns", Started) +
                 field("wall_ns", Seconds * 1000 * Ms) +
                 field("written_ns", Started + Seconds * 1000 * Ms)) {
    record(
        "columns",
        R"("names":["allocs","alloc_bytes","freed_bytes","peak_bytes","phase"])");
    function("main", "/src/app.c", 30).function("parse", "/src/app.c", 20);
    function("cache", "/src/app.c", 10).external("malloc");
    site("function", format::NoFunction, R"("dynamic":true)");
    line("parse", "/src/app.c", 21);
    record("phase_path", R"("parent":-1,"name":"load")");
  }

  HeapDump &rows(const std::vector<HeapRow> &All) {
    Lists Numbers;
    for (const HeapRow &R : All)
      Numbers.push_back({R.Parent, R.Site, R.Calls, R.Calls * Ms, 0, 0, 0,
                         R.Allocs, R.Bytes, R.Freed, R.Peak, R.Phase});
    record("rows", field("rows", Numbers).substr(1));
    return *this;
  }

  /// Adds the phase `load` to the last thread.
  HeapDump &load() {
    phase(-1, "load", 1, 10 * Ms,
          field("histogram", {{format::bucketOf(10 * Ms), 1}}).substr(1) +
              field("min_ns", 10 * Ms) + field("max_ns", 10 * Ms));
    return *this;
  }

  /// Adds one block that no profiled function allocated.
  HeapDump &outside(int64_t Bytes) {
    thread(format::NoFunction, R"("count":0)");
    return rows({{-1, Outside, 0, 1, Bytes, 0, Bytes}});
  }
};

} // namespace dwell::test

#endif
