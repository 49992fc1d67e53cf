// Writes dumps by hand, for tests and benchmarks.

#ifndef DWELL_TEST_CLI_DUMPTEXT_H
#define DWELL_TEST_CLI_DUMPTEXT_H

#include <cstdint>
#include <string>

namespace dwell::test {

inline constexpr int64_t Ms = 1'000'000;

class DumpText {
public:
  /// \p Fields, such as `"pid":7`, override those of the usual process.
  explicit DumpText(const std::string &Fields = "") {
    record("process",
           R"("program":"app","host":"box","pid":81,"parent_pid":80,)"
           R"("state":"exit","clock":"auto","wall_ns":100000000)" +
               (Fields.empty() ? "" : "," + Fields));
  }

  DumpText &record(const std::string &Kind, const std::string &Fields) {
    endRows();
    Text += R"({"record":")" + Kind + "\"," + Fields + "}\n";
    ++Records;
    return *this;
  }

  DumpText &site(const std::string &Kind, const std::string &Symbol,
                 const std::string &Fields = "") {
    return record("site", R"("kind":")" + Kind + R"(","symbol":")" + Symbol +
                              "\"" + (Fields.empty() ? "" : "," + Fields));
  }

  DumpText &function(const std::string &Symbol,
                     const std::string &File = "/src/app.c", int Line = 1,
                     const std::string &Fields = R"("local":false)") {
    return site("function", Symbol, place(File, Line) + "," + Fields);
  }

  DumpText &local(const std::string &Symbol, const std::string &File,
                  int Line = 1) {
    return function(Symbol, File, Line, R"("local":true)");
  }

  DumpText &module(const std::string &Path, const std::string &BuildId = "ab") {
    return record("module",
                  R"("path":")" + Path + R"(","build_id":")" + BuildId + "\"");
  }

  DumpText &external(const std::string &Symbol) {
    return site("external", Symbol);
  }

  DumpText &line(const std::string &Symbol, const std::string &File, int Line,
                 const std::string &Md5 = "") {
    return site("line", Symbol, place(File, Line) + R"(,"md5":")" + Md5 + "\"");
  }

  DumpText &thread(const std::string &Name = "app",
                   const std::string &Fields = R"("tid":81)") {
    return record("thread", R"("name":")" + Name + "\"," + Fields);
  }

  DumpText &row(int64_t Parent, int64_t Site, int64_t Calls, int64_t SelfNs,
                int64_t ProbeNs = 0, int64_t SampledNs = 0, int64_t Ticks = 0) {
    Text += OpenRows++ == 0 ? R"({"record":"rows","rows":[)" : ",";
    char Separator = '[';
    for (const int64_t Number :
         {Parent, Site, Calls, SelfNs, ProbeNs, SampledNs, Ticks}) {
      (Text += Separator) += std::to_string(Number);
      Separator = ',';
    }
    Text += ']';
    if (OpenRows == 1000)
      endRows();
    return *this;
  }

  DumpText &phase(int Parent, const std::string &Name, int64_t Calls,
                  int64_t Ns, const std::string &Fields = R"("histogram":[])") {
    return record("phase", R"("parent":)" + std::to_string(Parent) +
                               R"(,"name":")" + Name + R"(","calls":)" +
                               std::to_string(Calls) + R"(,"inclusive_ns":)" +
                               std::to_string(Ns) + "," + Fields);
  }

  std::string str() const {
    DumpText Whole = *this;
    Whole.endRows();
    return Whole.record("end", R"("records":)" + std::to_string(Whole.Records))
        .Text;
  }

private:
  static std::string place(const std::string &File, int Line) {
    return R"("file":")" + File + R"(","line":)" + std::to_string(Line);
  }

  void endRows() {
    if (OpenRows == 0)
      return;
    Text += "]}\n";
    OpenRows = 0;
    ++Records;
  }

  std::string Text = "{\"format\":\"dwell\",\"version\":1}\n";
  int Records = 1;
  int OpenRows = 0;
};

} // namespace dwell::test

#endif
