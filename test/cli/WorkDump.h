// A dump of --dwell-count=work, from a run that was too short for a sample.

#ifndef DWELL_TEST_CLI_WORKDUMP_H
#define DWELL_TEST_CLI_WORKDUMP_H

#include "test/cli/DumpText.h"

#include <initializer_list>

namespace dwell::test {

inline std::string
listsOf(std::initializer_list<std::initializer_list<int64_t>> Lists) {
  std::string Text;
  for (const auto &List : Lists) {
    Text += Text.empty() ? '[' : ',';
    char Separator = '[';
    for (const int64_t Number : List) {
      (Text += Separator) += std::to_string(Number);
      Separator = ',';
    }
    Text += ']';
  }
  return Text + ']';
}

inline std::string frameAt(const std::string &Symbol, const std::string &File,
                           int Line, int FunctionLine, int Caller = -1) {
  return R"("symbol":")" + Symbol + R"(","file":")" + File + R"(","line":)" +
         std::to_string(Line) + R"(,"function_file":")" + File +
         R"(","function_line":)" + std::to_string(FunctionLine) +
         R"(,"caller":)" + std::to_string(Caller);
}

/// main calls scan on line 3, once in the phase `load` and once outside it, and
/// step on line 4. Line 13 of scan has a system header's `find` inlined, which
/// has the user's `matches` inlined. Every figure is \p N times that of one
/// run. The record of a thread's work is the last.
inline DumpText workDump(int64_t N = 1, const std::string &Fields = "") {
  const std::string App = "/src/app.cpp";
  const std::string Ns = std::to_string(N * 1000);
  return DumpText(R"("work_model":"LLVM 19, weights 1","sampled":true,)"
                  R"("resets":0,"written_ns":)" +
                  Ns + (Fields.empty() ? "" : "," + Fields))
      .record("columns", R"("names":["cpu_ns","work","phase"])")
      .function("main", App, 1)
      .function("scan", App, 10)
      .function("step", App, 20)
      .record("phase_path", R"("parent":-1,"name":"load")")
      .record("frame", frameAt("main", App, 3, 1))
      .record("frame", frameAt("main", App, 4, 1))
      .record("frame", frameAt("scan", App, 12, 10))
      .thread("app", R"("tid":81,"wall_ns":)" + Ns)
      .record(
          "rows",
          "\"rows\":" +
              listsOf({{-1, 0, N, 100 * N, 0, 0, 0, 100 * N, 2115 * N, -1},
                       {0, 1, N, 200 * N, 0, 0, 0, 200 * N, 1000 * N, -1},
                       {0, 1, N, 600 * N, 0, 0, 0, 600 * N, 9000 * N, 0},
                       {0, 2, 700 * N, 90 * N, 0, 0, 0, 90 * N, 1400 * N, -1}}))
      .phase(-1, "load", N, 600 * N)
      .record("frame", frameAt("scan", App, 13, 10))
      .record("frame", frameAt("find", "/usr/include/c++/12/algo.h", 50, 48, 3))
      .record("frame", frameAt("matches", App, 31, 30, 4))
      .record("frame", frameAt("step", App, 21, 20))
      .record("work", "\"work\":" + listsOf({{0, -1, 5 * N, 0},
                                             {0, 0, 10 * N, 2 * N},
                                             {0, 1, 2100 * N, 700 * N},
                                             {1, 2, 1000 * N, 0},
                                             {2, 2, 500 * N, 0},
                                             {2, 3, 500 * N, 0},
                                             {2, 4, 5000 * N, 0},
                                             {2, 5, 3000 * N, 40 * N},
                                             {3, 6, 1400 * N, 0}}));
}

} // namespace dwell::test

#endif
